import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { formatCount } from "../../../src/domain/text.ts";
import { ENGINES, query } from "../../support/databases.ts";
import { scoreLog } from "../../support/long-log.ts";
import { add, exportFile, importFile, standings, wholeLog } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

/** More than one statement reads for an export, or writes for a change. */
const GAMES = 2100;

describe.each(ENGINES)("a long log, on %s", (engine) => {
  const table = useTable(engine);

  test("is merged, taken back and erased in every game, in linear time, while the planner believes it short", async () => {
    const { mod, guildId } = table;
    await add(table.newServer(), "me = 1", "Sam = 3");
    await query(table.database, "analyze");
    const rows = range(1, GAMES).map((row) => `2021-08-30,${(row * 7919) % 10_007},${row % 7}`);
    const imported = await importFile(mod, ["Date,Kim,Sam", ...rows].join("\n"));
    const gamesOf = async (player) => (await mod.run("/scores stats", { player })).text;
    const everyGame = `in ${formatCount(GAMES)} games`;

    const merged = await mod.press(await mod.run("/scores merge", { from: "Kim", into: "me" }), "Merge");
    expect(await gamesOf("Mod")).toContain(everyGame);
    const unmerged = await mod.press(merged, "Undo");
    expect(await gamesOf("Kim")).toContain(everyGame);
    const undone = await mod.press(imported, "Undo");
    expect(await wholeLog(mod)).toEqual([]);
    await mod.press(undone, "Undo");
    await mod.press(unmerged, "Undo");

    await mod.press(await mod.run("/privacy delete"), "Delete");
    const left = await query(
      table.database,
      `select count(*)::int as seats, count(player_id)::int as named, count(entered_by)::int as stamped,
         (select count(*)::int from erased_games where place_id = '${guildId}') as barred
       from games join seats on game_id = games.id where place_id = '${guildId}' and state = 'logged'`,
    );
    expect([...left]).toEqual([{ seats: 2 * GAMES, named: GAMES, stamped: 0, barred: GAMES }]);

    await query(table.database, "select pg_stat_force_next_flush()");
    const [{ read }] = await query(
      table.database,
      `select ((select sum(seq_tup_read) from pg_stat_user_tables) + sum(idx_tup_read))::int as read from pg_stat_user_indexes`,
    );
    expect(read / GAMES).toBeGreaterThan(1);
    expect(read / GAMES).toBeLessThan(300);
  });

  test("is counted as SQL counts it, and is exported whole and in order", async () => {
    const { mod } = table;
    for (const statement of scoreLog(table.guildId, GAMES)) await query(table.database, statement);
    table.at(Date.now());
    expect((await add(mod, "me = 1", "Sam = 3")).text).toContain(`as game ${GAMES + 1} `);

    const [{ wins }] = await query(
      table.database,
      `select count(*)::int as wins from games join seats own on own.game_id = games.id and own.position = 1
       where place_id = '${table.guildId}' and own.player_id = (select min(id) from players where place_id = games.place_id)
         and (select case when own.place = 1 then true else own.score = max(score) and own.score > min(score) end
              from seats where game_id = games.id)`,
    );
    const record = `${formatCount(wins)} wins.* in ${formatCount(GAMES)} games`;
    expect((await standings(mod))[0]).toMatch(new RegExp(`^1. P1 · ${record}`));
    expect((await mod.run("/scores stats", { player: "P1" })).text).toMatch(new RegExp(record));

    const { games } = JSON.parse(await exportFile(mod, "json"));
    expect(new Set(games.map(({ id }) => id)).size).toBe(GAMES + 1);
    expect(games.map(({ playedAt }) => playedAt)).toEqual(games.map(({ playedAt }) => playedAt).sort());
  });
});
