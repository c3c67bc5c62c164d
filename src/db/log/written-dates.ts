// A written date reads the same in any time zone. The clock's rules are Node's here, since a server's may differ.
import { and, eq, gt, isNotNull, sql } from "drizzle-orm";
import { Calendar, type PlayTime } from "../../domain/time/calendar.ts";
import type { Db } from "../database.ts";
import { idArray } from "../json-rows.ts";
import { games, places } from "../schema.ts";
import { inBatches } from "./game-rows.ts";

const BATCH = 2000;

/** Sets a place's zone, and moves its written dates to the moments at which the new clock read them. Needs its lock. */
export async function setTimeZone(tx: Db, place: string, timeZone: string | null, hostZone: string): Promise<void> {
  await tx.update(places).set({ timeZone }).where(eq(places.id, place));
  const calendar = Calendar.of(timeZone ?? hostZone);
  const written = await tx
    .select({ id: games.id, playedAt: games.playedAt, writtenAt: games.writtenAt })
    .from(games)
    .where(and(eq(games.placeId, place), isNotNull(games.writtenAt)));
  await inBatches(written, (batch) =>
    saveTimes(
      tx,
      batch.map((game) => ({ ...game, playedAt: calendar.momentOf(game) })),
    ),
  );
}

/** Finishes the migration that added written dates: each gets what its moment reads as by its place's clock. */
export async function fillWrittenDates(db: Db, hostZone: string): Promise<void> {
  let after = 0;
  for (;;) {
    const unfilled = await db
      .select({ id: games.id, playedAt: games.playedAt, zone: places.timeZone })
      .from(games)
      .leftJoin(places, eq(places.id, games.placeId))
      .where(and(eq(games.writtenAt, ""), gt(games.id, after)))
      .orderBy(games.id)
      .limit(BATCH);
    const last = unfilled.at(-1);
    if (!last) return;
    await saveTimes(
      db,
      unfilled.map(({ id, playedAt, zone }) => ({ id, ...Calendar.of(zone ?? hostZone).written(playedAt) })),
    );
    after = last.id;
  }
}

async function saveTimes(db: Db, times: readonly (PlayTime & { readonly id: number })[]): Promise<void> {
  await db.execute(sql`
    update ${games} set played_at = "playedAt", written_at = "writtenAt"
    from json_to_recordset(${JSON.stringify(times)}::text::json) as given(id bigint, "playedAt" timestamptz, "writtenAt" text)
    where games.id = given.id and games.id = any(${idArray(times.map(({ id }) => id))})`);
}
