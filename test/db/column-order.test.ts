import { describe, expect, test } from "vitest";
import { ENGINES, query, withDatabase } from "../support/databases.ts";
import { add, importFile, pressAll, wholeLog } from "../support/play.ts";
import { useTable } from "../support/table.ts";

// A migration appends a column, so a column in the middle of schema.ts can be the last one in its table.
const MOVED_TO_THE_END = {
  guess_players: "discord_name text not null",
  guess_games: "month text not null",
  guess_totals: "games integer not null",
  games: "sheet jsonb",
  seats: "team text",
  players: "name text not null",
};

async function reorderColumns(database) {
  for (const [table, column] of Object.entries(MOVED_TO_THE_END)) {
    await query(database, `alter table ${table} drop column ${column.split(" ")[0]}, add column ${column}`);
  }
}

describe.each(ENGINES)("with columns in another order than the schema's (%s)", (engine) => {
  const table = useTable(engine, { prepare: (settings) => withDatabase(settings, reorderColumns) });

  test("card games are played, and games are added and imported", async () => {
    const { mod } = table;
    table.stack(4, 7);
    expect((await pressAll(mod, await mod.run("/guess start"), ["Spades", "7"])).text).toContain("You won, Mod!");
    expect((await mod.run("/guess leaderboard")).text).toContain("play 9 more games");
    await add(mod, "me 10 30 2");
    await importFile(mod, "Date,Kim\n2021-08-30,1");
    expect(await wholeLog(mod)).toEqual([
      ...["🃏 Lost Cities: Kim 1", "1. 1, winner player(s): 1 (@2021-08-30 12:00)"],
      ...["🃏 Lost Cities: Mod 50", "2. 50, winner player(s): 1 (@2021-08-31 13:37)"],
    ]);
  });
});
