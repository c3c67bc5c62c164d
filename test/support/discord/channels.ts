import { Rejection, rejectIf } from "./exchange.ts";
import { messageProblems } from "./limits.ts";
import { schemaProblems } from "./openapi.ts";

export const RIGHTS = {
  view: 1n << 10n,
  send: 1n << 11n,
  embed: 1n << 14n,
  attach: 1n << 15n,
  history: 1n << 16n,
  sendInThreads: 1n << 38n,
};
export const ALL_RIGHTS = Object.values(RIGHTS).reduce((all, right) => all | right);
export const MANAGE_THREADS = 1n << 34n;
export const THREAD = 11;
export const PRIVATE_THREAD = 12;

const DISCORD_EPOCH = 1_420_070_400_000;
/** Discord says only "a few minutes". */
const NONCE_MS = 3 * 60_000;
const REQUESTS_A_SECOND = 50;

/** The channels that the bot posts in with its own token, under Discord's rules. */
export class Channels {
  byId = new Map();
  /** Discord's clock, which a test may hold. */
  clock = () => new Date();
  /** When each request came, in real time. */
  requestTimes = [];
  /** How many were turned away for passing the global rate limit. */
  rateLimited = 0;

  constructor(isStrict) {
    this.isStrict = isStrict;
  }

  /** A test can change a channel's `type` or `rights`, or set `isDeleted`, `isLocked` or a thread's `hasBot`. */
  get(id) {
    if (!this.byId.has(id)) this.byId.set(id, { id, type: 0, rights: ALL_RIGHTS, messages: [], requests: 0 });
    return this.byId.get(id);
  }

  /** Counts a request, and says whether it is one too many for this second. */
  isOverLimit() {
    this.requestTimes.push(performance.now());
    const isOver = this.requestTimes.at(-1) - this.requestTimes.at(-1 - REQUESTS_A_SECOND) < 1000;
    if (isOver) this.rateLimited++;
    return isOver;
  }

  post(id, body, files) {
    const channel = this.reach(id);
    const { nonce, enforce_nonce, allowed_mentions, attachments = [], ...fields } = body;
    const send = [THREAD, PRIVATE_THREAD].includes(channel.type) ? RIGHTS.sendInThreads : RIGHTS.send;
    const needed = send | (fields.embeds?.length ? RIGHTS.embed : 0n) | (files.length ? RIGHTS.attach : 0n);
    if ((channel.rights & needed) !== needed) throw new Rejection(403, 50013, "Missing Permissions");
    if (channel.isLocked) throw new Rejection(403, 160005, "Thread is locked");
    const message = { ...fields, nonce, attachments: attachments.map((each) => ({ ...each, data: files[each.id] })) };
    if (this.isStrict) {
      rejectIf([...messageProblems(message, 10 * 2 ** 20), ...schemaProblems("post", body)]);
      if (nonce?.length > 25) rejectIf(["the nonce is too long"]);
      // Discord would accept this one, and ping people.
      if (allowed_mentions?.parse?.length !== 0) rejectIf(["mentions are not turned off"]);
    }
    const isRepeat = (earlier) => earlier.nonce === nonce && this.clock() - earlier.at < NONCE_MS;
    const first = enforce_nonce && channel.messages.find(isRepeat);
    if (first?.isDeleted) throw new Rejection(404, 10008, "Unknown Message");
    if (!first) this.add(channel, message);
    return { id: (first || message).id };
  }

  /** Adds a message, which may also be a person's. */
  add(channel, message) {
    const at = this.clock();
    const id = String((BigInt(at - DISCORD_EPOCH) << 22n) + BigInt(channel.messages.length));
    channel.messages.push(Object.assign(message, { id, at }));
  }

  /** Without the right to the history, Discord answers with no messages and no error. */
  history(id, query) {
    const { rights, messages } = this.reach(id);
    const [around, half] = [BigInt(query.get("around")), Number(query.get("limit") ?? 50) / 2];
    if (half > 50) rejectIf(["the limit is over 100"]);
    const shown = rights & RIGHTS.history ? messages.filter(({ isDeleted }) => !isDeleted) : [];
    const before = shown.filter((message) => BigInt(message.id) < around);
    const nearest = [...before.slice(-half), ...shown.slice(before.length, before.length + half)];
    return nearest.reverse().map(({ id, components }) => ({ id, components }));
  }

  /** The bot asks only about itself. */
  threadMember(id) {
    if (!this.reach(id).hasBot) throw new Rejection(404, 10007, "Unknown Member");
    return { id };
  }

  reach(id) {
    const channel = this.get(id);
    channel.requests++;
    if (channel.isDeleted) throw new Rejection(404, 10003, "Unknown Channel");
    const isShutOut = channel.type === PRIVATE_THREAD && !channel.hasBot && !(channel.rights & MANAGE_THREADS);
    if (isShutOut || !(channel.rights & RIGHTS.view)) throw new Rejection(403, 50001, "Missing Access");
    return channel;
  }
}
