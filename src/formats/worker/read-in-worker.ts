// The worker is a process and not a thread, because one large allocation past a thread's limit aborts the whole bot.
import { fork } from "node:child_process";
import { once } from "node:events";
import { deserialize } from "node:v8";
import { Refusal } from "../../domain/refusal.ts";
import { DEADLINES_MS } from "../../runtime/deadline.ts";
import { forEachYielding } from "../../runtime/event-loop.ts";
import { scriptAt } from "../../runtime/script.ts";
import type { IncomingGame, ReadFile } from "../incoming.ts";
import type { ReadRequest, ReadResult } from "./worker.ts";

const HEAP_MIB = 320;
const HEAP_FLAGS = [`--max-old-space-size=${HEAP_MIB}`, "--max-semi-space-size=4", "--heap-growing-percent=10"];
const SPLIT_IT = "Split it in parts, or delete the rows and columns that are not needed.";

/** Reads a file where it can neither hold up the bot nor use up its memory. */
export async function readInWorker(request: ReadRequest): Promise<ReadFile> {
  const [result, ...parts] = await runWorker(request);
  if ("fault" in result) throw result.fault;
  if ("refusal" in result) throw new Refusal(result.refusal);
  // The games are unpacked only now that the worker has ended, so that the two never hold them at once.
  const games: IncomingGame[] = [];
  await forEachYielding(parts, (part) => games.push(...deserialize(part)));
  return { games, findings: result.findings };
}

async function runWorker(request: ReadRequest): Promise<[ReadResult, ...Buffer[]]> {
  const { path, loader } = scriptAt(new URL("./worker", import.meta.url));
  const worker = fork(path, {
    execArgv: [...HEAP_FLAGS, ...loader],
    serialization: "advanced",
    stdio: "ignore",
    timeout: DEADLINES_MS.readFile,
    killSignal: "SIGKILL",
  });
  const messages: unknown[] = [];
  worker.on("message", (message) => messages.push(message));
  // If the worker has ended too soon to take it, its exit code says why.
  worker.send(request, () => {});
  const [code] = await once(worker, "close");
  if (code === 0) return messages as [ReadResult, ...Buffer[]];
  if (worker.killed) {
    throw new Refusal(`This file takes over ${DEADLINES_MS.readFile / 1000} seconds to read, the limit. ${SPLIT_IT}`);
  }
  // Node exits with 1 on an uncaught error. A full heap aborts it, and a full machine kills it.
  if (code === 1) throw new Error("The worker that reads files failed");
  throw new Refusal(`This file needs more memory to read than I have: ${HEAP_MIB} MiB at most. ${SPLIT_IT}`);
}
