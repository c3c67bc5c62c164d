// Settles what a sheet's dates leave open: the order of day and month, the year, or the whole date.
import { quote, Refusal } from "../../../domain/refusal.ts";
import { orderShownBy, parseFileDate } from "../../../domain/time/parse-date.ts";
import { type DateOrder, type Reading, readingsOf, splitTime } from "../../../domain/time/written-date.ts";
import { answerTo, type Choices } from "../../choices.ts";
import type { ReadOptions } from "../../incoming.ts";
import { withinCellLimit } from "../../limits.ts";
import { CLOCK } from "../columns/profiles.ts";

/** Reads the date of each game. `written` has one for each, in the sheet's order, and "" where there is none. */
export class SheetDates {
  readonly lacks = { date: false, year: false };
  private readonly orders: ReadonlyMap<string, DateOrder>;
  private readonly years: readonly (number | undefined)[];

  constructor(
    private readonly written: readonly string[],
    private readonly options: ReadOptions,
  ) {
    const distinct = [...new Set(written)];
    this.orders = settleOrders(distinct, options.choices);
    const lacksYears = distinct.some((date) => {
      const reading = this.reading(date);
      return reading && reading.year === undefined;
    });
    this.years = lacksYears ? this.followYears() : [];
  }

  read(game: number, time: string): Date {
    const { calendar, now, choices } = this.options;
    const own = withinCellLimit(this.written[game] ?? "");
    this.lacks.date ||= own === "";
    const date = own || choices.date;
    if (!date) throw new Refusal("It has no date.");
    const text = CLOCK.test(time) && !date.includes(":") ? `${date} ${time}` : date;
    return parseFileDate(text, calendar, now, this.orders.get(separatorOf(date)), this.years[game]);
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
    const short = steps.filter((step) => Math.abs(step) < 6);
    const way = short.filter((step) => step < 0).length > short.filter((step) => step > 0).length ? -1 : 1;

    this.lacks.year = readings.find(Boolean)?.year === undefined;
    let [year, month] = [this.options.choices.year, Number(readings.find(Boolean)?.month)];
    return readings.map((reading) => {
      if (!reading) return undefined;
      year = reading.year ?? (year && (reading.month - month) * way <= -6 ? year + way : year);
      month = reading.month;
      return year;
    });
  }
}

function separatorOf(date: string): string {
  return /\d([-/.])/.exec(date)?.[1] ?? "";
}

/**
 * Day or month first, settled from the whole column. `31.08.2021` says nothing about `1/2/2021`, so each
 * separator is settled apart. Where a column shows both orders, its doubtful dates get no order and are skipped.
 */
function settleOrders(dates: readonly string[], choices: Choices): Map<string, DateOrder> {
  const shown = new Map<string, Set<DateOrder>>();
  const doubtful = new Map<string, string>();
  for (const date of dates) {
    const [order, separator] = [orderShownBy(date), separatorOf(date)];
    if (order === "either") doubtful.set(separator, doubtful.get(separator) ?? date);
    else if (order) shown.set(separator, (shown.get(separator) ?? new Set<DateOrder>()).add(order));
  }

  const orders = new Map<string, DateOrder>();
  for (const [separator, example] of doubtful) {
    const [order, contradiction] = shown.get(separator) ?? [];
    if (!contradiction) orders.set(separator, order ?? askOrder(example, choices));
  }
  return orders;
}

function askOrder(example: string, choices: Choices): DateOrder {
  const text = `Is ${quote(example)} day first or month first? No other date in the file settles it.`;
  const answers = [
    ["day-first", "Day first"],
    ["month-first", "Month first"],
  ] as const;
  return answerTo({ choice: "dateOrder", text, answers }, choices);
}
