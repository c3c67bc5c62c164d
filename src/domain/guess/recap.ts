// Each morning a place can get a recap of the day before's daily card.
import type { DateTime } from "luxon";
import type { Calendar } from "../time/calendar.ts";
import { MINUTE_MS } from "../time/units.ts";

const RECAP_HOUR = 9;
export const RECAP_TIME = `${String(RECAP_HOUR).padStart(2, "0")}:00`;

const LONGEST_PAUSE_MINUTES = 30;

/** Why a place's recap stopped by itself. */
export const RECAP_STOPS = ["deleted", "forbidden", "closed"] as const;
export type RecapStop = (typeof RECAP_STOPS)[number];

export interface RecapSetting {
  readonly channelId: string;
  readonly stop: RecapStop | null;
}

export interface RecapMorning {
  /** The day that the recap is about. */
  readonly day: string;
  readonly dueAt: Date;
}

/** A recap is due from its hour until midnight. After that it would be old news, and is dropped. */
export function recapDue(calendar: Calendar, now: Date): RecapMorning | undefined {
  const morning = morningOf(calendar, now);
  const dueAt = morning.toJSDate();
  return now < dueAt ? undefined : { day: calendar.day(morning.minus({ days: 1 }).toJSDate()), dueAt };
}

/** The next time after `now` at which a recap comes due. */
export function nextRecapAt(calendar: Calendar, now: Date): Date {
  const morning = morningOf(calendar, now);
  return (now < morning.toJSDate() ? morning : morning.plus({ days: 1 })).toJSDate();
}

function morningOf(calendar: Calendar, now: Date): DateTime {
  return calendar.local(now).set({ hour: RECAP_HOUR }).startOf("hour");
}

/** When to try again if this try, which follows `triesBefore` others, is not known to have worked. */
export function nextTryAt(triesBefore: number, now: Date): Date {
  return new Date(now.getTime() + Math.min(2 ** triesBefore, LONGEST_PAUSE_MINUTES) * MINUTE_MS);
}
