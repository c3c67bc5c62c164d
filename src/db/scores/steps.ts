// Work on a whole log goes a few games at a time, because the embedded engine serves nobody else during a statement.
import { eq, type SQL, sql } from "drizzle-orm";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import type { Db } from "../database.ts";
import { games, places } from "../schema.ts";
import { withIds } from "./game-rows.ts";

export const STEP_GAMES = 250;

export interface Step {
  /** A condition for this step's games. They may be removed, open, or part of an unfinished import. */
  readonly games: SQL;
  /** The same, with the games that were changed last. Someone may have edited one that an earlier step has passed. */
  readonly gamesToChange: SQL;
  readonly isFirst: boolean;
  /** Where the next step starts. Undefined in the last. */
  readonly next: number | undefined;
}

/** The place's games that were entered next after the one with that id. */
export async function stepAfter(db: Db, place: string, after: number): Promise<Step> {
  const following = sql`select id from ${games} where place_id = ${place} and id > ${after} order by id limit ${STEP_GAMES}`;
  const [row] = await db
    .select({ ids: sql<number[]>`to_json(array(${following}))`, recent: places.recentGames })
    .from(sql`(select) one_row`)
    .leftJoin(places, eq(places.id, place));
  const [ids, recent] = [row?.ids ?? [], row?.recent ?? []];
  return {
    games: withIds(place, ids),
    gamesToChange: withIds(place, [...ids, ...recent]),
    isFirst: after === 0,
    next: ids[STEP_GAMES - 1],
  };
}

/** Calls `commitStep` with where each step starts, until it says that there is no next. */
export async function inSteps(commitStep: (after: number) => Promise<Step>): Promise<void> {
  for (let { next } = await commitStep(0); next !== undefined; { next } = await commitStep(next)) {
    await yieldToEventLoop();
  }
}
