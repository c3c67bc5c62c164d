import { Refusal } from "../../domain/refusal.ts";
import type { Call } from "../call.ts";
import { FairQueue } from "../limits/fair-queue.ts";
import type { Job } from "./job.ts";

/** With two, nobody waits for one person's large files. More would use memory and gain no speed. */
const LARGE_SHARES = { atOnce: 2, atOnceEach: 1 };
const OTHER_SHARES = { atOnce: 4, atOnceEach: 1 };
/** Behind this many of the largest imports, a job still ends within the 15 minutes that Discord allows for edits. */
const MAX_WAITING = 20;
const MAX_ASKED_EACH = 4;

/** Limits the slow work that one process takes on. */
export class JobQueue {
  private readonly large = { queue: new FairQueue(LARGE_SHARES), kind: "imports and exports" };
  private readonly others = { queue: new FairQueue(OTHER_SHARES), kind: "large changes" };
  private readonly pressed = new Set<string>();

  /** Wraps a job so that it waits its turn, and so that a second press of its button does not start it again. */
  admit(call: Call, job: Job): Job {
    const { place, input } = call;
    const work = this.queued(call, job);
    if (input.kind !== "control") return { ...job, work };
    return { ...job, work: this.oncePerButton(`${place} ${input.customId} ${input.picked}`, work) };
  }

  private queued(call: Call, { placeholder, isLarge, work }: Job): Job["work"] {
    const { queue, kind } = isLarge ? this.large : this.others;
    return async (stores, report) => {
      if (queue.askedBy(call) >= MAX_ASKED_EACH) {
        throw new Refusal(
          `I'm busy with ${MAX_ASKED_EACH} ${kind} for you or this group, which is the limit. Try again when one has finished.`,
        );
      }
      if (queue.waitingCount >= MAX_WAITING) {
        throw new Refusal(
          `${MAX_WAITING} ${kind} are already waiting, which is the limit. Try again in a few minutes.`,
        );
      }
      report(`Waiting for other ${kind} to finish…`);
      return queue.run(call, () => {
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
