import pLimit from "p-limit";
import { Refusal } from "../domain/refusal.ts";

/** Behind this many of the largest imports, one still ends within the 15 minutes that Discord allows for an answer. */
const MAX_WAITING = 20;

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
      return await this.limit(work);
    } finally {
      this.people.delete(userId);
    }
  }
}
