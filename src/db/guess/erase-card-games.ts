import { eq, type SQL, sql } from "drizzle-orm";
import { earliestOpenDay } from "../../domain/guess/daily.ts";
import type { Db } from "../database.ts";
import { directMessagePlace } from "../places.ts";
import { dailyCards, erasedTries, guessGames, guessPlayers, guessTotals } from "../schema.ts";
import type { PlayerRow } from "./guess-rows.ts";

/** Erases a person's Guess a Card in every place, and returns the players that they were. */
export async function eraseCardGames(tx: Db, userId: string, now: Date): Promise<PlayerRow[]> {
  // The player's row goes before their games, so that a move in flight ends first and is erased with the rest.
  const players = await tx.delete(guessPlayers).where(eq(guessPlayers.userId, userId)).returning();
  const days = players.flatMap((row) => [row, ...row.setAside].map(({ day }) => ({ place_id: row.placeId, day })));
  const dealt = JSON.stringify(days);
  // Their direct messages need no fingerprint, because that place's cards are erased too.
  await tx.execute(sql`
    insert into ${erasedTries} (place_id, day, fingerprint)
    select place_id, day, ${fingerprintOf(userId)} from (
      select place_id, day from ${guessGames} where user_id = ${userId}
      union select place_id, day from json_to_recordset(${dealt}::text::json) as dealt(place_id text, day text)) tries
    where day >= ${earliestOpenDay(now)} and place_id <> ${directMessagePlace(userId)}
    on conflict do nothing`);
  await tx
    .update(dailyCards)
    .set({ wonByErased: true })
    .where(sql`(place_id, day) in (select place_id, day from ${guessGames} where user_id = ${userId} and won)`);
  for (const table of [guessGames, guessTotals]) await tx.delete(table).where(eq(table.userId, userId));
  return players;
}

/**
 * Someone who is erased has still seen the daily card, so a fingerprint of their try is kept while it can be dealt.
 * It takes `place_id` and `day` from the row, so that no two of a person's fingerprints are alike.
 */
function fingerprintOf(userId: string): SQL<string> {
  return sql`encode(sha256(convert_to(concat_ws(' ', ${userId}::text, place_id, day), 'UTF8')), 'hex')`;
}

export function isErasedTryOf(userId: string): SQL {
  return eq(erasedTries.fingerprint, fingerprintOf(userId));
}
