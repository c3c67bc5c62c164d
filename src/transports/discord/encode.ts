import type { RequestData } from "discord.js";
import FormData from "form-data";
import { type FirstAnswer, isMessageReply, type Message, type OutgoingFile } from "../../interactions/replies/reply.ts";

/** Discord's JSON, and the files that travel beside it. */
export interface Payload {
  readonly json: object;
  readonly files: readonly OutgoingFile[];
}

export function encodeMessage({ files, ifOutdated: _, ...json }: Message): Payload {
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
  if (files.length === 0) return { body: json, auth: false };
  // discord.js would send the form through web streams, which costs as much as several whole moves.
  const form = new FormData();
  form.append("payload_json", JSON.stringify(json));
  for (const [id, { name, data }] of files.entries()) form.append(`files[${id}]`, data, name);
  return { body: form.getBuffer(), headers: form.getHeaders(), passThroughBody: true, auth: false };
}
