import { randomUUID } from "node:crypto";
import { InteractionResponseType } from "discord.js";
import { CATALOGUE } from "../../commands/catalogue.ts";
import { keepRefusal, quote, Refusal } from "../../domain/refusal.ts";
import { parseName } from "../../domain/text.ts";
import { MAX_FILE_BYTES } from "../../formats/limits.ts";
import type { Input, OptionValue, Person } from "../../interactions/call.ts";
import { isMessageReply, isPrivate, type Message } from "../../interactions/replies/reply.ts";
import type { Router } from "../../interactions/router.ts";
import { HELP, leaveIfAsked } from "./dialogue.ts";
import { type Form, fillIn } from "./fill-in.ts";
import type { Keyboard } from "./keyboard.ts";
import { commandIn, splitCommand, toInput } from "./parse-command.ts";
import { personCalled } from "./people.ts";
import type { ConsolePlace } from "./place.ts";
import type { Look, Screen, ShownMessage } from "./screen.ts";

const CHANGE_PLAYER = /^:as(\s|$)/;

interface Sending {
  /** The message whose button was pressed. */
  readonly on?: ShownMessage;
  readonly mentioned?: readonly Person[];
  readonly look?: Look;
}

/** Plays the part of Discord's client: it sends commands, presses and forms to the router, and shows the replies. */
export class Client {
  user = personCalled("Player");
  /** The reply to each person's last move. */
  private readonly boards = new Map<string, ShownMessage>();
  private readonly heldByToken = new Map<string, ShownMessage | undefined>();
  private endedInCommand = false;

  constructor(
    private readonly router: Router,
    readonly place: ConsolePlace,
    readonly keyboard: Keyboard,
    readonly screen: Screen,
  ) {}

  get board(): ShownMessage | undefined {
    return this.boards.get(this.user.id);
  }

  /** Whether a command has been left waiting for an answer. */
  get hasUnanswered(): boolean {
    return this.endedInCommand || this.screen.questions.size > 0;
  }

  /** Runs a line that starts with `/` or `:`, and shows any mistake in it. */
  runLine(line: string): Promise<void> {
    return this.runOrRefuse(line).catch((error: unknown) => this.screen.warn(keepRefusal(error)));
  }

  private async runOrRefuse(line: string): Promise<void> {
    if (CHANGE_PLAYER.test(line)) {
      this.user = personCalled(parseName(line.slice(":as".length)));
      return this.screen.print(`You are now ${this.user.name}.`);
    }
    if (line.startsWith(":")) throw new Refusal(`${quote(line)} is not a command. Try :as Ben, :quit or help.`);
    const { command, typed } = splitCommand(line);
    for (const [name, option] of Object.entries(command.options)) {
      while (option.required && !typed.get(name)) {
        const answer = await this.askField(`${option.description}. ${name}: `);
        this.endedInCommand = answer === undefined;
        if (answer === undefined || answer === ":cancel") return this.screen.print("Nothing was sent.");
        typed.set(name, answer);
      }
    }
    const { input, mentioned } = toInput(command, typed);
    await this.send(input, { mentioned });
  }

  run(name: string, options: Record<string, OptionValue>, look?: Look): Promise<void> {
    return this.send({ kind: "command", name, options }, { look });
  }

  /** Presses the newest button or option with this label. False if there is none. */
  async press(label: string): Promise<boolean> {
    const pressed = this.screen.press(label);
    if (pressed) await this.send(pressed.input, { on: pressed.on });
    return pressed !== undefined;
  }

  click(customId: string, look?: Look): Promise<void> {
    return this.send({ kind: "control", customId, picked: [], fields: {} }, { look });
  }

  private async send(input: Input, { on, mentioned = [], look }: Sending): Promise<void> {
    const { user, heldByToken } = this;
    let form: Form | undefined;
    let original: ShownMessage | undefined;
    const show = (message: Message, replaces?: ShownMessage): ShownMessage => this.screen.show(message, replaces, look);
    const id = randomUUID();
    const rights = { isModerator: true, isManager: true };
    const origin = on && { isPrivate: on.isPrivate, customIds: on.controls.map((control) => control.custom_id) };
    const call = { id, token: id, place: this.place.id, user, ...rights, input, origin, mentioned };
    await this.router.handle(
      { ...call, uploadLimit: MAX_FILE_BYTES, findMember: async () => undefined, channelToPostIn },
      {
        async respond(reply) {
          if (reply.type === InteractionResponseType.Modal) form = reply.data;
          if (reply.type === InteractionResponseType.DeferredMessageUpdate) heldByToken.set(id, on);
          if (reply.type === InteractionResponseType.DeferredChannelMessageWithSource)
            original = { isPrivate: isPrivate(reply.data), text: "", controls: [] };
          if (isMessageReply(reply))
            original = show(reply.data, reply.type === InteractionResponseType.UpdateMessage ? on : undefined);
        },
        async edit(message, token) {
          if (token) show(message, heldByToken.get(token));
          else original = show(message, original ?? on);
        },
        followUp: async (message) => void show(message),
      },
    );
    if (original?.controls.length && isMove(input)) this.boards.set(user.id, original);
    if (form) await this.submit(form, on);
  }

  private async submit(form: Form, on: ShownMessage | undefined): Promise<void> {
    const filled = await fillIn(form, (prompt) => this.askField(prompt), this.screen.print);
    if (!filled) return;
    // `Fix it` under a question is an answer too.
    if (on) this.screen.questions.delete(on);
    const { fields, mentioned } = filled;
    await this.send({ kind: "control", customId: form.custom_id, picked: [], fields }, { on, mentioned });
  }

  /** Only a real command interrupts a form, and only `exit` in lower case leaves it: `/x` and `Exit` may be names. */
  private async askField(prompt: string): Promise<string | undefined> {
    const line = await this.keyboard.ask(prompt);
    if (line === undefined) return undefined;
    leaveIfAsked(line);
    if (line === "help") this.screen.print(HELP);
    else if (commandIn(line) || CHANGE_PLAYER.test(line)) await this.runLine(line);
    else return line;
    return this.askField(prompt);
  }
}

function isMove(input: Input): boolean {
  const handler =
    input.kind === "control"
      ? CATALOGUE.controls.find(({ name }) => name === input.customId.split(":")[0])
      : CATALOGUE.commands.find(({ name }) => name === input.name);
  return handler?.isMove === true;
}

async function channelToPostIn(): Promise<never> {
  throw new Refusal(
    "A recap cannot work in the console, which has no channel to post in. It works in a Discord server.",
  );
}
