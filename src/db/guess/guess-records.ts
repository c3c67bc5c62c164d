import { and, desc, eq, gte, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import { Card } from "../../domain/guess/card.ts";
import { type LeaderboardRow, tellApart } from "../../domain/guess/leaderboard.ts";
import type { Player } from "../../domain/guess/player.ts";
import type { GuessSession } from "../../domain/guess/session.ts";
import type { Db } from "../database.ts";
import { dailyCards, guessGames, guessPlayers, guessTotals } from "../schema.ts";
import { toPlayer, toSession } from "./guess-rows.ts";

/** What one place knows of finished games of Guess a Card. */
export class GuessRecords {
  constructor(
    private readonly db: Db,
    private readonly place: string,
  ) {}

  async player(userId: string): Promise<Player | undefined> {
    const [row] = await this.db
      .select()
      .from(guessPlayers)
      .where(and(eq(guessPlayers.placeId, this.place), eq(guessPlayers.userId, userId)));
    return row && toPlayer(row);
  }

  /** The names to show side by side, by user id. */
  async names(userIds: readonly string[]): Promise<Map<string, string>> {
    const rows = await this.db
      .select()
      .from(guessPlayers)
      .where(and(eq(guessPlayers.placeId, this.place), inArray(guessPlayers.userId, [...userIds])));
    return tellApart(new Map(rows.map((row) => [row.userId, toPlayer(row).name])));
  }

  /** Oldest first. */
  history(userId: string): Promise<{ score: number; won: boolean; day: string | null }[]> {
    const { score, won, day, ordinal } = guessGames;
    return this.db.select({ score, won, day }).from(guessGames).where(this.gamesOf(userId)).orderBy(ordinal);
  }

  /** Best average first, among those with at least `games`. `period` is a month or `all`. */
  totals(period: string, games: number): Promise<LeaderboardRow[]> {
    const average = sql`${guessTotals.points}::float8 / ${guessTotals.games}`.mapWith(Number);
    return this.db
      .select({ userId: guessTotals.userId, games: guessTotals.games, average })
      .from(guessTotals)
      .where(and(this.totalsFor(period), gte(guessTotals.games, games)))
      .orderBy(desc(average), guessTotals.userId);
  }

  async gamesPlayed(period: string, userId: string): Promise<number> {
    const [row] = await this.db
      .select()
      .from(guessTotals)
      .where(and(this.totalsFor(period), eq(guessTotals.userId, userId)));
    return row?.games ?? 0;
  }

  /** Returns the day's card. `drawn` is stored as that card only if the day has none yet. */
  async dailyCard(day: string, drawn: Card): Promise<Card> {
    const [row] = await this.db
      .insert(dailyCards)
      .values({ placeId: this.place, day, suit: drawn.suit, number: drawn.number })
      // An update that changes nothing makes the row that is already there come back.
      .onConflictDoUpdate({ target: [dailyCards.placeId, dailyCards.day], set: { day } })
      .returning();
    return new Card(Number(row?.suit), Number(row?.number));
  }

  async dailyGame(userId: string, day: string): Promise<GuessSession | undefined> {
    const [row] = await this.db
      .select()
      .from(guessGames)
      .where(and(this.gamesOf(userId), eq(guessGames.day, day)));
    return row && toSession(row);
  }

  async daysPlayed(userId: string): Promise<string[]> {
    const rows = await this.db
      .select({ day: guessGames.day })
      .from(guessGames)
      .where(and(this.gamesOf(userId), isNotNull(guessGames.day)));
    return rows.flatMap(({ day }) => day ?? []);
  }

  /** Best first. */
  dayTable(day: string): Promise<{ userId: string; score: number }[]> {
    return this.db
      .select({ userId: guessGames.userId, score: guessGames.score })
      .from(guessGames)
      .where(and(eq(guessGames.placeId, this.place), eq(guessGames.day, day)))
      .orderBy(desc(guessGames.score), guessGames.dealtAt);
  }

  /** False if it was shared before. */
  async markShared(userId: string, day: string): Promise<boolean> {
    const rows = await this.db
      .update(guessGames)
      .set({ shared: true })
      .where(and(this.gamesOf(userId), eq(guessGames.day, day), eq(guessGames.shared, false)))
      .returning({ day: guessGames.day });
    return rows.length > 0;
  }

  private gamesOf(userId: string): SQL | undefined {
    return and(eq(guessGames.placeId, this.place), eq(guessGames.userId, userId));
  }

  private totalsFor(period: string): SQL | undefined {
    return and(eq(guessTotals.placeId, this.place), eq(guessTotals.period, period));
  }
}
