import pLimit from "p-limit";
import { Refusal } from "../../domain/refusal.ts";
import type { Call } from "../call.ts";
import type { Job } from "../replies/reply.ts";

/** Two, so that a small file can pass a large one. More would add memory and no speed. */
const LARGE_AT_ONCE = 2;
/** Even behind this many of the largest, a job ends within the 15 minutes for which its message can be edited. */
const MAX_WAITING = 20;

/** Bounds the slow work that one process takes on. Races are still the database's to settle. */
export class JobQueue {
  private readonly large = pLimit(LARGE_AT_ONCE);
  private readonly pressed = new Set<string>();

  /** The same job, which now waits its turn and is not started again by an impatient second press. */
  admit({ place, input }: Call, job: Job): Job {
    const work = job.isLarge ? this.queued(job) : job.work;
    return { ...job, work: input.kind === "control" ? this.oncePerButton(`${place} ${input.customId}`, work) : work };
  }

  private queued({ placeholder, work }: Job): Job["work"] {
    return async (db, report) => {
      if (this.large.pendingCount >= MAX_WAITING) {
        throw new Refusal(
          `${MAX_WAITING} imports and exports are already waiting, which is the limit. Try again in a few minutes.`,
        );
      }
      report("Waiting for other imports and exports to finish…");
      return this.large(() => {
        report(placeholder.data.content ?? "");
        return work(db, report);
      });
    };
  }

  private oncePerButton(control: string, work: Job["work"]): Job["work"] {
    return async (db, report) => {
      if (this.pressed.has(control)) {
        throw new Refusal("I'm still working on the last press, so this one didn't count. Watch that message.");
      }
      this.pressed.add(control);
      return work(db, report).finally(() => this.pressed.delete(control));
    };
  }
}
