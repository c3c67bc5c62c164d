// What a daily result, a share and a recap say about a day.
import type { Stores } from "../../../db/stores.ts";
import type { Card } from "../../../domain/guess/card.ts";
import { dailyStreak, endedStreak, groupStreak, weekEndedBy } from "../../../domain/guess/daily.ts";
import { ranked, topOf } from "../../../domain/numbers.ts";
import type { DayStreaks, DayTable } from "./daily-view.ts";
import type { RecapView } from "./recap-view.ts";

const TABLE_ROWS = 10;

type DailyStores = Pick<Stores, "dailyCards" | "guessRecords">;

/** The best players, and `reader` wherever they stand. */
export async function readTable(stores: DailyStores, day: string, reader?: string): Promise<DayTable> {
  const table = ranked(await stores.dailyCards.table(day), ({ score }) => score);
  const shown = table.filter(({ userId }, index) => index < TABLE_ROWS || userId === reader);
  const names = await stores.guessRecords.names(shown.map(({ userId }) => userId));
  const rows = shown.map(({ userId, ...row }) => ({ ...row, name: names.get(userId) ?? "Someone" }));
  return { playerCount: table.length, rows };
}

export async function readStreaks({ dailyCards }: DailyStores, day: string, userId: string): Promise<DayStreaks> {
  const [own, { played, won }] = await Promise.all([dailyCards.daysPlayed(userId), dailyCards.groupDays()]);
  return { day, streak: dailyStreak(own, day), group: groupStreak(won, day), ended: endedStreak(won, played, day) };
}

/** Undefined if nobody finished the day's card, and there is no week to crown. */
export async function readRecap(stores: DailyStores, day: string, card: Card): Promise<RecapView | undefined> {
  // This is asked first, so that a recap which shows the card also has the last game that was played on it.
  const isInPlay = await stores.dailyCards.isInPlay(day);
  const [table, { played, won }, week] = await Promise.all([
    readTable(stores, day),
    stores.dailyCards.groupDays(),
    readWeek(stores, day),
  ]);
  if (table.playerCount === 0 && !week) return undefined;
  const ended = endedStreak(won, played, day);
  return {
    ...table,
    day,
    card: isInPlay ? undefined : card,
    group: groupStreak(won, day),
    // A day that was played had a recap of its own.
    ended: ended && !played.includes(ended.missed) ? ended : undefined,
    week,
  };
}

async function readWeek({ dailyCards, guessRecords }: DailyStores, day: string): Promise<RecapView["week"]> {
  const monday = weekEndedBy(day);
  const best = topOf(monday ? await dailyCards.totals(monday, day) : [], ({ points }) => points);
  if (!best[0]) return undefined;
  const names = await guessRecords.names(best.map(({ userId }) => userId));
  return { names: best.map(({ userId }) => names.get(userId) ?? "Someone"), points: best[0].points };
}
