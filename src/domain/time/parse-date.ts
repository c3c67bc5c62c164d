import { DateTime } from "luxon";
import { quote, Refusal } from "../refusal.ts";
import { withoutFullStop } from "../text.ts";
import type { Calendar, PlayTime } from "./calendar.ts";
import { daysBack, minutesAgo, splitPartOfDay } from "./relative-date.ts";
import { DAY_MS } from "./units.ts";
import {
  type CalendarDay,
  type ClockTime,
  type DateOrder,
  type Reading,
  readingsOf,
  splitTime,
} from "./written-date.ts";

export const EARLIEST_YEAR = 1970;
/** No time zone is further ahead of UTC. */
const FURTHEST_EAST_MS = 14 * 3_600_000;
const NOON: ClockTime = { hour: 12, minute: 0, second: 0, offset: undefined };

/** Reads when a game was played: `2021-08-31 13:37`, `31 Aug`, `yesterday evening`, `friday 8pm`, `2 hours ago`. */
export function parseDate(text: string, calendar: Calendar, now: Date): Date {
  const { instant, hasTime } = parseAnyDate(text, calendar, now);
  if (instant <= now) return instant;
  // Someone who says `this evening` at six has just played.
  if (!hasTime && calendar.day(instant) === calendar.day(now)) return now;
  throw inTheFuture(text, calendar, now);
}

/** The same for a field, which may be blank. Only `now` is a moment; any other date stays as it reads here. */
export function parsePlayTime(text: string | undefined, calendar: Calendar, now: Date): PlayTime | undefined {
  if (!text?.trim()) return undefined;
  if (/^(just )?now$/i.test(withoutFullStop(text).trim())) return playedNow(now);
  return calendar.written(parseDate(text, calendar, now));
}

export function playedNow(now: Date): PlayTime {
  return { playedAt: now, writtenAt: null };
}

interface TypedDate {
  readonly instant: Date;
  readonly hasTime: boolean;
  /** It names a day and a month, but no year, and was read as the last such day. */
  readonly lacksYear: boolean;
}

/** Reads a date as someone types it, also one in the future. */
export function parseAnyDate(text: string, calendar: Calendar, now: Date): TypedDate {
  const timeLast = withColonInTime(withoutFullStop(text).trim()).replace(
    /^(\d+(?::\d\d)? ?[ap]m|\d+:\d\d),? (\p{L}{3}.*)$/iu,
    "$2 $1",
  );
  const [words, time] = splitTime(timeLast);
  const minutes = minutesAgo(words);
  if (minutes !== undefined && !time)
    return { instant: new Date(now.getTime() - minutes * 60_000), hasTime: true, lacksYear: false };

  const [dayText, usualHour] = splitPartOfDay(words);
  const today = calendar.local(now);
  const back = daysBack(dayText, today.weekday);
  const readings = back === undefined ? typedReadings(dayText) : [today.minus({ days: back })];
  const day = onlyDay(text, readings, today);
  const isNow = !time && usualHour === undefined && dayNumber(day) === dayNumber(today);

  // In `last night at 8:30`, the words say which half of the day is meant.
  const shift = time && Number(usualHour) > 12 && time.hour > 3 && time.hour < 12 ? 12 : 0;
  const clock = time ? { ...time, hour: time.hour + shift } : { ...NOON, hour: usualHour ?? NOON.hour };
  return {
    instant: isNow ? now : instantOf(clockOf(text, day, clock), clock, calendar),
    hasTime: time !== undefined,
    lacksYear: readings.some(({ year }) => year === undefined),
  };
}

/** `8.30pm`, `20.30` and `20h30`. Alone, `20.10` is a date, and after a weekday it could be either. */
function withColonInTime(text: string): string {
  const plain = text.replace(/(?<![\d.])(\d\d?)(?:\.(?=\d\d ?(?:[ap]\.?m|uhr))|h)(\d\d)(?: ?uhr)?/i, "$1:$2");
  const [, day = "", hour, minute] = /^(.*[\p{L}\d]\.?,? )?([01]?\d|2[0-3])\.([0-5]\d)$/u.exec(plain) ?? [];
  if (!minute) return plain;
  const couldBeMonth = Number(minute) >= 1 && Number(minute) <= 12;
  if (couldBeMonth && day === "") return plain;
  if (couldBeMonth && looksLikeDay(plain)) {
    throw new Refusal(
      `${quote(text)} could end in a time or in a date. Write \`${hour}:${minute}\` for the time, or \`${hour}.${minute}\` alone for the date.`,
    );
  }
  return `${day}${hour}:${minute}`;
}

/** Those who write dates with dots put the day first. */
function typedReadings(text: string): Reading[] {
  const readings = readingsOf(text);
  return /\d\. ?\d/.test(text) ? readings.slice(0, 1) : readings;
}

/**
 * Reads a date in a file, which must mean the same whenever and wherever it is read: no `yesterday`, and a year is
 * needed. `order` and `year` are what the rest of the file, or the person, has said.
 */
export function parseFileDate(text: string, calendar: Calendar, now: Date, order?: DateOrder, year?: number): PlayTime {
  const [dayText, time = NOON] = splitTime(text);
  const readings = readingsOf(dayText).map((reading) => ({ ...reading, year: reading.year ?? year }));
  if (readings.some((reading) => reading.year === undefined)) {
    throw new Refusal(`The date ${quote(text)} has no year. Write it like \`2021-08-31\`.`);
  }
  const inOrder = readings.filter((reading) => !order || (reading.order ?? order) === order);
  const clock = clockOf(text, onlyDay(text, inOrder, { year: now.getUTCFullYear(), month: 12, day: 31 }), time);
  // The writer's calendar may be a day ahead of this place's.
  if (Math.floor(clock / DAY_MS) > (now.getTime() + FURTHEST_EAST_MS) / DAY_MS) throw inTheFuture(text, calendar, now);
  const instant = instantOf(clock, time, calendar);
  // Nobody's wall clock is a stamp in UTC. Any other offset is the writer's own, so the date reads as it is written.
  if (/(z|utc|gmt)$/i.test(text)) return calendar.written(instant);
  const written = { playedAt: instant, writtenAt: new Date(clock).toISOString().slice(0, 19).replace("T", " ") };
  return time.offset === undefined ? written : { ...written, playedAt: calendar.momentOf(written) };
}

/** The only order that a date can be read in, `either` if it is ambiguous, or undefined if the order is irrelevant. */
export function orderShownBy(text: string): DateOrder | "either" | undefined {
  const [first, second] = readingsOf(splitTime(text)[0]).filter(({ order }) => order);
  if (!first || !second) return first?.order;
  return first.day === second.day ? undefined : "either";
}

export function looksLikeDate(text: string): boolean {
  return readingsOf(splitTime(text)[0]).some(({ year }) => year !== undefined);
}

/** With or without a year. */
export function looksLikeDay(text: string): boolean {
  return readingsOf(splitTime(text)[0]).length > 0;
}

interface Day extends CalendarDay {
  readonly year: number;
}

function dayNumber({ year, month, day }: Day): number {
  return year * 10_000 + month * 100 + day;
}

function withFullYear({ year, month, day }: CalendarDay, today: Day): Day {
  if (year === undefined) {
    const stillToCome = dayNumber({ year: today.year, month, day }) > dayNumber(today);
    return { year: today.year - Number(stillToCome), month, day };
  }
  const century = year >= 100 ? 0 : year >= EARLIEST_YEAR % 100 ? 1900 : 2000;
  return { year: century + year, month, day };
}

function onlyDay(text: string, readings: readonly CalendarDay[], today: Day): Day {
  const days = readings
    .map((reading) => withFullYear(reading, today))
    // Read year first, `31-08-21` would be in the future, so that reading does not make the date ambiguous.
    .filter((day, index) => index === 0 || day.year <= today.year);
  const [day] = days;
  if (!day) throw unreadable(text);
  if (days.some((other) => dayNumber(other) !== dayNumber(day))) {
    const different = new Set(days.map((each) => DateTime.fromObject(each, { locale: "en" }).toFormat("`d MMM yyyy`")));
    throw new Refusal(
      `The date ${quote(text)} could be day-first or month-first. Write ${[...different].join(" or ")}.`,
    );
  }
  return day;
}

/** The time at which a clock in UTC would read this. */
function clockOf(text: string, { year, month, day }: Day, { hour, minute, second }: ClockTime): number {
  if (year < EARLIEST_YEAR) throw new Refusal(`The date ${quote(text)} is before ${EARLIEST_YEAR}. Check the year.`);
  const clock = Date.UTC(year, month - 1, day, hour, minute, second);
  // 29 February passes as a day until its year is known.
  if (new Date(clock).getUTCDate() !== day) throw unreadable(text);
  return clock;
}

function instantOf(clock: number, { offset }: ClockTime, calendar: Calendar): Date {
  return offset === undefined ? calendar.momentAt(clock) : new Date(clock - offset * 60_000);
}

function inTheFuture(text: string, calendar: Calendar, now: Date): Refusal {
  return new Refusal(
    `The date ${quote(text)} is in the future: it is ${calendar.minute(now)} in ${calendar.zone.name}. \`/settings\` changes the time zone.`,
  );
}

function unreadable(text: string): Refusal {
  return new Refusal(
    `${quote(text)} is not a date that I can read. Write it like \`2021-08-31 13:37\` or \`31 Aug 2021\`.`,
  );
}
