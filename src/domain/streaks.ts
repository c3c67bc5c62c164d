import { DAY_MS } from "./time/units.ts";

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

/** How many days in a row, ending on `lastDay`, are among `days`. All are written `2021-08-31`. */
export function dayStreak(days: readonly string[], lastDay: string): number {
  const played = new Set(days.map((day) => Date.parse(day)));
  let streak = 0;
  while (played.has(Date.parse(lastDay) - streak * DAY_MS)) streak++;
  return streak;
}
