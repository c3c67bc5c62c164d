// The worker is a process and not a thread, because one large allocation past a thread's limit aborts the whole bot.
import { type ExecFileException, execFile } from "node:child_process";
import { promisify } from "node:util";
import { deserialize, serialize } from "node:v8";
import { Refusal } from "../../domain/refusal.ts";
import { DEADLINES_MS } from "../../runtime/deadline.ts";
import { scriptAt } from "../../runtime/script.ts";
import type { ReadFile } from "../incoming.ts";
import type { ReadRequest, ReadResult } from "./worker.ts";

const HEAP_MIB = 320;
const HEAP_FLAGS = [`--max-old-space-size=${HEAP_MIB}`, "--max-semi-space-size=4", "--heap-growing-percent=30"];
const SPLIT_IT = "Split it in parts, or delete the rows and columns that are not needed.";

/** Reads a file where it can neither hold up the bot nor use up its memory. The worker has ended when this returns. */
export async function readInWorker(request: ReadRequest): Promise<ReadFile> {
  const { path, loader } = scriptAt(new URL("./worker", import.meta.url));
  const worker = promisify(execFile)(process.execPath, [...HEAP_FLAGS, ...loader, path], {
    encoding: "buffer",
    maxBuffer: Number.POSITIVE_INFINITY,
    timeout: DEADLINES_MS.readFile,
    killSignal: "SIGKILL",
  });
  // A worker that ends before it has the request gives its reason below.
  worker.child.stdin?.on("error", () => {}).end(serialize(request));
  const { stdout } = await worker.catch(explainEnd);
  const result: ReadResult = deserialize(stdout);
  if ("fault" in result) throw result.fault;
  if ("refusal" in result) throw new Refusal(result.refusal);
  return result.file;
}

function explainEnd({ killed, code }: ExecFileException): never {
  if (killed) {
    throw new Refusal(`This file takes over ${DEADLINES_MS.readFile / 1000} seconds to read, the limit. ${SPLIT_IT}`);
  }
  // Node exits with 1 on an uncaught error. A full heap aborts it, and a full machine kills it.
  if (code === 1 || typeof code === "string") throw new Error(`The worker that reads files failed with ${code}`);
  throw new Refusal(`This file needs more memory to read than I have: ${HEAP_MIB} MiB at most. ${SPLIT_IT}`);
}
