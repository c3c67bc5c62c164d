// What a daily result, a share and a recap say about a day.
import type { Stores } from "../../../db/stores.ts";
import type { Card } from "../../../domain/guess/card.ts";
import { dailyStreak, groupStreak } from "../../../domain/guess/daily.ts";
import { ranked } from "../../../domain/numbers.ts";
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
  const [played, won] = await Promise.all([dailyCards.daysPlayed(userId), dailyCards.daysWon()]);
  return { day, streak: dailyStreak(played, day), group: groupStreak(won, day) };
}

/** Undefined if nobody finished the day's card. */
export async function readRecap(stores: DailyStores, day: string, card: Card): Promise<RecapView | undefined> {
  // This is asked first, so that a recap which shows the card also has the last game that was played on it.
  const isInPlay = await stores.dailyCards.isInPlay(day);
  const [table, won] = await Promise.all([readTable(stores, day), stores.dailyCards.daysWon()]);
  if (table.playerCount === 0) return undefined;
  return { ...table, day, card: isInPlay ? undefined : card, group: groupStreak(won, day) };
}
