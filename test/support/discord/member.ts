import { ALL_RIGHTS, RIGHTS } from "./channels.ts";
import { snowflake } from "./loopback.ts";

export const MANAGE_MESSAGES = 1n << 13n;
export const MANAGE_SERVER = 1n << 5n;

/** In a test, only a bot that hangs takes two minutes. A benchmark's queued jobs get the 15 that Discord allows. */
const HANG_MS = (process.env.VITEST ? 2 : 15) * 60_000;
const IN_PROGRESS = /^[A-Z][a-z]+ing[\w ]*…/;
const ANSWER_FOLLOWS = ["I've answered that privately.", "Here it is:"];

/** A link to a command reads as it would be typed. */
function asRead(markdown) {
  const typed = (_, name, options) => `\`${[name, options].join(" ").trim()}\``;
  return markdown.replace(/(?<!\\)<(\/[a-z ]+):\d+>(?: `([^`]*)`)?/g, typed).replace(/^-# |\\(.)|\*\*/gm, "$1");
}

/** A message as it looked at one moment. Its buttons can be pressed later, when they are out of date. */
class Seen {
  constructor(exchange, message) {
    Object.assign(this, { exchange, message, isUpdate: exchange?.callback.type === 7 });
    const { content = "", embeds = [], components = [], attachments = [], flags } = message;
    Object.assign(this, { content, embeds, files: attachments, isPrivate: (flags & 64) !== 0 });
    this.controls = components.flatMap((row) => row.components);
  }

  /** The same message as it looks now. */
  get current() {
    return new Seen(this.exchange, this.message);
  }

  get markdown() {
    return [this.content, ...this.embeds.flatMap((embed) => [embed.title, embed.description, embed.footer?.text])]
      .filter(Boolean)
      .join("\n");
  }

  /** As a person reads it. */
  get text() {
    return asRead(this.markdown);
  }

  /** The entries of a list, each with its small print after a slash. */
  get entries() {
    const entries = this.markdown.match(/^\d+\\\. .*(\n-# .*)?/gm) ?? [];
    return entries.map((entry) => asRead(entry).replace("\n", " / "));
  }

  /** The labels of the buttons that can be pressed. */
  get labels() {
    return this.controls.filter(({ type, disabled }) => type === 2 && !disabled).map(({ label }) => label);
  }

  /** The menus' placeholders. */
  get menus() {
    return this.controls.filter(({ type }) => type === 3).map(({ placeholder }) => placeholder);
  }

  get listLines() {
    return this.text.split("\n").filter((line) => /^\d+\. .*winner player/.test(line));
  }
}

/** What a form's field holds when it opens: a text, or the labels that are picked. */
function prefillOf({ type, value = "", options }) {
  if (type === 5) return [];
  return type === 3 ? options.filter((option) => option.default).map(({ label }) => label) : value;
}

/** Discord's client sends a select only with an allowed number of picks. */
function checkPickCount({ min_values = 1, max_values = 1 }, picks) {
  if (picks.length < min_values || picks.length > max_values) throw new Error("The client would refuse these picks");
}

/** A person using Discord's client: in a server, in a chat between people, or else in direct messages with the bot. */
export class Member {
  uploadLimit = 10 * 2 ** 20;
  /** A test sets this for a server that lacks the bot, where the person has it on their own account. */
  isBotAbsent = false;

  constructor(discord, guildId, name, { id = snowflake(), permissions = 0n, isBot, chat, username } = {}) {
    Object.assign(this, { discord, guildId, name, id, permissions, isBot, chat, username });
    if (discord.isStrict) discord.people.set(id, this.user);
  }

  get user() {
    return {
      id: this.id,
      username: this.username ?? `user${this.id.slice(-4)}`,
      global_name: this.name,
      discriminator: "0",
      avatar: null,
      bot: this.isBot,
    };
  }

  /** A server has one channel. */
  get channelId() {
    return this.chat?.id ?? this.guildId ?? this.id;
  }

  get channel() {
    return this.discord.channels.get(this.channelId);
  }

  /** What the bot has posted there unasked. */
  get posts() {
    return this.channel.messages.filter(({ nonce }) => nonce).map((message) => new Seen(undefined, message));
  }

  toString() {
    return `<@${this.id}>`;
  }

  /** The same person somewhere else. */
  in(guildId) {
    return new Member(this.discord, guildId, this.name, { ...this, chat: undefined });
  }

  /** The same person in a chat between people: `{ id, type, installer }`, where type 3 is a group. Discord may name its `people`. */
  inChat(chat) {
    return new Member(this.discord, undefined, this.name, { id: this.id, chat });
  }

  run(command, options) {
    return this.finished(this.start(command, options));
  }

  /** Sends a command without waiting for its answer. */
  start(command, options = {}) {
    return this.send(2, this.commandData(command, options));
  }

  press(seen, label) {
    return this.finished(this.click(seen, label));
  }

  click(seen, label) {
    const button = seen.controls.find((control) => control.label === label && !control.disabled);
    if (!button) throw new Error(`No button "${label}" among [${seen.labels}] under: ${seen.text}`);
    return this.send(3, { component_type: 2, custom_id: button.custom_id }, seen.message);
  }

  pick(seen, ...labels) {
    const offers = ({ options }) => options?.some((option) => option.label.startsWith(labels[0] ?? ""));
    const { custom_id, options, ...select } = seen.controls.find(offers);
    checkPickCount(select, labels);
    const values = labels.map((label) => options.find((option) => option.label.startsWith(label)).value);
    return this.finished(this.send(3, { component_type: 3, custom_id, values }, seen.message));
  }

  /** Fields that are not given keep their prefill. A select is given its labels, and one of people its members. */
  submit(form, given = {}) {
    if (!form.values) throw new Error(`Not a form: ${form.text}`);
    const users = {};
    const components = Object.entries({ ...form.values, ...given }).map(([custom_id, value]) => {
      const { type = 4, options } = form.inputs?.[custom_id] ?? {};
      if (type === 4) return { type: 18, component: { type, custom_id, value } };
      checkPickCount(form.inputs[custom_id], value);
      if (type === 5) {
        for (const person of value) users[person.id] = person.user;
        return { type: 18, component: { type, custom_id, values: value.map(({ id }) => id) } };
      }
      const free = [...options];
      const values = value.map((label) => {
        const index = free.findIndex((option) => option.label === String(label));
        if (index < 0) throw new Error(`${custom_id} does not offer ${label}`);
        return free.splice(index, 1)[0].value;
      });
      return { type: 18, component: { type, custom_id, values } };
    });
    return this.finished(
      this.send(5, { custom_id: form.customId, components, resolved: { users } }, form.exchange.origin),
    );
  }

  async suggest(command, option, typed) {
    const data = this.commandData(command, { [option]: typed }, option);
    return (await this.finished(this.send(4, data))).choices;
  }

  commandData(command, values, focused) {
    const [name, subName] = command.slice(1).split(" ");
    const registered = this.discord.commands.get(this.guildId) ?? this.discord.commands.get("global");
    const top = registered.find((each) => each.name === name);
    if (this.chat && !(top.contexts?.includes(2) && this.chat.installer === this.id)) {
      throw new Error(`${this.name} is not offered ${command} in this chat`);
    }
    const declared = (subName ? top.options.find((each) => each.name === subName) : top).options ?? [];
    const resolved = { users: {}, members: {}, attachments: {} };
    const options = Object.entries(values).map(([optionName, given]) => {
      const { type, max_length, choices } = declared.find((each) => each.name === optionName);
      if (given.length > max_length || choices?.every(({ value }) => value !== given))
        throw new Error(`The client would refuse ${optionName}`);
      let value = given;
      if (type === 6) [value, resolved.users[given.id]] = [given.id, given.user];
      if (type === 11) {
        value = snowflake();
        const path = `/attachments/${value}/file`;
        this.discord.attachments.set(path, Buffer.from(given.data));
        const {
          name: filename = "games.csv",
          size = Buffer.byteLength(given.data),
          url = `${this.discord.origin}${path}?ex=1`,
        } = given;
        resolved.attachments[value] = { id: value, filename, size, url };
      }
      return { name: optionName, type, value, ...(optionName === focused && { focused: true }) };
    });
    return { id: top.id, type: 1, name, resolved, options: subName ? [{ type: 1, name: subName, options }] : options };
  }

  send(type, data, origin) {
    const id = snowflake();
    const { applicationId } = this.discord;
    const member = {
      user: this.user,
      nick: null,
      roles: [],
      joined_at: "2021-01-01T00:00:00Z",
      permissions: String(this.permissions),
    };
    const known = this.discord.channels.byId.get(this.channelId);
    const channel = { id: this.channelId, type: this.chat?.type ?? (this.guildId ? (known?.type ?? 0) : 1) };
    if (this.chat?.people)
      channel.recipients = this.chat.people.filter(({ id }) => id !== this.id).map(({ user }) => user);
    const installer = this.chat?.installer ?? (this.isBotAbsent && this.id);
    const hasBot = this.guildId && !installer && !this.discord.serversWithoutBot.has(this.guildId);
    const author = { id: applicationId, username: "Cardtable", discriminator: "0", bot: true };
    const payload = {
      id,
      type,
      data,
      token: `interaction-t0ken-${id}`,
      application_id: applicationId,
      version: 1,
      channel,
      channel_id: channel.id,
      locale: "en-US",
      entitlements: [],
      app_permissions: String(hasBot ? (known?.rights ?? ALL_RIGHTS) : RIGHTS.embed | RIGHTS.attach),
      attachment_size_limit: this.uploadLimit,
      authorizing_integration_owners: installer ? { 1: installer } : { 0: this.guildId ?? "0" },
      ...(this.guildId
        ? { context: 0, guild_id: this.guildId, member }
        : { context: this.chat ? 2 : 1, user: this.user }),
      message: origin && {
        ...origin,
        id: "1200000000000000001",
        channel_id: channel.id,
        type: 20,
        author,
        attachments: [],
      },
    };
    return this.discord.send(payload, origin);
  }

  /** Waits past any progress, and gives the message, form or suggestions that the person ends up with. */
  async finished(exchange) {
    await until(exchange, () => exchange.callback);
    const { type, data } = exchange.callback;
    if (type === 8) return data;
    if (type === 9) {
      const labelled = data.components.filter((part) => part.type === 18);
      const inputs = Object.fromEntries(labelled.map(({ component }) => [component.custom_id, component]));
      const values = Object.fromEntries(labelled.map(({ component }) => [component.custom_id, prefillOf(component)]));
      return {
        exchange,
        customId: data.custom_id,
        title: data.title,
        labels: labelled.map(({ label }) => label),
        inputs,
        values,
      };
    }
    if (type === 6) {
      const answer = () => exchange.followUps.find(({ content }) => !IN_PROGRESS.test(content));
      await until(exchange, () => answer() || exchange.isEdited);
      return new Seen(exchange, answer() ?? exchange.original);
    }
    await until(exchange, () => !IN_PROGRESS.test(exchange.original.content));
    if (!ANSWER_FOLLOWS.includes(exchange.original.content)) return new Seen(exchange, exchange.original);
    return this.followUp({ exchange });
  }

  async followUp({ exchange }, index = 0) {
    await until(exchange, () => exchange.followUps[index]);
    return new Seen(exchange, exchange.followUps[index]);
  }
}

export function until(exchange, isDone) {
  if (isDone()) return undefined;
  return new Promise((resolve, reject) => {
    const end = (error) => {
      clearTimeout(timer);
      exchange.off("change", check);
      error ? reject(error) : resolve();
    };
    const check = () => (exchange.failure || isDone()) && end(exchange.failure);
    const timer = setTimeout(
      () => end(new Error(`No answer to ${JSON.stringify(exchange.payload.data).slice(0, 200)}`)),
      HANG_MS,
    );
    exchange.on("change", check);
    check();
  });
}
