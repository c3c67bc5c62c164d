import { Refusal } from "../../domain/refusal.ts";
import { DEADLINES_MS } from "../../runtime/deadline.ts";
import type { Call } from "../call.ts";
import { Busy, FairQueue } from "./fair-queue.ts";
import { RateLimit, WINDOW_SECONDS } from "./rate-limit.ts";

/** Postgres has a connection for each. */
export const SHARES = { atOnce: 8, atOnceEach: 2 };
const MAX_WAITING = 1000;
const MAX_ASKED_EACH = 100;
/** More than a process could answer within Discord's three seconds. */
const MAX_MOVES = 5000;

export class RateLimited extends Refusal {}

/** Decides which calls a process takes on, and when. Moves cost little and share statements, so they never queue. */
export class Admission {
  private readonly rateLimit: RateLimit;
  private readonly queue = new FairQueue(SHARES);
  private moves = 0;

  constructor(rateLimit: number) {
    this.rateLimit = new RateLimit(rateLimit);
  }

  async run<T>(call: Call, now: Date, isMove: boolean, work: () => Promise<T>): Promise<T> {
    const { rateLimit, queue } = this;
    if (call.input.kind !== "autocomplete" && !rateLimit.allows(call.user.id, now)) {
      throw new RateLimited(
        `Easy there! The limit is ${rateLimit.limit} actions in ${WINDOW_SECONDS} seconds, so that one didn't count. Try it again in a moment.`,
      );
    }
    if (!isMove) {
      if (queue.waitingCount >= MAX_WAITING || queue.askedBy(call) >= MAX_ASKED_EACH) throw new Busy();
      return queue.run(call, work, DEADLINES_MS.turn);
    }
    if (this.moves >= MAX_MOVES) throw new Busy();
    this.moves++;
    try {
      return await work();
    } finally {
      this.moves--;
    }
  }
}
