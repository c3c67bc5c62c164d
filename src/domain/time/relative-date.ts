// Everyday words for a time in the past. Each function takes lower-case text, as `splitTime` leaves it.
import { weekdayNumber } from "./written-date.ts";

const NAMED_DAYS = new Map(
  Object.entries({
    0: "|now|just now|earlier|today|this|tonight|heute|aujourd'hui|aujourd’hui|hoy",
    1: "yesterday|gestern|hier|ayer",
    2: "day before yesterday|vorgestern|avant-hier|anteayer",
    7: "last week",
    "-1": "tomorrow",
  }).flatMap(([back, names]) => names.split("|").map((name) => [name, Number(back)] as const)),
);

const USUAL_HOURS: Readonly<Record<string, number>> = {
  morning: 9,
  matin: 9,
  noon: 12,
  midday: 12,
  lunch: 12,
  lunchtime: 12,
  afternoon: 15,
  evening: 19,
  abend: 19,
  soir: 19,
  night: 21,
};
const PART_OF_DAY = new RegExp(`(?:^|,? )(?:at |in the )?(${Object.keys(USUAL_HOURS).join("|")})$`);

const COUNT_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/** The count in `3 days ago`, `an hour ago` or `two weeks ago`, if the unit is one of `units`. */
function countAgo(text: string, units: string): number | undefined {
  const [, digits, word] =
    new RegExp(`^(?:(\\d{1,4}) ?|(an?|${COUNT_WORDS.join("|")}) )(?:${units})s? ago$`).exec(text) ?? [];
  if (word) return Math.max(COUNT_WORDS.indexOf(word), 0) + 1;
  return digits ? Number(digits) : undefined;
}

export function minutesAgo(text: string): number | undefined {
  if (text === "half an hour ago") return 30;
  const hours = countAgo(text, "hour|hr|h");
  return hours === undefined ? countAgo(text, "minute|min") : hours * 60;
}

/** Splits `yesterday evening` into the day's text and the hour that stands for that part of the day. */
export function splitPartOfDay(text: string): [day: string, hour: number | undefined] {
  const words = text.replace(/^(last night|anoche)$/, "yesterday night").replace(/^(on |earlier )?(the )?/, "");
  const match = PART_OF_DAY.exec(words);
  return match ? [words.slice(0, match.index), USUAL_HOURS[String(match[1])]] : [words, undefined];
}

export function daysBack(text: string, todaysWeekday: number): number | undefined {
  const weeks = countAgo(text, "week");
  const counted = weeks === undefined ? (NAMED_DAYS.get(text) ?? countAgo(text, "day")) : weeks * 7;
  const weekday = weekdayNumber(text.replace(/^(last|this) /, "").replace(/(?<=tue|wed|thu)r?s?$/, ""));
  if (!weekday) return counted;
  const back = (todaysWeekday - weekday + 7) % 7;
  return back === 0 && text.startsWith("last ") ? 7 : back;
}
