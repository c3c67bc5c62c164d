import { and, between, desc, eq, isNotNull, notExists, or, type SQL, sql, sum } from "drizzle-orm";
import { Card } from "../../domain/guess/card.ts";
import type { GuessSession } from "../../domain/guess/session.ts";
import type { Db } from "../database.ts";
import { dailyCards, erasedTries, guessGames, guessPlayers } from "../schema.ts";
import { isErasedTryOf } from "./erase-card-games.ts";
import { gamesOf } from "./guess-records.ts";
import { toSession } from "./guess-rows.ts";

/** One place's daily cards, and the games that were played on them. */
export class DailyCards {
  constructor(
    private readonly db: Db,
    private readonly place: string,
  ) {}

  /** Returns the day's card, unless it has had its recap. `drawn` becomes that card only if the day has none yet. */
  async cardToDeal(day: string, drawn: Card): Promise<Card | undefined> {
    const [row] = await this.db
      .insert(dailyCards)
      .values({ placeId: this.place, day, suit: drawn.suit, number: drawn.number })
      // An update that changes nothing makes the row that is already there come back.
      .onConflictDoUpdate({ target: [dailyCards.placeId, dailyCards.day], set: { day } })
      .returning();
    return row?.recapTries === 0 ? new Card(row.suit, row.number) : undefined;
  }

  async game(userId: string, day: string): Promise<GuessSession | undefined> {
    const [row] = await this.db
      .select()
      .from(guessGames)
      .where(and(this.gamesOn(day), eq(guessGames.userId, userId)));
    return row && toSession(row);
  }

  async hasErasedTry(userId: string, day: string): Promise<boolean> {
    const onDay = and(eq(erasedTries.placeId, this.place), eq(erasedTries.day, day));
    return (await this.db.$count(erasedTries, and(onDay, isErasedTryOf(userId)))) > 0;
  }

  /** The days whose card the person has finished. */
  async daysPlayed(userId: string): Promise<string[]> {
    const rows = await this.db
      .select({ day: guessGames.day })
      .from(guessGames)
      .where(and(gamesOf(this.place, userId), isNotNull(guessGames.day)));
    return rows.flatMap(({ day }) => day ?? []);
  }

  /** The days whose card anyone has finished, and those on which anyone won. */
  async groupDays(): Promise<{ played: string[]; won: string[] }> {
    const anyWon = this.db
      .select({ won: guessGames.won })
      .from(guessGames)
      .where(this.gamesOn(dailyCards.day))
      .orderBy(desc(guessGames.won))
      .limit(1);
    const rows = await this.db
      .select({ day: dailyCards.day, wonByErased: dailyCards.wonByErased, won: sql<boolean | null>`${anyWon}` })
      .from(dailyCards)
      .where(eq(dailyCards.placeId, this.place));
    return {
      played: rows.filter(({ won, wonByErased }) => won !== null || wonByErased).map(({ day }) => day),
      won: rows.filter(({ won, wonByErased }) => won || wonByErased).map(({ day }) => day),
    };
  }

  /** Each player's points from the cards of these days, both included. */
  totals(first: string, last: string): Promise<{ userId: string; points: number }[]> {
    return this.db
      .select({ userId: guessGames.userId, points: sum(guessGames.score).mapWith(Number) })
      .from(guessGames)
      .where(and(eq(guessGames.placeId, this.place), between(guessGames.day, first, last)))
      .groupBy(guessGames.userId)
      .orderBy(guessGames.userId);
  }

  /** Best first. */
  table(day: string): Promise<{ userId: string; score: number }[]> {
    return this.db
      .select({ userId: guessGames.userId, score: guessGames.score })
      .from(guessGames)
      .where(this.gamesOn(day))
      .orderBy(desc(guessGames.score), guessGames.dealtAt);
  }

  /** Whether someone was dealt the day's card and has yet to finish. */
  async isInPlay(day: string): Promise<boolean> {
    const finished = this.db
      .select()
      .from(guessGames)
      .where(and(this.gamesOn(day), eq(guessGames.userId, guessPlayers.userId)));
    // The first test is the one that the index knows.
    const isSetAside = sql`(set_aside <> '[]' and set_aside @> ${JSON.stringify([{ day }])}::text::jsonb)`;
    const dealt = and(eq(guessPlayers.placeId, this.place), or(eq(guessPlayers.day, day), isSetAside));
    return (await this.db.$count(guessPlayers, and(dealt, notExists(finished)))) > 0;
  }

  /** False if it was shared before. */
  async markShared(userId: string, day: string): Promise<boolean> {
    const rows = await this.db
      .update(guessGames)
      .set({ shared: true })
      .where(and(this.gamesOn(day), eq(guessGames.userId, userId), eq(guessGames.shared, false)))
      .returning({ day: guessGames.day });
    return rows.length > 0;
  }

  private gamesOn(day: string | typeof dailyCards.day): SQL | undefined {
    return and(eq(guessGames.placeId, this.place), eq(guessGames.day, day));
  }
}
