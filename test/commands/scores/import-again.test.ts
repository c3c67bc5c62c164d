import { beforeEach, describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import {
  add,
  enterRound,
  exportFile,
  headlinesOf,
  importFile,
  preview,
  record,
  removeGame,
  standings,
} from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

/** Each row is a day of August, and two names with their scores. */
const sheet = (...rows) =>
  [
    "Date,Game,Player 1,Score 1,Player 2,Score 2",
    ...rows.map((row) => `2021-08-${row.replace(" ", ",Go,").replaceAll(" ", ",")}`),
  ].join("\n");
const FIRST = "01 Ida 3 Tom 4";

function bgStats(play = {}, tom = {}) {
  const playerScores = [
    { playerRefId: 1, score: "7", winner: true },
    { playerRefId: 2, score: "5", winner: false },
  ];
  return JSON.stringify({
    games: [{ id: 1, name: "Go" }],
    players: [
      { id: 1, name: "Ida" },
      { id: 2, name: "Tom", ...tom },
    ],
    plays: [{ uuid: "a", gameRefId: 1, playDate: "2021-08-01 20:00:00", playerScores, ...play }],
  });
}

describe.each(ENGINES)("importing again (%s)", (engine) => {
  const table = useTable(engine);
  const headlines = async () => (await headlinesOf(table.mod)).map((line) => line.replace(/^.*?: /, ""));
  const counts = async (data) => /\d+ new game.*/.exec((await preview(table.mod, data)).text)[0];
  const edit = async (number, values) => table.mod.submit(await table.mod.run("/scores edit", { number }), values);
  beforeEach(() => table.at("2021-12-01T10:00Z"));

  test("a changed row corrects its game, which the preview lists and Undo takes back", async () => {
    const { mod } = table;
    await importFile(mod, sheet(FIRST, "02 Ida 5 Tom 6"));
    const changed = sheet(FIRST, "02 Tom 6 Ida 50", "03 Ida 9 Tom 8");
    const shown = await preview(mod, changed);
    expect(shown.text).toMatch(
      /1 new game · 1 corrected · 1 already known.*Corrections\n🏆 Go: Ida 50 · Tom 6.*before: Ida 5, Tom 6/s,
    );
    const imported = await mod.press(shown, "Import");
    expect(await headlines()).toEqual(["Tom 4 · Ida 3", "Ida 50 · Tom 6", "Ida 9 · Tom 8"]);
    expect(await counts(changed)).toBe("0 new games · 3 already known · 0 skipped");
    expect((await mod.run("/scores history")).text).toContain("Mod imported 1 game, and corrected 1 game from a file.");
    expect((await mod.press(imported, "Undo")).text).toContain(
      "took back 1 game of an import, and changed 1 game back",
    );
    expect(await headlines()).toEqual(["Tom 4 · Ida 3", "Tom 6 · Ida 5"]);
  });

  test("corrections can be left out, and are not added as games", async () => {
    const { mod } = table;
    await importFile(mod, sheet(FIRST, "02 Ida 5 Tom 6"));
    const shown = await preview(mod, sheet(FIRST, "02 Ida 50 Tom 6", "03 Ida 9 Tom 8"));
    await mod.press(await mod.press(shown, "Leave out corrections"), "Import");
    expect(await headlines()).toEqual(["Tom 4 · Ida 3", "Tom 6 · Ida 5", "Ida 9 · Tom 8"]);
  });

  test("a file with no known row corrects nothing, and neither does a row beside a typed game", async () => {
    await importFile(table.mod, sheet(FIRST));
    await record(table.mod, "Go", "Ida 5, Tom 6", { date: "2021-08-02" });
    expect(await counts(sheet("01 Ida 8 Tom 9"))).toBe("1 new game · 0 already known · 0 skipped");
    expect(await counts(sheet(FIRST, "02 Ida 8 Tom 9"))).toBe("1 new game · 1 already known · 0 skipped");
  });

  test("a game that was edited, removed or touched by an erasure stays as it is, changed row or not", async () => {
    const { mod, ben } = table;
    await ben.run("/scores list");
    const rows = (score) => [FIRST, `02 Ida ${score} Tom 6`, `03 Ida ${score} Ben 7`, `04 Ida ${score} Tom 8`];
    await importFile(mod, sheet(...rows(5)));
    await edit(2, { note: "Checked" });
    await removeGame(mod, 4);
    await ben.press(await ben.run("/privacy delete"), "Delete");
    for (const score of [5, 50]) {
      expect((await preview(mod, sheet(...rows(score)))).text).toMatch(
        /0 new games · 4 already known.*1 game was removed here, and stays/s,
      );
    }
  });

  test("Undo of corrections passes over a game that was edited since", async () => {
    const { mod } = table;
    await importFile(mod, sheet(FIRST, "02 Ida 5 Tom 6", "03 Ida 5 Tom 7"));
    const imported = await importFile(mod, sheet(FIRST, "02 Ida 50 Tom 6", "03 Ida 60 Tom 7"));
    await edit(2, { players: "Ida 51, Tom 6" });
    expect((await mod.press(imported, "Undo")).text).toContain("changed 1 game back");
    expect((await mod.press(imported, "Undo")).text).toContain("already undone");
    expect(await headlines()).toEqual(["Tom 4 · Ida 3", "Ida 51 · Tom 6", "Tom 7 · Ida 5"]);
  });

  test("without scores, another winner is another game, unless the file shows that the row was changed", async () => {
    const chess = (...rows) =>
      [
        "Date,Game,Player 1,Player 2,Winner",
        ...rows.map((row) => `2021-08-${row.replace(" ", ",Chess,Ida,Tom,")}`),
      ].join("\n");
    await importFile(table.mod, chess("01 Ida", "02 Ida"));
    expect(await counts(chess("02 Tom"))).toBe("1 new game · 0 already known · 0 skipped");
    expect(await counts(chess("01 Ida", "02 Tom"))).toBe("0 new games · 1 corrected · 1 already known · 0 skipped");
  });

  test("a lookalike is left out unless the person says otherwise", async () => {
    const { mod } = table;
    await record(mod, "Go", "Ida 3, Tom 4", { date: "2021-08-01 21:13" });
    const shown = await preview(mod, sheet(FIRST, FIRST));
    expect(shown.text).toMatch(
      /1 new game · 1 already known.*left out.*Row 2: It looks like the game that is logged for 2021-08-01 21:13/s,
    );
    const added = await mod.press(shown, "Add lookalikes");
    expect(added.labels).toContain("Leave out lookalikes");
    expect((await mod.press(added, "Import")).text).toContain("Imported 2 games");
  });

  test("a changed score or winner in Cardtable's own CSV counts", async () => {
    const { mod } = table;
    await record(mod, "Go", "Ida 31, Tom 24", { date: "2021-08-01" });
    await record(mod, "Go", "Ida 10, Tom 10, Uma 2", { date: "2021-08-02", winner: "Ida" });
    const csv = String(await exportFile(mod, "csv"));
    await mod.press(await preview(mod, csv.replace("Tom,24", "Tom,42")), "Import");
    expect((await headlines())[0]).toBe("Tom 42 · Ida 31");

    const changed = String(await exportFile(mod, "csv")).replace(/(Uma,2,,,)Ida/, "$1Tom");
    await mod.press(await mod.press(await preview(mod, changed), "Column “Winner”"), "Import");
    expect(await headlines()).toEqual(["Tom 42 · Ida 31", "Tom 10 beat Ida 10 · Uma 2"]);
    expect((await preview(table.newServer(), changed)).labels.slice(0, 2)).toEqual([
      "The other columns",
      "Column “Winner”",
    ]);
  });

  test("an older export undoes no rename, merge, change of rule or of time zone", async () => {
    const { mod, ben } = table;
    await record(mod, "Asul", "Ida 31, Sam 24");
    await add(mod, "me 10 30 2", "Ida 3");
    const files = [await exportFile(mod, "csv"), await exportFile(mod, "json")];
    await mod.run("/scores rename", { from: "Asul", to: "Azul" });
    await mod.run("/scores rename", { from: "Ida", to: "Ida K" });
    await mod.press(await mod.run("/scores merge", { from: "Sam", into: String(ben) }), "Merge");
    await mod.run("/settings", { timezone: "Asia/Tokyo" });
    await mod.press(await record(mod, "Azul", "Kim 1, Lou 5", { lowest: true }), "Correct them");
    for (const file of files) expect(await counts(file)).toBe("0 new games · 2 already known · 0 skipped");
  });

  test("a match's scores are not corrected away from its rounds", async () => {
    const { mod } = table;
    await enterRound(mod, await mod.run("/scores match", { player2: "Sam", rounds: 1 }), 1, {
      player1: "15",
      player2: "9",
    });
    const csv = String(await exportFile(mod, "csv"));
    expect((await preview(mod, csv.replace("Mod,15", "Mod,16"))).text).toContain("Its scores come from its sheet");
  });

  test("a BG Stats file brings in what the log lacks, and Undo takes it out again", async () => {
    const { mod } = table;
    await importFile(mod, bgStats());
    const imported = await importFile(mod, bgStats({ comments: "Close" }, { metaData: '{"isNpc":1}' }));
    expect((await mod.run("/scores show", { number: 1 })).text).toContain("Close");
    expect(await standings(mod)).toHaveLength(1);
    expect((await mod.press(imported, "Undo")).text).toContain("marked Tom as no robot, and changed 1 game back");
    expect(await standings(mod)).toHaveLength(2);
  });

  test("many corrections are listed in a file, and an erasure takes them out of the history", async () => {
    const { mod, ben } = table;
    await ben.run("/scores list");
    const rows = (more) => range(10, 30).map((day) => `${day} Ida ${day + more} Ben 4`);
    await importFile(mod, sheet(FIRST, ...rows(0)));
    const shown = await preview(mod, sheet(FIRST, ...rows(100)));
    expect(String(shown.files[0].data).match(/Players before/g)).toHaveLength(21);
    const imported = await mod.press(shown, "Import");
    await ben.press(await ben.run("/privacy delete"), "Delete");
    expect((await mod.press(imported, "Undo")).text).toContain("not in this place's history");
  });
});
