// The process that reads one file for the bot, and then ends.
import { buffer } from "node:stream/consumers";
import { deserialize, serialize } from "node:v8";
import { Refusal } from "../../domain/refusal.ts";
import { Calendar } from "../../domain/time/calendar.ts";
import type { Choices } from "../choices.ts";
import type { ReadFile } from "../incoming.ts";
import { readFile } from "../read-file.ts";

export interface ReadRequest {
  readonly file: Buffer;
  readonly zone: string;
  readonly now: Date;
  readonly choices: Choices;
}

export type ReadResult = { readonly file: ReadFile } | { readonly refusal: string } | { readonly fault: Error };

async function read({ file, zone, now, choices }: ReadRequest): Promise<ReadResult> {
  try {
    return { file: await readFile(file, { calendar: Calendar.of(zone), now, choices }) };
  } catch (error) {
    return error instanceof Refusal ? { refusal: error.message } : { fault: error as Error };
  }
}

// Ctrl+C and systemd signal the worker too, while the bot still waits for its imports to finish.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

const request: ReadRequest = deserialize(await buffer(process.stdin));
process.stdout.write(serialize(await read(request)));
