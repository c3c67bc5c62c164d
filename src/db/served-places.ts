import { and, eq, inArray } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import type { Db } from "./database.ts";
import { isServer } from "./places.ts";
import { guessPlayers, members, places, players } from "./schema.ts";

const IS_SERVED = eq(places.isServed, true);

export async function isServed(db: Db, place: string): Promise<boolean> {
  return (await db.$count(places, and(eq(places.id, place), IS_SERVED))) > 0;
}

export async function markServed(db: Db, id: string): Promise<void> {
  const served = { isServed: true };
  await db
    .insert(places)
    .values({ id, ...served })
    .onConflictDoUpdate({ target: places.id, set: served });
}

/** Whether the person has used the bot, or been named in a game, in a server that it serves. */
export async function isKnownInServedServer(db: Db, userId: string): Promise<boolean> {
  const placesIn = (table: typeof members | typeof players | typeof guessPlayers) =>
    db.select({ id: table.placeId }).from(table).where(eq(table.userId, userId));
  const theirPlaces = union(placesIn(members), placesIn(players), placesIn(guessPlayers));
  const served = await db
    .select({ id: places.id })
    .from(places)
    .where(and(inArray(places.id, theirPlaces), IS_SERVED));
  return served.some(({ id }) => isServer(id));
}
