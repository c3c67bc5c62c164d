import type { RequestData } from "discord.js";
import { type FirstAnswer, isMessageReply, type Message, type OutgoingFile } from "../../interactions/replies/reply.ts";

/** Discord's JSON, and the files that travel beside it. */
export interface Payload {
  readonly json: object;
  readonly files: readonly OutgoingFile[];
}

export function encodeMessage({ files, ...json }: Message): Payload {
  const attachments = files?.map(({ name, description }, id) => ({ id, filename: name, description }));
  return { json: { ...json, attachments }, files: files ?? [] };
}

export function encodeReply(reply: FirstAnswer): Payload {
  if (!isMessageReply(reply)) return { json: reply, files: [] };
  const { json, files } = encodeMessage(reply.data);
  return { json: { type: reply.type, data: json }, files };
}

/** An interaction's own token is in its route, so no request carries the bot's. */
export function toRequest({ json, files }: Payload): RequestData {
  return { body: json, files: [...files], auth: false };
}
