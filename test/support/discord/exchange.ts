import { EventEmitter } from "node:events";
import { callbackProblems, choiceProblems, linkProblems, messageProblems, modalProblems } from "./limits.ts";
import { schemaProblems } from "./openapi.ts";

const EPHEMERAL = 64;

export class Rejection extends Error {
  constructor(status, code, message, errors) {
    super(message);
    Object.assign(this, { status, code, errors });
  }
}

export function rejectIf(problems) {
  if (problems.length > 0) throw new Rejection(400, 50035, `Invalid Form Body: ${problems.join("; ")}`);
}

/** For the loopback's `moderate`: a server's AutoMod, with one rule. */
export const blocking = (pattern) => (message) => {
  if (pattern.test(JSON.stringify([message.content, message.embeds]))) {
    throw new Rejection(400, 200000, "Message was blocked by automatic moderation");
  }
};

/** One interaction and all that the bot answers to it, under Discord's rules. Emits `change`. */
export class Exchange extends EventEmitter {
  static firstAnswerMs = 3000;

  sentAt = performance.now();
  /** The first answer, and how long it took. */
  callback;
  latency;
  /** The message that the first answer made or updated. */
  original;
  isEdited = false;
  followUps = [];
  /** A test sets this for a token that is over 15 minutes old. */
  isExpired = false;
  /** The content of each message and edit, in order. */
  history = [];

  /** `origin` is the live message whose button was pressed. `moderate` may throw for a well-formed message. */
  constructor(payload, origin, isStrict, moderate = () => {}, registered = () => []) {
    super();
    Object.assign(this, { payload, origin, isStrict, moderate, registered });
  }

  answer(body, files = []) {
    if (this.callback) throw new Rejection(400, 40060, "Interaction has already been acknowledged.");
    const latency = performance.now() - this.sentAt;
    if (latency > Exchange.firstAnswerMs) throw new Rejection(404, 10062, "Unknown interaction");
    const { type, data } = body;
    if (this.isStrict) {
      rejectIf([...callbackProblems(this.payload, type), ...schemaProblems("callback", body)]);
      if (type === 8) rejectIf(choiceProblems(data.choices));
      if (type === 9) rejectIf(modalProblems(data));
    }
    if (type === 4) this.original = this.apply({ flags: data.flags ?? 0 }, data, files);
    if (type === 5) this.original = { flags: data?.flags ?? 0, content: "Thinking…" };
    if (type === 6) this.original = this.origin;
    if (type === 7) this.original = this.apply(this.origin, data, files);
    Object.assign(this, { callback: body, latency });
    this.emit("change");
  }

  edit(body, files) {
    this.requireAnswered("edit", body);
    if (this.original.isDeleted) throw new Rejection(404, 10008, "Unknown Message");
    this.apply(this.original, body, files);
    this.isEdited = true;
    this.emit("change");
  }

  followUp(body, files) {
    this.requireAnswered("followUp", body);
    // Discord would turn it into an edit, and so show a private one to everyone.
    if (this.callback.type === 5 && !this.isEdited) rejectIf(["a follow-up comes before the deferred message"]);
    this.followUps.push(this.apply({ flags: body.flags ?? 0 }, body, files));
    this.emit("change");
  }

  /** Ends the wait of whoever expects an answer, with the reason. */
  fail(error) {
    this.failure = error;
    this.emit("change");
  }

  requireAnswered(operation, body) {
    if (this.isExpired) throw new Rejection(401, 50027, "Invalid Webhook Token");
    if (!this.original) throw new Rejection(404, 10015, "Unknown Webhook");
    if (this.isStrict) rejectIf(schemaProblems(operation, body));
  }

  /** What a body leaves out stays as it was, and nothing changes who can see a message. */
  apply(message, { flags, allowed_mentions, attachments, ...fields }, files) {
    const changed = { ...message, ...fields };
    if (attachments) changed.attachments = attachments.map((each) => ({ ...each, data: files[each.id] }));
    if (this.isStrict) {
      rejectIf(messageProblems(changed, this.payload.attachment_size_limit));
      rejectIf(linkProblems(changed, this.registered()));
      if (flags != null && (flags ^ message.flags) & EPHEMERAL) rejectIf(["an edit cannot change the ephemeral flag"]);
      if (/\p{Cs}/u.test(JSON.stringify(fields).replace(/\\u(d[89a-f]..)/g, "\ud800"))) rejectIf(["half a character"]);
      // Discord would accept this one, and ping people.
      if (allowed_mentions?.parse?.length !== 0) rejectIf(["mentions are not turned off"]);
    }
    this.moderate(changed);
    this.history.push(changed.content);
    return Object.assign(message, changed);
  }
}
