import { Info } from "luxon";
import { normalizeInput } from "../text.ts";

export interface ClockTime {
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  /** Minutes ahead of UTC, if the text says. */
  readonly offset: number | undefined;
}

export interface CalendarDay {
  /** Missing in `31 Aug`. Below 100 in `31 Aug 21`. */
  readonly year: number | undefined;
  readonly month: number;
  readonly day: number;
}

export type DateOrder = "day-first" | "month-first";

/** One way to read a date. `order` is set where the day and the month are both numbers that come before the year. */
export interface Reading extends CalendarDay {
  readonly order?: DateOrder;
}

const LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt"];

function namesIn(list: typeof Info.weekdays): Map<string, number> {
  const lists = LANGUAGES.flatMap((locale) => [list("long", { locale }), list("short", { locale })]);
  return new Map(
    lists.flatMap((names) => names.map((name, index) => [name.toLowerCase().replace(".", ""), index + 1])),
  );
}

const MONTHS = namesIn(Info.months);
const WEEKDAYS = namesIn(Info.weekdays);

/** From 1 for Monday. */
export function weekdayNumber(name: string): number | undefined {
  return WEEKDAYS.get(name);
}

/** From 1 for January. */
export function monthNumber(name: string): number | undefined {
  return MONTHS.get(name);
}

const TIME =
  /(?:^|,? at |,? |(?<=\d)t)(\d{1,2})(?::(\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.?m))(?: ?([ap])\.?m\.?)?(?: ?(z|utc|gmt)? ?(?:([-+]\d\d):?(\d\d)?)?)$/;

/** Splits `31 Aug 2021, 1:37 pm` into the day's text and the time. An impossible time is left in the day's text. */
export function splitTime(text: string): [day: string, time: ClockTime | undefined] {
  const spaced = normalizeInput(text).normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();
  // Scripts write the zone's name after its offset.
  const keys = spaced.replace(/(?<=\d{4}) \([^()]*\)$/, "");
  const match = TIME.exec(keys);
  if (!match) return [keys, undefined];

  const [, hours, minutes = 0, seconds = 0, half, utc, offsetHours, offsetMinutes = 0] = match;
  const [hour, minute, second] = [Number(hours), Number(minutes), Number(seconds)];
  if (hour > (half ? 12 : 23) || minute > 59 || second > 59) return [keys, undefined];

  const sign = offsetHours?.startsWith("-") ? -1 : 1;
  const offset = utc || offsetHours ? Number(offsetHours ?? 0) * 60 + sign * Number(offsetMinutes) : undefined;
  const hourOfDay = half ? (hour % 12) + (half === "p" ? 12 : 0) : hour;
  return [keys.slice(0, match.index), { hour: hourOfDay, minute, second, offset }];
}

/** Every real day that the text (from `splitTime`) could mean. */
export function readingsOf(text: string): Reading[] {
  return (dayReadings(text) ?? dayReadings(withoutWeekday(text)) ?? []).filter(exists);
}

function dayReadings(text: string): Reading[] | undefined {
  return numericReadings(text) ?? namedMonthReadings(text);
}

function numericReadings(text: string): Reading[] | undefined {
  const yearFirst =
    /^(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})[.日]?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return [{ year: Number(yearFirst[1]), month: Number(yearFirst[2]), day: Number(yearFirst[3]) }];

  const yearLast = /^(\d{1,2})[-/.] ?(\d{1,2})(?:[-/.] ?(\d{4}|\d\d)?)?$/.exec(text);
  if (!yearLast) return undefined;
  const [first, second] = [Number(yearLast[1]), Number(yearLast[2])];
  const year = yearLast[3] ? Number(yearLast[3]) : undefined;
  return [
    { year, month: second, day: first, order: "day-first" },
    { year, month: first, day: second, order: "month-first" },
    // With dashes, `21-08-15` may as well be a shortened 2021-08-15.
    ...(/^\d\d-\d\d-\d\d$/.test(text) ? [{ year: first, month: second, day: Number(year) }] : []),
  ];
}

function namedMonthReadings(text: string): Reading[] | undefined {
  const shape = text
    .replace(/(?<=\d)(st|nd|rd|th|er)\b|\b(of|de|the)\b/g, "")
    .replace(/[-\s,./]+/g, " ")
    .trim();
  const parts = (
    /^(?<day>\d{1,2}) ?(?<month>\p{L}+)(?: ?(?<year>\d{4}|\d\d))?$/u.exec(shape) ??
    /^(?<month>\p{L}+) (?<day>\d{1,2})(?: (?<year>\d{4}|\d\d))?$/u.exec(shape) ??
    /^(?<year>\d{4}) (?<month>\p{L}+) (?<day>\d{1,2})$/u.exec(shape)
  )?.groups;
  const month = MONTHS.get(String(parts?.month));
  if (!parts || !month) return undefined;
  return [{ year: parts.year ? Number(parts.year) : undefined, month, day: Number(parts.day) }];
}

function withoutWeekday(text: string): string {
  const [, weekday = "", rest = ""] = /^([\p{L}-]+)\.?,? (.+)$/u.exec(text) ?? [];
  return WEEKDAYS.has(weekday) ? rest : "";
}

function exists({ year = 2000, month, day }: Reading): boolean {
  // Without a year, a leap year stands in so that 29 February passes.
  const date = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}
