import { and, desc, eq, gte, inArray, type SQL, sql } from "drizzle-orm";
import { type LeaderboardRow, tellApart } from "../../domain/guess/leaderboard.ts";
import type { Player } from "../../domain/guess/player.ts";
import type { Db } from "../database.ts";
import { guessGames, guessPlayers, guessTotals } from "../schema.ts";
import { toPlayer } from "./guess-rows.ts";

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
    return this.db.select({ score, won, day }).from(guessGames).where(gamesOf(this.place, userId)).orderBy(ordinal);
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

  private totalsFor(period: string): SQL | undefined {
    return and(eq(guessTotals.placeId, this.place), eq(guessTotals.period, period));
  }
}

export function gamesOf(place: string, userId: string): SQL | undefined {
  return and(eq(guessGames.placeId, place), eq(guessGames.userId, userId));
}
