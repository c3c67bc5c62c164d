import { Refusal } from "../domain/refusal.ts";

const WINDOW_SECONDS = 10;

export class RateLimited extends Refusal {}

/** Counts each person's interactions over the last ten seconds. */
export class RateLimit {
  // The map is in order of last use, so expired entries are at its front.
  private readonly recent = new Map<string, number[]>();
  private lastReading = 0;
  /** The time that has passed, which a clock that is set back does not undo. */
  private elapsed = 0;

  /** A limit of 0 allows everything. */
  constructor(private readonly limit: number) {}

  /** Refuses an interaction that is over the limit. */
  count(userId: string, now: Date): void {
    if (this.limit === 0) return;
    this.elapsed += Math.max(now.getTime() - this.lastReading, 0);
    this.lastReading = now.getTime();
    const since = this.elapsed - WINDOW_SECONDS * 1000;
    for (const [id, times] of this.recent) {
      if (Number(times.at(-1)) > since) break;
      this.recent.delete(id);
    }
    const times = (this.recent.get(userId) ?? []).filter((time) => time > since);
    if (times.length >= this.limit) {
      throw new RateLimited(
        `Easy there! The limit is ${this.limit} actions in ${WINDOW_SECONDS} seconds, so that one didn't count. Try it again in a moment.`,
      );
    }
    this.recent.delete(userId);
    this.recent.set(userId, [...times, this.elapsed]);
  }
}
