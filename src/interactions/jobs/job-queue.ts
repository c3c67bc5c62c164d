import pLimit from "p-limit";
import { Refusal } from "../../domain/refusal.ts";
import type { Call } from "../call.ts";
import type { Job } from "./job.ts";

/** With two, a small file need not wait for a large one. More would use memory and gain no speed. */
const LARGE_AT_ONCE = 2;
/** Behind this many of the largest imports, a job still ends within the 15 minutes that Discord allows for edits. */
const MAX_WAITING = 20;

/** Limits the slow work that one process takes on. It is no lock: the database still settles races. */
export class JobQueue {
  private readonly large = pLimit(LARGE_AT_ONCE);
  private readonly pressed = new Set<string>();

  /** Wraps a job so that it waits its turn, and so that a second press of its button does not start it again. */
  admit({ place, input }: Call, job: Job): Job {
    const work = job.isLarge ? this.queued(job) : job.work;
    if (input.kind !== "control") return { ...job, work };
    return { ...job, work: this.oncePerButton(`${place} ${input.customId} ${input.picked}`, work) };
  }

  private queued({ placeholder, work }: Job): Job["work"] {
    return async (stores, report) => {
      if (this.large.pendingCount >= MAX_WAITING) {
        throw new Refusal(
          `${MAX_WAITING} imports and exports are already waiting, which is the limit. Try again in a few minutes.`,
        );
      }
      report("Waiting for other imports and exports to finish…");
      return this.large(() => {
        report(placeholder.data.content ?? "");
        return work(stores, report);
      });
    };
  }

  private oncePerButton(control: string, work: Job["work"]): Job["work"] {
    return async (stores, report) => {
      if (this.pressed.has(control)) {
        throw new Refusal("I'm still working on the last press, so this one didn't count. Watch that message.");
      }
      this.pressed.add(control);
      return work(stores, report).finally(() => this.pressed.delete(control));
    };
  }
}
