// The process that reads files for the bot. It ends when the bot ends it, or is gone.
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

type ReadResult = { readonly file: ReadFile } | { readonly refusal: string } | { readonly fault: Error };
export type WorkerMessage = ReadResult & { readonly heldBytes: number };

async function read({ file, zone, now, choices }: ReadRequest): Promise<ReadResult> {
  try {
    return { file: await readFile(file, { calendar: Calendar.of(zone), now, choices }) };
  } catch (error) {
    return error instanceof Refusal ? { refusal: error.message } : { fault: error as Error };
  }
}

process.on("message", async (request: ReadRequest) => {
  const result = await read(request);
  const { heapTotal, external } = process.memoryUsage();
  process.send?.({ ...result, heldBytes: heapTotal + external } satisfies WorkerMessage);
});

// Ctrl+C and systemd signal the worker too, while the bot still waits for its imports to finish.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
