export interface Streaks {
  readonly current: number;
  readonly best: number;
}

/** Runs of wins in a list of results, oldest first. */
export function winStreaks(results: Iterable<boolean>): Streaks {
  let current = 0;
  let best = 0;
  for (const won of results) {
    current = won ? current + 1 : 0;
    best = Math.max(best, current);
  }
  return { current, best };
}
