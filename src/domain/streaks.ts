export interface Streaks {
  readonly current: number;
  readonly best: number;
}

export const NO_STREAKS: Streaks = { current: 0, best: 0 };

export function extendStreaks({ current, best }: Streaks, won: boolean): Streaks {
  return won ? { current: current + 1, best: Math.max(best, current + 1) } : { current: 0, best };
}

/** Runs of wins in a list of results, oldest first. */
export function winStreaks(results: readonly boolean[]): Streaks {
  return results.reduce(extendStreaks, NO_STREAKS);
}
