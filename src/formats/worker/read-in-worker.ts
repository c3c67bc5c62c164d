// The worker is a process and not a thread, because one large allocation past a thread's limit aborts the whole bot.
import { type ChildProcess, fork } from "node:child_process";
import { Refusal } from "../../domain/refusal.ts";
import { DEADLINES_MS, DeadlineError, withDeadline } from "../../runtime/deadline.ts";
import { scriptAt } from "../../runtime/script.ts";
import type { ReadFile } from "../incoming.ts";
import { MIB } from "../limits.ts";
import type { ReadRequest, WorkerMessage } from "./worker.ts";

const HEAP_MIB = 320;
const YOUNG_HEAP_MIB = 4;
/** A preview is soon followed by a choice, so a worker that has stayed small waits for that. */
const SPARE = { ms: 30_000, bytes: 100 * MIB };
const SPLIT_IT = "Split it in parts, or delete the rows and columns that are not needed.";

const spares = new Map<ChildProcess, NodeJS.Timeout>();

/** Reads a file where it can neither hold up the bot nor use up its memory. */
export async function readInWorker(request: ReadRequest): Promise<ReadFile> {
  const worker = takeSpare() ?? startWorker();
  const result = await withDeadline(DEADLINES_MS.readFile, ask(worker, request)).catch((error: unknown) => {
    worker.kill("SIGKILL");
    if (!(error instanceof DeadlineError)) throw error;
    throw new Refusal(`This file takes over ${DEADLINES_MS.readFile / 1000} seconds to read, the limit. ${SPLIT_IT}`);
  });
  if ("fault" in result) throw result.fault;
  if ("refusal" in result) throw new Refusal(result.refusal);
  return result.file;
}

function startWorker(): ChildProcess {
  const { path, loader } = scriptAt(new URL("./worker", import.meta.url));
  return fork(path, {
    execArgv: [`--max-old-space-size=${HEAP_MIB}`, `--max-semi-space-size=${YOUNG_HEAP_MIB}`, ...loader],
    serialization: "advanced",
    stdio: "ignore",
  });
}

function ask(worker: ChildProcess, request: ReadRequest): Promise<WorkerMessage> {
  return new Promise((resolve, reject) => {
    worker.removeAllListeners("message").removeAllListeners("exit").removeAllListeners("error");
    worker.once("message", (message: WorkerMessage) => {
      release(worker, message.heldBytes);
      resolve(message);
    });
    worker.on("error", reject);
    // Node exits with 1 on an uncaught error. A full heap aborts it, and a full machine kills it.
    worker.on("exit", (code) =>
      reject(
        code === 1
          ? new Error("The worker that reads files failed")
          : new Refusal(`This file needs more memory to read than I have: ${HEAP_MIB} MiB at most. ${SPLIT_IT}`),
      ),
    );
    worker.send(request);
  });
}

function release(worker: ChildProcess, heldBytes: number): void {
  const end = (): void => {
    spares.delete(worker);
    worker.kill("SIGKILL");
  };
  if (heldBytes > SPARE.bytes) end();
  else spares.set(worker, setTimeout(end, SPARE.ms).unref());
}

function takeSpare(): ChildProcess | undefined {
  const worker = [...spares.keys()].find(({ connected }) => connected);
  if (!worker) return undefined;
  clearTimeout(spares.get(worker));
  spares.delete(worker);
  return worker;
}
