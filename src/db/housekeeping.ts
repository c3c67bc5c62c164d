import { and, eq, isNull, lt, lte, sql } from "drizzle-orm";
import { earliestOpenDay } from "../domain/guess/daily.ts";
import { oldestLiveChange } from "../domain/log/change.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import type { Db } from "./database.ts";
import { oldestLiveDraft } from "./drafts.ts";
import { deleteGames } from "./log/game-rows.ts";
import { lockPlace } from "./places.ts";
import { changes, drafts, erasedTries, games, players, receipts, seats } from "./schema.ts";

/** Deletes what nobody can reach any more. Replicas may run it at the same time. */
export async function sweep(db: Db, now: Date): Promise<void> {
  await db.delete(drafts).where(lte(drafts.createdAt, oldestLiveDraft(now)));
  await db.delete(erasedTries).where(lt(erasedTries.day, earliestOpenDay(now)));
  // An interaction is void after 15 minutes, so a day is ample.
  await db.delete(receipts).where(lt(receipts.at, sql`now() - interval '1 day'`));

  const isOld = lte(changes.at, oldestLiveChange(now));
  for (const { place } of await db.selectDistinct({ place: changes.placeId }).from(changes).where(isOld)) {
    await db.transaction(async (tx) => {
      await lockPlace(tx, place);
      await tx.delete(changes).where(and(eq(changes.placeId, place), isOld));
      await deleteUnreachable(tx, place);
    });
    await yieldToEventLoop();
  }
}

/** Undone games, and guests without a game, are kept only while the history holds them. */
async function deleteUnreachable(tx: Db, place: string): Promise<void> {
  const isForgotten = sql`id in (
    select id from ${games} where place_id = ${place} and state = 'undone'
    except select unnest(game_ids) from ${changes} where place_id = ${place})`;
  await deleteGames(tx, isForgotten);
  const isUnused = sql`
    not exists (select from ${seats} where player_id = players.id)
    and not exists (select from ${games} where entered_by = players.id or edited_by = players.id or note_by = players.id)
    and not exists (select from ${players} guest where guest.merged_into = players.id)
    and id not in (select unnest(player_ids) from ${changes} where place_id = ${place})`;
  await tx
    .delete(players)
    .where(and(eq(players.placeId, place), isNull(players.userId), isNull(players.mergedInto), isUnused));
}
