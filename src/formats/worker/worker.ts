// The process that reads files for the bot. It ends when the bot ends it, or is gone.
import { Refusal } from "../../domain/refusal.ts";
import { Calendar } from "../../domain/time/calendar.ts";
import type { IncomingGame } from "../incoming.ts";
import { readFile } from "../read-file.ts";
import { packGames, type ReadRequest, type ReadResult, type WorkerMessage } from "./messages.ts";

const BATCH_GAMES = 500;

function send(message: WorkerMessage): void {
  process.send?.(message);
}

async function read({ file, zone, now, choices }: ReadRequest): Promise<ReadResult> {
  const games: IncomingGame[] = [];
  const flush = (): void => send({ batch: packGames(games.splice(0)) });
  try {
    const findings = await readFile(file, { calendar: Calendar.of(zone), now, choices }, (game) => {
      if (games.push(game) === BATCH_GAMES) flush();
    });
    flush();
    return { findings };
  } catch (error) {
    return error instanceof Refusal ? { refusal: error.message } : { fault: error as Error };
  }
}

process.on("message", async (request: ReadRequest) => {
  const result = await read(request);
  const { heapTotal, external } = process.memoryUsage();
  send({ ...result, heldBytes: heapTotal + external });
});

// Ctrl+C and systemd signal the worker too, while the bot still waits for its imports to finish.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
