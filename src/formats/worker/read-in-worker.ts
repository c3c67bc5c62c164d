// The worker is a process and not a thread, because one large allocation past a thread's limit aborts the whole bot.
import { fork } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { deserialize } from "node:v8";
import { Refusal } from "../../domain/refusal.ts";
import { DEADLINES_MS } from "../../runtime/deadline.ts";
import { forEachYielding } from "../../runtime/event-loop.ts";
import { scriptAt } from "../../runtime/script.ts";
import type { IncomingGame, ReadFile } from "../incoming.ts";
import type { ReadRequest, ReadResult } from "./worker.ts";

const HEAP_MIB = 320;
/** A usual file fits the first sizes, and so is read with hardly a collection. A large one is collected often. */
const HEAP_FLAGS = [
  `--max-old-space-size=${HEAP_MIB}`,
  "--initial-old-space-size=96",
  "--min-semi-space-size=8",
  "--max-semi-space-size=8",
  "--heap-growing-percent=10",
];
const SPLIT_IT = "Split it in parts, or delete the rows and columns that are not needed.";

/** Long enough to look at a preview. */
const KEPT_MS = 10 * 60_000;

type Messages = [ReadResult, ...Buffer[]];

/** `Import` asks for the same reading as its preview. It is found by all that it depends on, so it is never stale. */
let last: { readonly key: string; readonly messages: Messages; readonly expiry: NodeJS.Timeout } | undefined;

/** Reads a file where it can neither hold up the bot nor use up its memory. */
export async function readInWorker(request: ReadRequest): Promise<ReadFile> {
  const [result, ...parts] = await readOnce(request);
  if ("fault" in result) throw result.fault;
  if ("refusal" in result) throw new Refusal(result.refusal);
  // The games are unpacked only now that the worker has ended, so that the two never hold them at once.
  const games: IncomingGame[] = [];
  await forEachYielding(parts, (part) => games.push(...deserialize(part)));
  return { games, findings: result.findings };
}

async function readOnce(request: ReadRequest): Promise<Messages> {
  const { file, zone, answers, known } = request;
  const others = JSON.stringify([
    zone,
    Object.entries(answers).sort(),
    [...known.players].sort(),
    [...known.titles].sort(),
  ]);
  const key = createHash("sha256").update(others).update(file).digest("hex");
  const kept = last?.key === key ? last.messages : undefined;
  forgetLast();
  if (kept) return kept;
  const messages = await runWorker(request);
  if ("findings" in messages[0]) last = { key, messages, expiry: setTimeout(forgetLast, KEPT_MS).unref() };
  return messages;
}

function forgetLast(): void {
  clearTimeout(last?.expiry);
  last = undefined;
}

async function runWorker(request: ReadRequest): Promise<Messages> {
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
  if (code === 0) return messages as Messages;
  if (worker.killed) {
    throw new Refusal(`This file takes over ${DEADLINES_MS.readFile / 1000} seconds to read, the limit. ${SPLIT_IT}`);
  }
  // Node exits with 1 on an uncaught error. A full heap aborts it, and a full machine kills it.
  if (code === 1) throw new Error("The worker that reads files failed");
  throw new Refusal(`This file needs more memory to read than I have: ${HEAP_MIB} MiB at most. ${SPLIT_IT}`);
}
