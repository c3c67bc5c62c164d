// Reads `from` and `to`, which narrow a table to a season, a year or an evening.
import { DateTime, type DateTimeUnit } from "luxon";
import { allOrRefuse, inField, orRefusal, quote, Refusal } from "../refusal.ts";
import { withoutFullStop } from "../text.ts";
import type { Calendar } from "./calendar.ts";
import { EARLIEST_YEAR, parseAnyDate } from "./parse-date.ts";
import { monthNumber, splitTime } from "./written-date.ts";

/** `until` is the first moment that is left out. */
export interface Span {
  readonly from?: Date;
  readonly until?: Date;
}

export const LAST_YEAR = 2999;

/** Both ends are included whole: `from:2025 to:2025` is that year. */
export function parseSpan(from: string | undefined, to: string | undefined, calendar: Calendar, now: Date): Span {
  const read = (field: string, text: string | undefined): Stretch | Refusal | undefined =>
    text === undefined ? undefined : orRefusal(() => inField(field, () => parseStretch(text, calendar, now)));
  const [first, last] = allOrRefuse([read("from", from), read("to", to)]);
  let end = last?.start.plus({ [last.unit]: 1 });
  if (first && end && end <= first.start) {
    // A date without a year is read as past, but a season may end on a day that is still to come.
    if (last?.lacksYear) end = end.plus({ year: 1 });
    if (end <= first.start) throw new Refusal(`\`to\` ${quote(String(to))} is before \`from\` ${quote(String(from))}.`);
  }
  return { from: first?.start.toJSDate(), until: end?.toJSDate() };
}

interface Stretch {
  readonly start: DateTime;
  readonly unit: DateTimeUnit;
  readonly lacksYear: boolean;
}

/** A year, a month, a day or, where a time is given, a minute. */
function parseStretch(text: string, calendar: Calendar, now: Date): Stretch {
  const [words, time] = splitTime(withoutFullStop(text));
  const stretch = (time ? undefined : parseYearOrMonth(words, calendar.local(now))) ?? parseDay(text, calendar, now);
  if (stretch.start.year < EARLIEST_YEAR || stretch.start.year > LAST_YEAR) {
    throw new Refusal(`The date ${quote(text)} is not between ${EARLIEST_YEAR} and ${LAST_YEAR}. Check the year.`);
  }
  return stretch;
}

function parseDay(text: string, calendar: Calendar, now: Date): Stretch {
  const { instant, hasTime, lacksYear } = parseAnyDate(text, calendar, now);
  const unit = hasTime ? "minute" : "day";
  return { start: calendar.local(instant).startOf(unit), unit, lacksYear };
}

/** `2025`, `2025-03`, `March 2025`, `March`, `last year`, `this month`. */
function parseYearOrMonth(words: string, today: DateTime): Stretch | undefined {
  const [, which, relative] = /^(this|last) (year|month)$/.exec(words) ?? [];
  if (relative === "year" || relative === "month") {
    return {
      start: today.startOf(relative).minus({ [relative]: Number(which === "last") }),
      unit: relative,
      lacksYear: false,
    };
  }
  const { year, number, name } =
    (
      /^(?<year>\d{4})(?:[-/.](?<number>0?[1-9]|1[0-2]))?$/.exec(words) ??
      /^(?<name>\p{L}+)(?: (?<year>\d{4}))?$/u.exec(words)
    )?.groups ?? {};
  const month = name ? monthNumber(name) : Number(number ?? 1);
  if (!month || !(year || name)) return undefined;
  const start = DateTime.fromObject(
    { year: year ? Number(year) : today.year - Number(month > today.month), month },
    { zone: today.zone },
  );
  return { start, unit: name || number ? "month" : "year", lacksYear: !year };
}

/** `2025-01-01 to 2025-03-31`, with a time where an end is not midnight. Undefined for all time. */
export function formatSpan({ from, until }: Span, calendar: Calendar): string | undefined {
  const format = (edge: Date, inside: Date): string =>
    calendar.local(edge).startOf("day").toMillis() === edge.getTime() ? calendar.day(inside) : calendar.minute(inside);
  const [first, last] = [from && format(from, from), until && format(until, new Date(until.getTime() - 1))];
  if (first && last) return first === last ? first : `${first} to ${last}`;
  return first ? `since ${first}` : last && `up to ${last}`;
}
