import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { Roster } from "../../../src/db/scores/roster.ts";
import { STEP_GAMES } from "../../../src/db/scores/steps.ts";
import { formatCount } from "../../../src/domain/text.ts";
import { ENGINES, query } from "../../support/databases.ts";
import { snowflake } from "../../support/discord/loopback.ts";
import { MANAGE_SERVER } from "../../support/discord/member.ts";
import { scoreLog } from "../../support/long-log.ts";
import { add, standings } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

/** More than the embedded engine reads in one step. */
const GAMES = 1200;
/** A step also takes the last 100 games that changed. */
const MOST_IN_A_COMMIT = STEP_GAMES + 100;

describe.each(ENGINES)("a long log, on %s", (engine) => {
  const table = useTable(engine);
  let [everPresent, playerId] = [];
  const here = () => `place_id = '${table.guildId}'`;
  const one = async (statement) => Object.values((await query(table.database, statement))[0])[0];
  const count = (condition) => one(`select count(*)::int from games where ${here()} and ${condition}`);
  const largestCommit = () =>
    one(`select count(*)::int from games where ${here()} group by xmin::text order by 1 desc limit 1`);

  beforeEach(async () => {
    for (const statement of scoreLog(table.guildId, GAMES)) await query(table.database, statement);
    everPresent = table.join("P1", { id: snowflake(), permissions: MANAGE_SERVER });
    playerId = await one(
      `update players set user_id = '${everPresent.id}' where ${here()} and name = 'P1' returning id`,
    );
    table.at(Date.now());
  });

  const makeGuest = () => query(table.database, `update players set user_id = null where id = ${playerId}`);

  /** Runs `instead` for the second step of a change to a player's games. */
  function atSecondStep(instead) {
    const { replacePlayer } = Roster.prototype;
    const spy = vi.spyOn(Roster.prototype, "replacePlayer");
    spy.mockImplementationOnce(replacePlayer).mockImplementationOnce(instead);
    onTestFinished(() => spy.mockRestore());
  }

  test("whose first command is an add saves that game once, and counts as SQL does", async () => {
    expect((await add(everPresent, "me = 1", "P2 = 3")).text).toContain(`${GAMES + 1}. 1 vs 3`);
    const [wins, games] = [await count("1 = any(winners)"), await count("true")];
    expect(games).toBe(GAMES + 1);
    const record = `${formatCount(wins)} wins.* in ${formatCount(games)} games`;
    expect((await standings(everPresent))[0]).toMatch(new RegExp(`^1. P1 · ${record}`));
    expect((await everPresent.run("/scores stats")).text).toMatch(new RegExp(record));
  });

  test("is erased from in short commits, and an erasure that is cut off can be finished", async () => {
    const erase = async () => everPresent.press(await everPresent.run("/privacy delete"), "Delete");
    const named = () => count(`${playerId} = any(player_ids)`);
    atSecondStep(() => Promise.reject(new Error("Cut off")));
    expect((await erase()).text).toContain("can't tell whether that was saved");
    expect([await named(), table.logged.splice(0).length]).toEqual([GAMES - STEP_GAMES, 1]);

    expect((await erase()).text).toContain("your data is erased");
    expect([await named(), await count("true")]).toEqual([0, GAMES]);
    expect(await largestCommit()).toBeLessThanOrEqual(MOST_IN_A_COMMIT);
    expect((await standings(table.ana)).join()).not.toMatch(/P1\b/);
  });

  test("has a guest merged in short commits, also in a game that got them back meanwhile", async () => {
    await makeGuest();
    const { replacePlayer } = Roster.prototype;
    atSecondStep(async function (...step) {
      await replacePlayer.apply(this, step);
      const first = `select min(id) from games where ${here()}`;
      await query({ jobDb: this.db }, `update games set player_ids[1] = ${playerId} where id = (${first})`);
    });
    const question = await table.mod.run("/scores merge", { from: "P1", into: "me" });
    expect((await table.mod.press(question, "Merge")).text).toContain("Merged");
    expect(await count(`${playerId} = any(player_ids)`)).toBe(0);
    expect(await largestCommit()).toBeLessThanOrEqual(MOST_IN_A_COMMIT);
    expect((await standings(table.mod))[0]).toMatch(/^1. Mod · .* in 1,200 games/);
  });

  test("has a title renamed in short commits", async () => {
    await query(table.database, `delete from games where ${here()} and title <> 'Azul'`);
    const games = await count("true");
    expect(games).toBeGreaterThan(MOST_IN_A_COMMIT);
    await table.mod.run("/scores rename", { from: "Azul", to: "Sagrada" });
    expect((await table.mod.run("/scores list", { game: "Sagrada" })).text).toContain(`${games} games`);
    expect(await largestCommit()).toBeLessThanOrEqual(MOST_IN_A_COMMIT);
  });
});
