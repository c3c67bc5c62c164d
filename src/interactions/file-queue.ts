import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import pLimit from "p-limit";
import { Refusal } from "../domain/refusal.ts";

/** Behind this many of the largest imports, one still ends within the 15 minutes that Discord allows for an answer. */
const MAX_WAITING = 20;
const MUCH_GARBAGE_BYTES = 40e6;

/** Imports and exports hold a whole log in memory, so a process runs one at a time. */
export class FileQueue {
  private readonly limit = pLimit(1);
  private readonly people = new Set<string>();

  async run<T>(userId: string, work: () => Promise<T>): Promise<T> {
    if (this.people.has(userId)) {
      throw new Refusal("I'm still working on your last import or export, so this one didn't count. One at a time!");
    }
    if (this.people.size > MAX_WAITING) {
      throw new Refusal(
        `${MAX_WAITING} imports and exports are already waiting, the limit. Try again in a few minutes.`,
      );
    }
    this.people.add(userId);
    try {
      return await this.limit(() => givingMemoryBack(work));
    } finally {
      this.people.delete(userId);
    }
  }
}

/** A busy V8 would keep what a large file took, unaware that the next file's reader needs the room. */
async function givingMemoryBack<T>(work: () => Promise<T>): Promise<T> {
  const before = process.memoryUsage().heapTotal;
  try {
    return await work();
  } finally {
    if (process.memoryUsage().heapTotal > before + MUCH_GARBAGE_BYTES) {
      setFlagsFromString("--expose-gc");
      // The first call may only finish a collection that began while the file was still in use.
      runInNewContext("gc(); gc();");
    }
  }
}
