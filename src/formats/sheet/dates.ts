// Settles what a sheet's dates leave open: the order of day and month, the year, or the whole date.
import { quote, Refusal } from "../../domain/refusal.ts";
import type { PlayTime } from "../../domain/time/calendar.ts";
import { orderShownBy, parseFileDate } from "../../domain/time/parse-date.ts";
import { type DateOrder, type Reading, readingsOf, splitTime } from "../../domain/time/written-date.ts";
import { memoized } from "../../runtime/memoized.ts";
import type { Incoming, ReadOptions } from "../incoming.ts";
import { withinCellLimit } from "../limits.ts";
import type { Questions } from "../questions.ts";
import { CLOCK } from "./cells.ts";

/** Reads the date of each game. `written` has one for each, in the sheet's order, and "" where there is none. */
export class SheetDates {
  private readonly orders: ReadonlyMap<string, DateOrder>;
  private readonly years: readonly (number | undefined)[];
  private readonly given: string;
  private readonly parseWhole = memoized((text) => this.parse(text));

  /** Only the order holds for the next file with these headings. */
  constructor(
    private readonly written: readonly string[],
    private readonly options: ReadOptions,
    private readonly incoming: Incoming,
    lasting: Questions,
  ) {
    const days = [...new Set([...new Set(written)].map((date) => splitTime(date)[0]))];
    this.orders = settleOrders(days, lasting);
    const lacksYears = days.some((day) => this.reading(day) && this.reading(day)?.year === undefined);
    this.years = lacksYears ? this.followYears() : [];
    this.given = written.includes("") ? this.askDate(days.length > 1) : "";
  }

  read(game: number, time = ""): PlayTime {
    const date = withinCellLimit(this.written[game] ?? "") || this.given;
    if (!date) throw new Refusal("It has no date.");
    const text = CLOCK.test(time) && !date.includes(":") ? `${date} ${withinCellLimit(time)}` : date;
    return this.years[game] ? this.parse(text, this.years[game]) : this.parseWhole(text);
  }

  private parse(text: string, year?: number): PlayTime {
    return parseFileDate(text, this.options.calendar, this.options.now, this.orders.get(separatorOf(text)), year);
  }

  private askDate(hasOthers: boolean): string {
    const { calendar, now } = this.options;
    const reason = hasOthers
      ? "Some rows have no date. Leave it empty to skip them."
      : "The sheet does not say when these were played.";
    this.incoming.findings.isUndated = !hasOthers;
    return this.incoming.questions.text({ name: "date", label: "Date", reason }, "", hasOthers) ?? calendar.day(now);
  }

  private reading(date: string): Reading | undefined {
    const order = this.orders.get(separatorOf(date));
    return readingsOf(splitTime(date)[0]).find((each) => !order || (each.order ?? order) === order);
  }

  /** A year holds for the dates under it, until they run into the next one. Most steps show which way they run. */
  private followYears(): (number | undefined)[] {
    const readings = this.written.map((date) => this.reading(date));
    const months = readings.flatMap((reading) => (reading ? reading.month + reading.day / 32 : []));
    const steps = months.slice(1).map((month, at) => month - Number(months[at]));
    const way = runsBackwards(steps.filter((step) => Math.abs(step) < 6)) ? -1 : 1;

    const first = readings.find(Boolean) as Reading;
    let year = first.year ?? this.askYear();
    let { month } = first;
    return readings.map((reading) => {
      if (!reading) return undefined;
      year = reading.year ?? ((reading.month - month) * way <= -6 ? year + way : year);
      month = reading.month;
      return year;
    });
  }

  private askYear(): number {
    const { calendar, now } = this.options;
    const reason = "The dates have none. Give that of the top row, and the others follow over New Year.";
    const year = this.incoming.questions.text({ name: "year", label: "Year", reason });
    return year ? Number(year) : calendar.local(now).year - 1;
  }
}

/** Whether most steps from one date to the next go back in time. */
export function runsBackwards(steps: readonly number[]): boolean {
  return steps.filter((step) => step < 0).length > steps.filter((step) => step > 0).length;
}

function separatorOf(date: string): string {
  return /\d([-/.])/.exec(date)?.[1] ?? "";
}

/**
 * Day or month first, settled from the whole column. `31.08.2021` says nothing about `1/2/2021`, so each
 * separator is settled apart. Where a column shows both orders, its doubtful dates get no order and are skipped.
 */
function settleOrders(days: readonly string[], questions: Questions): Map<string, DateOrder> {
  const shown = new Map<string, Set<DateOrder>>();
  const doubtful = new Map<string, string>();
  for (const day of days) {
    const order = orderShownBy(day);
    const separator = separatorOf(day);
    if (order === "either") doubtful.set(separator, doubtful.get(separator) ?? day);
    else if (order) shown.set(separator, (shown.get(separator) ?? new Set<DateOrder>()).add(order));
  }

  const orders = new Map<string, DateOrder>();
  for (const [separator, example] of doubtful) {
    const [order, contradiction] = shown.get(separator) ?? [];
    if (!contradiction) orders.set(separator, order ?? askOrder(example, questions.about(separator)));
  }
  return orders;
}

function askOrder(example: string, questions: Questions): DateOrder {
  return questions.one({
    name: "order",
    label: "Day first or month first?",
    reason: `One date is ${quote(example)}, and no other settles it.`,
    options: { "day-first": "Day first", "month-first": "Month first" },
    likeliest: example.includes("/") ? "month-first" : "day-first",
  });
}
