import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { beforeEach, describe, expect, test } from "vitest";
import { sweep } from "../../../src/db/housekeeping.ts";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES, query } from "../../support/databases.ts";
import { add, exportFile, importFile, settledPreview, standings, wholeLog } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

const MIB = 2 ** 20;
const SHEET = "Date,Ana,Sam\n2021-08-30,53,2\n2021-08-31,3,4\n2021-08-31,3,4\n";

describe.each(ENGINES)("importing (%s)", (engine) => {
  const table = useTable(engine);
  const counts = async (data) => /\d+ new game.*/.exec((await settledPreview(table.mod, data)).text)[0];
  beforeEach(() => table.at("2021-12-01T10:00Z"));

  test("nothing is added before Import, and only a manager may press anything", async () => {
    const { ana, mod } = table;
    expect((await settledPreview(ana, SHEET)).text).toContain("Manage Server");
    const shown = await settledPreview(mod, SHEET);
    expect(shown.text).toContain("3 new games · 0 already known · 0 skipped\nNew players: Ana, Sam");
    for (const label of shown.labels) expect((await ana.press(shown, label)).text).toContain("Manage Server");
    await mod.press(shown, "Cancel");
    expect((await mod.press(shown, "Import")).text).toContain("already imported, cancelled");
    expect([await wholeLog(mod), await mod.suggest("/scores list", "player", "sa")]).toEqual([[], []]);
  });

  test("the same file twice adds nothing, a grown file adds its new rows, and equal games both stay", async () => {
    await importFile(table.mod, SHEET);
    expect(await counts(SHEET)).toBe("0 new games · 3 already known · 0 skipped");
    expect(await counts(`${SHEET}2021-08-31,3,4\n2021-09-01,1,1`)).toBe("2 new games · 3 already known · 0 skipped");
  });

  test("a row is known again after a correction, a merge and a change of time zone", async () => {
    const { mod } = table;
    await importFile(mod, SHEET);
    await mod.submit(await mod.run("/scores edit", { number: 1 }), { players: "Ana 35, Sam 2" });
    await mod.press(await mod.run("/scores merge", { from: "Sam", into: String(table.ben) }), "Merge");
    await mod.run("/settings", { timezone: "Asia/Tokyo" });
    await importFile(mod, `${SHEET}2021-09-01,1,9`);
    expect(await standings(mod)).toEqual(["1. Ben · 3 wins in 4 games · 75%", "2. Ana · 1 win in 4 games · 25%"]);
  });

  test("a game that was typed in is known by its time, players and scores", async () => {
    await add(table.ana, "Sam = 4", "me = 3", { date: "2021-08-31" });
    expect(await counts(SHEET)).toBe("2 new games · 1 already known · 0 skipped");
  });

  test("a double click, or two previews of one file, import once", async () => {
    const { mod } = table;
    const [first, second] = [await settledPreview(mod, SHEET), await settledPreview(mod, SHEET)];
    await Promise.all([first, first, second].map((shown) => mod.press(shown, "Import")));
    await table.router.drain();
    expect((await mod.run("/scores list")).listLines).toHaveLength(3);
  });

  test("Undo takes back those not edited since, and the players that only they named", async () => {
    const { mod } = table;
    const imported = await importFile(mod, "Date,Ana,Sam\n2021-08-30,1,\n2021-08-31,,2");
    await mod.submit(await mod.run("/scores edit", { number: 1 }), { players: "Ana 7" });
    expect((await table.ana.press(imported, "Undo")).text).toContain("or a moderator");
    expect((await mod.press(imported, "Undo")).text).toContain("took back 1 game of an import");
    expect((await mod.press(imported, "Undo")).text).toContain("already undone");
    await sweep(table.database.jobDb, new Date("2022-01-01"));
    expect(await wholeLog(mod)).toEqual(["🃏 Lost Cities: Ana 7", "1. 7, winner player(s): 1 (@2021-08-30 12:00)"]);
    expect(await mod.suggest("/scores list", "player", "sa")).toEqual([]);
    expect(await query(table.database, `select from games where place_id = '${table.guildId}'`)).toHaveLength(1);
  });

  test("an Undo between the preview and Import is shown first, and leaves one such game", async () => {
    const { mod } = table;
    const [first, second] = [await add(mod, "Sam = 1"), await add(mod, "Sam = 2")];
    const [file, log] = [await exportFile(mod, "json"), await wholeLog(mod)];
    const [undone] = [await mod.press(first, "Undo"), await mod.press(second, "Undo")];
    const shown = await settledPreview(mod, file);
    await mod.press(undone, "Undo");
    expect(await wholeLog(mod)).toEqual(log.slice(0, 2));
    const again = await mod.press(shown, "Import");
    expect(again.text).toMatch(/Nothing was imported.*1 new game · 1 already known/s);
    await mod.press(again, "Import");
    expect(await wholeLog(mod)).toEqual(log);
  });

  test("a game that was taken back is not brought back once an import has done so", async () => {
    const { mod } = table;
    const added = await add(mod, "Sam = 1");
    const file = await exportFile(mod, "json");
    const undone = await mod.press(added, "Undo");
    await importFile(mod, file);
    expect((await mod.press(undone, "Undo")).text).toContain("already brought that back");
  });

  test("a preview fits whatever the file holds, and lists every skipped row in a file", async () => {
    const names = range(10, 120).map((number) => `${"*".repeat(29)}${number}`);
    const rows = names.flatMap((_, column) => [
      `2021-08-31${",".repeat(column + 1)}1`,
      `2021-08-31${",".repeat(column + 1)}${"_".repeat(99)}`,
    ]);
    const shown = await settledPreview(table.mod, [`Date,${names}`, ...rows].join("\n"), {
      name: `${"_".repeat(200)}.csv`,
    });
    expect(shown.text).toContain("111 new games · 0 already known · 111 skipped");
    expect(String(shown.files[0].data).trim().split("\n")).toHaveLength(111);
    const form = await table.mod.press(shown, "Columns from 101");
    expect(form.inputs.columns.options).toHaveLength(12);
  });

  test.each([
    ["a file that says it is too big", () => "x", "over 10 MiB", { size: 10 * MIB + 1 }],
    ["a file that is bigger than it says", () => Buffer.alloc(10 * MIB + 1, "x"), "over 10 MiB", { size: 1 }],
    ["a gzip bomb", () => Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(MIB)))), "more than 100 MiB"],
    ["a zip file", () => zipSync({ "games.csv": Buffer.from(SHEET) }), "zip archive"],
    ["a picture", () => Buffer.from("89504e470d0a1a0a", "hex"), "a picture"],
    ["text in an encoding that cannot be named", () => iconv.encode(SHEET, "utf-32le"), "save it as CSV UTF-8"],
    ["a cut-off gzip file", () => gzipSync(SHEET).subarray(0, 30), "damaged or cut off"],
    ["cut-off JSON", () => '{"plays": [{"uuid": "a"', "stops in the middle"],
    ["broken JSON", () => '{\n"plays": [1 2]}', "broken on line 2"],
    ["endlessly nested JSON", () => `{"plays":${"[".repeat(MIB / 4)}`, "stops in the middle"],
    ["JSON of millions of brackets", () => gzipSync(`{"plays":${"[0,".repeat(3 * MIB)}`), "more than 5,000,000 values"],
    ["someone else's JSON", () => '{"a": [1]}', "neither a Cardtable export nor"],
    ["an export from a later version", () => '{"format":"cardtable-scores","version":3,"games":[]}', "upgrade"],
    ["an endless row", () => `Date,Ana\n${",".repeat(MIB)}`, "over 1 MiB long"],
    ["endless empty rows", () => `Date,Ana${"\n".repeat(2 * MIB)}1`, "more than 1,048,576 lines"],
    ["an old workbook", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), "Save it as .xlsx or CSV"],
    ["50,001 games", () => `Date,Ana\n${"2021-08-31,1\n".repeat(50_001)}`, "more than 50,000 games"],
    ["a link that leads off Discord", () => SHEET, "not on Discord's servers", { url: "file:///games.csv" }],
  ])("refuses %s, privately and with the reason", async (_, data, reason, file) => {
    expect(await settledPreview(table.mod, data(), file)).toMatchObject({
      isPrivate: true,
      text: expect.stringContaining(reason),
    });
  });
});
