// The daily card is the same for everyone in a place, and each player gets one try at it. A day is `2021-08-31`.
import { Calendar } from "../time/calendar.ts";
import { DAY_MS } from "../time/units.ts";
import type { Deal } from "./player.ts";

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

export interface GroupStreak {
  readonly days: number;
  /** Someone has won on the day itself. Until then, `days` ends on the day before. */
  readonly isKept: boolean;
}

/** `daysWon` are the days on which anyone in the place won the daily card. */
export function groupStreak(daysWon: readonly string[], day: string): GroupStreak {
  return { days: dailyStreak(daysWon, day), isKept: daysWon.includes(day) };
}

function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, day.length);
}

export interface EndedStreak {
  readonly days: number;
  /** The day on which nobody won. */
  readonly missed: string;
}

/** A streak of the group's that was lost before `day`, unless a result has told of that since. */
export function endedStreak(
  daysWon: readonly string[],
  daysPlayed: readonly string[],
  day: string,
): EndedStreak | undefined {
  const lastWon = daysWon
    .filter((each) => each < day)
    .sort()
    .at(-1);
  if (!lastWon) return undefined;
  const missed = addDays(lastWon, 1);
  const wasTold = daysPlayed.some((each) => each > missed && each < day);
  return missed === day || wasTold ? undefined : { days: dailyStreak(daysWon, lastWon), missed };
}

/** The Monday on which the week began, if `day` is the Sunday that ends it. */
export function weekEndedBy(day: string): string | undefined {
  return new Date(day).getUTCDay() === 0 ? addDays(day, -6) : undefined;
}

/** A place can move to any time zone, so a day's card can be dealt until that date has ended in the last one. */
export function earliestOpenDay(now: Date): string {
  return Calendar.of("Etc/GMT+12").day(now);
}
