import { and, eq, inArray, lt, lte, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { earliestOpenDay } from "../domain/guess/daily.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import type { Db } from "./database.ts";
import { oldestLiveDraft } from "./drafts.ts";
import { drafts, erasedTries, games, imports, receipts } from "./schema.ts";

const DELETE_BATCH = 1000;
const HOUR_MS = 3_600_000;

/** Deletes what nobody can reach any more. Replicas may run it at the same time. */
export async function sweep(db: Db, now: Date): Promise<void> {
  await deleteInBatches(db, drafts, lte(drafts.createdAt, oldestLiveDraft(now)));
  await deleteInBatches(db, erasedTries, lt(erasedTries.day, earliestOpenDay(now)));
  // An interaction is void after 15 minutes, so a day is ample.
  await deleteInBatches(db, receipts, lt(receipts.at, sql`now() - interval '1 day'`));

  await db
    .update(imports)
    .set({ state: "abandoned" })
    .where(and(eq(imports.state, "staging"), lt(imports.startedAt, new Date(now.getTime() - HOUR_MS))));
  const dead = await db
    .select()
    .from(imports)
    .where(inArray(imports.state, ["abandoned", "undone"]));
  for (const { placeId, id, startedAt } of dead) {
    await deleteInBatches(db, games, and(eq(games.placeId, placeId), eq(games.importId, id)));
    // A recent import may still be writing a batch, so its row stays for the next sweep to find.
    if (now.getTime() - startedAt.getTime() > HOUR_MS) {
      await db.delete(imports).where(and(eq(imports.placeId, placeId), eq(imports.id, id)));
    }
  }
}

async function deleteInBatches(db: Db, table: PgTable, condition: SQL | undefined): Promise<void> {
  const batch = sql`ctid = any(array(select ctid from ${table} where ${condition} limit ${DELETE_BATCH}))`;
  while ((await db.delete(table).where(batch).returning({ deleted: sql`1` })).length === DELETE_BATCH)
    await yieldToEventLoop();
}
