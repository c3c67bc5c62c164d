import { randomUUID } from "node:crypto";
import { extname } from "node:path";
import type { RequestData } from "discord.js";
import { isMessageReply, type Message, type OutgoingFile, type Reply } from "../../interactions/replies/reply.ts";

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".csv": "text/csv; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".json": "application/json",
  ".gz": "application/gzip",
};

/** Discord's JSON, and the files that travel beside it. */
export interface Payload {
  readonly json: object;
  readonly files: readonly OutgoingFile[];
}

export function encodeMessage({ files, ...json }: Message): Payload {
  const attachments = files?.map(({ name, description }, id) => ({ id, filename: name, description }));
  return { json: { ...json, attachments }, files: files ?? [] };
}

export function encodeReply(reply: Reply): Payload {
  if (!isMessageReply(reply)) return { json: reply, files: [] };
  const { json, files } = encodeMessage(reply.data);
  return { json: { type: reply.type, data: json }, files };
}

/**
 * An interaction's own token is in its route, so no request carries the bot's.
 * The library's `files` option goes through FormData, Blobs and web streams. With a picture on every result,
 * their garbage was the largest cost of a move, so the parts are joined here. File names are all the bot's own.
 */
export function toRequest({ json, files }: Payload): RequestData {
  if (files.length === 0) return { body: json, auth: false };
  const boundary = randomUUID();
  const head = (name: string, type: string): string =>
    `--${boundary}\r\nContent-Disposition: form-data; ${name}\r\nContent-Type: ${type}\r\n\r\n`;
  const parts = files.flatMap(({ name, data }, index) => [
    Buffer.from(
      `\r\n${head(`name="files[${index}]"; filename="${name}"`, CONTENT_TYPES[extname(name)] ?? "application/octet-stream")}`,
    ),
    data,
  ]);
  const body = Buffer.concat([
    Buffer.from(head('name="payload_json"', "application/json") + JSON.stringify(json)),
    ...parts,
    Buffer.from(`\r\n--${boundary}--\r\n`),
  ]);
  return {
    body,
    passThroughBody: true,
    headers: { "Content-Type": `multipart/form-data; boundary=${boundary}` },
    auth: false,
  };
}
