import { describe, expect, test } from "vitest";
import { sweep } from "../../../src/db/housekeeping.ts";
import { ENGINES, query } from "../../support/databases.ts";
import { enterRound, exportFile, importFile, record, removeGame, wholeLog } from "../../support/play.ts";
import { redeliver, useTable } from "../../support/table.ts";

describe.each(ENGINES)("the history (%s)", (engine) => {
  const table = useTable(engine);
  const edit = async (member, fields) => member.submit(await member.run("/scores edit", { number: 1 }), fields);
  const rename = (member, from, to) => member.run("/scores rename", { from, to });
  /** Picks the entry with this number, and gives the answer. */
  async function undoEntry(member, number) {
    const reply = await member.pick(await member.run("/scores history"), `${number}.`);
    return reply.isPrivate ? reply : member.followUp(reply);
  }
  /** The log without who touched it last. */
  const contents = async () =>
    JSON.parse(await exportFile(table.mod, "json")).games.map(({ editedAt, editedBy, ...game }) => game);

  const CHANGES = {
    "Mod added a game.": (mod) => record(mod, "Go", "me, Lou"),
    "Mod added a game, and let the lowest score win Azul from now on.": (mod) =>
      record(mod, "Azul", "me 1, Sam 2", { lowest: true }),
    "Mod edited a game.": (mod) =>
      edit(mod, { game: "Go", players: "Lou & Ana 1st, Sam 2nd", date: "1 May", note: "" }),
    "Mod removed a game.": (mod) => removeGame(mod, 1),
    "Mod renamed the guest Sam to Samuel.": (mod) => rename(mod, "Sam", "Samuel"),
    "Mod renamed the title Azul to Sagrada.": (mod) => rename(mod, "Azul", "Sagrada"),
    "Mod moved 1 game from Asul to Azul.": async (mod) => mod.press(await rename(mod, "Asul", "Azul"), "Join"),
    "Mod gave 1 game of Sammy to Sam.": async (mod) =>
      mod.press(await mod.run("/scores merge", { from: "Sammy", into: "Sam" }), "Merge"),
    "Mod imported 2 games.": (mod) => importFile(mod, "Date,Sam,Lou\n2021-08-01,1,2\n2021-08-02,3,4"),
    "Mod finished a sheet.": async (mod) =>
      enterRound(mod, await mod.run("/scores match", { player2: "Sam", rounds: 1 }), 1, { player1: "1", player2: "2" }),
  };

  test.each(Object.entries(CHANGES))("“%s” is listed, undone, and done again", async (sentence, change) => {
    const { ana, mod } = table;
    await record(ana, "Azul", "me 71, Sam 64", { note: "Close" });
    await record(ana, "Asul", "me 5, Sammy 6");
    const before = await contents();
    const reply = await change(mod);
    const after = await contents();
    expect(after).not.toEqual(before);
    expect((await ana.run("/scores history")).text).toMatch(`History\n1. ${sentence}\n`);

    const undone = await mod.press(reply, "Undo");
    await redeliver(table, undone);
    expect((await mod.press(reply, "Undo")).text).toContain("already undone");
    expect(await contents()).toEqual(before);
    await undoEntry(mod, 1);
    expect(await contents()).toEqual(after);
  });

  test("says who, when and what was there before, newest first and in pages", async () => {
    const { ana, ben } = table;
    expect((await ana.run("/scores history")).text).toContain("has not changed in the last 30 days");
    await record(ana, "Azul", `me 71, ${ben} 64`, { note: "Close" });
    table.at("2021-09-01T08:00Z");
    await edit(ben, { players: "Ana 17, Ben 64", note: "Not close" });
    expect((await ana.run("/scores history")).text.split("\n")).toEqual([
      ...["History", "1. Ben edited a game.", "🏆 Azul: Ben 64 · Ana 17", "Players before: Ana 71, Ben 64"],
      ...["Note before: Close", "2021-09-01 08:00", ""],
      ...["2. Ana added a game.", "🏆 Azul: Ana 71 · Ben 64", "2021-08-31 13:37"],
      "2 changes in 30 days, newest first · page 1 of 1",
    ]);
    for (const note of "abcd") await edit(ana, { note });
    expect((await ana.press(await ana.run("/scores history"), "Next")).text).toMatch(/^History\n6\. Ana added/);
    expect((await ana.run("/scores history", { page: 3 })).text).toContain("Use a page from 1 to 2");
    expect((await table.newServer().run("/scores history")).text).toContain("has not changed");
  });

  test("lets someone who was edited out of a game undo that, but no outsider", async () => {
    const { ana, ben, cara } = table;
    await record(ana, "Azul", `me 1, ${ben} 2`);
    await edit(ana, { players: "Ana 1, Sam 0" });
    expect((await undoEntry(cara, 1)).text).toContain("Only that game's players");
    expect((await undoEntry(ben, 1)).text).toMatch(/^Ben undid an edit.*Ben: 2 🏆/s);

    await removeGame(ana, 1);
    expect((await undoEntry(ben, 1)).text).toContain("Ben brought back a game");
    await rename(ana, "Azul", "Go");
    expect((await undoEntry(ben, 1)).text).toContain("Only the person who made that change, or a moderator");
    expect((await undoEntry(ana, 1)).text).toContain("renamed the title Go to Azul");
  });

  test("refuses an undo only if its games have changed since, and then does none of it", async () => {
    const { ana, mod } = table;
    const first = await record(ana, "Azul", "me 1, Sammy 2");
    await record(ana, "Azul", "me 3, Sammy 4");
    await record(ana, "Go", "me, Sam");
    const merged = await mod.press(await mod.run("/scores merge", { from: "Sammy", into: "Sam" }), "Merge");
    const edited = await edit(ana, { players: "Ana 1, Kim 2" });
    const log = await wholeLog(ana);
    for (const reply of [first, merged]) expect((await mod.press(reply, "Undo")).text).toContain("been changed since");
    expect(await wholeLog(ana)).toEqual(log);

    await rename(mod, "Azul", "Sagrada");
    await rename(mod, "Kim", "Kimberly");
    await mod.run("/settings", { timezone: "Asia/Tokyo" });
    for (const reply of [edited, merged, first]) expect((await mod.press(reply, "Undo")).isPrivate).toBe(false);
    expect((await wholeLog(ana))[0]).toBe("🏆 Sagrada: Sammy 4 · Ana 3");
  });

  test("does not let an undo make two titles of one name", async () => {
    const { ana } = table;
    await record(ana, "Azul", "me");
    const renamed = await rename(ana, "Azul", "Go");
    await record(ana, "Azul", "me");
    expect((await ana.press(renamed, "Undo")).text).toContain("another title called “Azul”");
  });

  test("keeps a change for 30 days, and then lets go of what only it held", async () => {
    const { ana } = table;
    const undone = await ana.press(await record(ana, "Azul", "me, Tpyo"), "Undo");
    const kept = await record(ana, "Azul", "me, Sam");
    const stored = async (name) =>
      (await query(table.database, `select from ${name} where place_id = '${table.guildId}'`)).length;
    const counts = () => Promise.all(["changes", "games", "players"].map(stored));
    table.at("2021-09-30T13:36Z");
    await sweep(table.database.jobDb, table.now);
    expect(await counts()).toEqual([3, 2, 3]);

    table.at("2021-09-30T13:37Z");
    for (const reply of [undone, kept]) expect((await ana.press(reply, "Undo")).text).toContain("keeps 30 days");
    await sweep(table.database.jobDb, table.now);
    expect(await counts()).toEqual([0, 1, 2]);
  });
});
