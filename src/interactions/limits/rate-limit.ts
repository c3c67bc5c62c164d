export const WINDOW_SECONDS = 10;

/** Counts each person's interactions over the last ten seconds. */
export class RateLimit {
  // The map is in order of last use, so expired entries are at its front.
  private readonly recent = new Map<string, number[]>();
  private lastReading = 0;
  /** The time that has passed, which a clock that is set back does not undo. */
  private elapsed = 0;

  /** A limit of 0 allows everything. */
  constructor(readonly limit: number) {}

  allows(userId: string, now: Date): boolean {
    if (this.limit === 0) return true;
    this.elapsed += Math.max(now.getTime() - this.lastReading, 0);
    this.lastReading = now.getTime();
    const since = this.elapsed - WINDOW_SECONDS * 1000;
    for (const [id, times] of this.recent) {
      if (Number(times.at(-1)) > since) break;
      this.recent.delete(id);
    }
    const times = (this.recent.get(userId) ?? []).filter((time) => time > since);
    if (times.length >= this.limit) return false;
    this.recent.delete(userId);
    this.recent.set(userId, [...times, this.elapsed]);
    return true;
  }
}
