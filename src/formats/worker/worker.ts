// The process that reads one file for the bot, and then ends.
import { serialize } from "node:v8";
import { Refusal } from "../../domain/refusal.ts";
import { Calendar } from "../../domain/time/calendar.ts";
import { chunks } from "../../runtime/chunks.ts";
import type { Findings, ReadOptions } from "../incoming.ts";
import { readFile } from "../read-file.ts";

export interface ReadRequest extends Omit<ReadOptions, "calendar"> {
  readonly file: Buffer;
  readonly zone: string;
}

/** The first message. The games follow it in packed parts. */
export type ReadResult = { readonly findings: Findings } | { readonly refusal: string } | { readonly fault: Error };

const GAMES_AT_ONCE = 1000;

function send(message: ReadResult | Buffer): Promise<void> {
  return new Promise((resolve) => process.send?.(message, () => resolve()));
}

process.once("message", async ({ file, zone, ...options }: ReadRequest) => {
  const read = await readFile(file, { ...options, calendar: Calendar.of(zone) }).catch((error: Error) => error);
  if (read instanceof Error) return send(read instanceof Refusal ? { refusal: read.message } : { fault: read });
  await send({ findings: read.findings });
  for (const part of chunks(read.games, GAMES_AT_ONCE)) await send(serialize(part));
});

// Ctrl+C and systemd signal the worker too, while the bot still waits for its imports to finish.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
