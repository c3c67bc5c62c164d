import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { STEP_GAMES, stepAfter } from "../../src/db/scores/steps.ts";
import { ENGINES, emptyDatabase, query, withDatabase } from "../support/databases.ts";
import { scoreLog } from "../support/long-log.ts";

/** The most rows that any node of the plan looked at. */
function rowsSeen(node) {
  const own = (node["Actual Rows"] + (node["Rows Removed by Filter"] ?? 0)) * node["Actual Loops"];
  return Math.max(own, ...(node.Plans ?? []).map(rowsSeen));
}

test.each(ENGINES)("on %s, a step reads only its own games, though the statistics predate the log", async (engine) => {
  await withDatabase(await emptyDatabase(engine), async (database) => {
    const unwatched = "alter table games set (autovacuum_enabled = off)";
    for (const statement of [unwatched, ...scoreLog("1", 500), "analyze", ...scoreLog("2", 2000)]) {
      await query(database, statement);
    }
    const step = await stepAfter(database.db, "2", 0);
    const result = await database.db.execute(
      sql`explain (analyze, format json) select * from games where ${step.games}`,
    );
    const [{ Plan }] = (result.rows ?? result)[0]["QUERY PLAN"];
    expect([Plan["Actual Rows"], rowsSeen(Plan)]).toEqual([STEP_GAMES, STEP_GAMES]);
  });
});
