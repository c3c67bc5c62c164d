// All that one place has stored, for the operator to delete.
import { and, eq } from "drizzle-orm";
import type { Db } from "./database.ts";
import { deleteGames } from "./log/game-rows.ts";
import { lockPlace } from "./places.ts";
import * as schema from "./schema.ts";

const { games, guessGames, guessPlayers, members, places } = schema;

/** Seats go with their games. A player's row goes before their card games, so that a move in flight ends first. */
const PLACE_TABLES = [
  guessPlayers,
  guessGames,
  schema.guessTotals,
  schema.dailyCards,
  schema.erasedTries,
  schema.changes,
  schema.erasedGames,
  schema.titles,
  schema.players,
  schema.drafts,
  members,
];

/** Undefined if nothing is stored for it. */
export async function describePlace(
  db: Db,
  place: string,
): Promise<Record<"games" | "cardGames" | "members", number> | undefined> {
  const counts = await Promise.all([
    db.$count(places, eq(places.id, place)),
    ...PLACE_TABLES.map((table) => db.$count(table, eq(table.placeId, place))),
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
    for (const table of PLACE_TABLES) await tx.delete(table).where(eq(table.placeId, place));
    await tx.delete(places).where(eq(places.id, place));
  });
}
