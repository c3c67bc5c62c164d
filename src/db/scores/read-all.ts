import { and, type SQL } from "drizzle-orm";
import type { StoredGame } from "../../domain/scores/logged-game.ts";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import type { Db } from "../database.ts";
import { games } from "../schema.ts";
import { isPublished, mentionedPlayerIds, toStoredGame } from "./game-rows.ts";
import { Roster } from "./roster.ts";
import { stepAfter } from "./steps.ts";

/** A place's games that meet the condition, in order of entry. */
export async function* allGames(db: Db, place: string, condition: SQL): AsyncGenerator<StoredGame> {
  for (let after: number | undefined = 0; after !== undefined; await yieldToEventLoop()) {
    const step = await stepAfter(db, place, after);
    yield* await gamesAmong(db, place, step.games, condition);
    after = step.next;
  }
}

/** The same, for one step. So many games share players that those are read apart. */
export async function gamesAmong(db: Db, place: string, among: SQL, condition: SQL): Promise<StoredGame[]> {
  const rows = await db
    .select()
    .from(games)
    .where(and(among, isPublished(place), condition))
    .orderBy(games.id);
  const players = await new Roster(db, place).byIds(rows.flatMap(mentionedPlayerIds));
  return rows.map((row) => toStoredGame(row, players));
}
