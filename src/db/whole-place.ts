// All that one place has stored, for the operator to delete.
import { and, eq, sql } from "drizzle-orm";
import { TABLES } from "./backup/dump.ts";
import type { Db } from "./database.ts";
import { deleteGames } from "./log/game-rows.ts";
import { lockPlace } from "./places.ts";
import { games, guessGames, guessPlayers, members, places } from "./schema.ts";

/** A table comes before those that it refers to. Card players come first, so that a move in flight ends before. */
const PLACE_TABLES = [...new Set([guessPlayers, ...[...TABLES.values()].reverse()])].filter(
  (table) => "placeId" in table,
);

/** Undefined if nothing is stored for it. */
export async function describePlace(
  db: Db,
  place: string,
): Promise<Record<"games" | "cardGames" | "members", number> | undefined> {
  const counts = await Promise.all([
    db.$count(places, eq(places.id, place)),
    ...PLACE_TABLES.map((table) => db.$count(table, sql`place_id = ${place}`)),
  ]);
  if (counts.every((count) => count === 0)) return undefined;
  return {
    games: await db.$count(games, and(eq(games.placeId, place), eq(games.state, "logged"))),
    cardGames: await db.$count(guessGames, eq(guessGames.placeId, place)),
    members: await db.$count(members, eq(members.placeId, place)),
  };
}

export function deletePlace(db: Db, place: string): Promise<void> {
  return db.transaction(async (tx) => {
    await lockPlace(tx, place);
    await deleteGames(tx, eq(games.placeId, place));
    for (const table of PLACE_TABLES) await tx.delete(table).where(sql`place_id = ${place}`);
    await tx.delete(places).where(eq(places.id, place));
  });
}
