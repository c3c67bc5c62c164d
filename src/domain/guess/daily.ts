// The daily card is the same for everyone in a place, and each player gets one try at it. A day is `2021-08-31`.
import { DAY_MS } from "../time/units.ts";
import type { Deal, Player } from "./player.ts";

/** `daysPlayed` are the days whose card the player has finished. */
export function mayDealDaily(player: Player, daysPlayed: readonly string[], today: string): boolean {
  return !daysPlayed.includes(today) && !player.unfinishedGame;
}

/** Always private, because a public board would give the card away. */
export function dailyDeal(today: string, now: Date): Deal {
  return { dealtAt: now, isPrivate: true, day: today };
}

/** The days played in a row, up to `day`. Until that day is played, the streak of the day before still stands. */
export function dailyStreak(daysPlayed: readonly string[], day: string): number {
  const played = new Set(daysPlayed.map((each) => Date.parse(each)));
  const last = Date.parse(day) - (daysPlayed.includes(day) ? 0 : DAY_MS);
  let streak = 0;
  while (played.has(last - streak * DAY_MS)) streak++;
  return streak;
}
