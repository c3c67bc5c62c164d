import { describe, expect, test } from "vitest";
import { ENGINES } from "../../support/databases.ts";
import { exportFile, importFile, preview } from "../../support/play.ts";
import { fillRows, openSheet, setUp } from "../../support/sheets.ts";
import { useTable } from "../../support/table.ts";

/** A play of Ida and Tom. A row is its label, their cells, and any other fields. */
function bgPlay(uuid, scores, groups, key = "groups") {
  const toRow = ([label, ida, tom, more]) => ({ label, scores: { AA: ida, bb: tom }, ...more });
  const metaData = ["aa", "BB"].map((scoreUuid) => JSON.stringify({ scoreUuid }));
  return {
    uuid,
    gameRefId: 7,
    playDate: `2021-03-1${uuid} 12:00:00`,
    playerScores: scores.map((score, at) => ({ playerRefId: at + 1, score, metaData: metaData[at] })),
    scoresheet:
      groups && JSON.stringify({ [key]: groups.map((rows, at) => ({ repetition: at + 1, rows: rows.map(toRow) })) }),
  };
}
const bgFile = (name, ...plays) =>
  JSON.stringify({
    plays,
    games: [{ id: 7, name }],
    players: ["Ida", "Tom"].map((each, at) => ({ id: at + 1, name: each })),
  });

const ROWS = [
  ["Cities x2", "10+2", "7"],
  ["Fields", "", undefined],
  ["Debts", "3", "", { negative: true }],
  ["Road", undefined, "2", { type: "radio" }],
  ["Coins left", "9", "9", { type: "ignoredForTotal" }],
  ["Sudden win", "1", "", { type: "radioOverall" }],
  ["Boats", "", ""],
];

describe.each(ENGINES)("sheets in files (%s)", (engine) => {
  const table = useTable(engine);
  const shown = async (member, number) => (await member.run("/scores show", { number })).text;
  const rowsOf = async (member, title) => (await member.press(await openSheet(member, title, "Zoe"), "Set up")).values;

  test("the JSON export has each game's sheet and each title's, and gives the same in another place", async () => {
    const { ana, ben, mod } = table;
    await fillRows(ana, await setUp(ana, await openSheet(ana, "Meadow", ben), { rows: "Roads, Sets = 0 1 3" }), [
      ["5 + 2", 6],
      [1, 2],
    ]);
    await fillRows(ana, await openSheet(ana, "Azul", ben), [
      [50, 48],
      [1, 2],
      [0, 0],
      [0, 0],
    ]);
    await fillRows(ana, await ana.run("/scores add", { game: "Spades", player1: "me & Ben vs Sam" }), [[500, -40]]);
    const exported = await exportFile(ana, "json");
    const { sheets, games } = JSON.parse(exported);
    expect([sheets, games[2].sheet]).toEqual([
      [{ game: "Meadow", rows: [{ name: "Roads" }, { name: "Sets", table: [0, 1, 3] }] }],
      { target: 500, cells: [["500", "-40"]] },
    ]);

    const owner = table.newServer();
    await importFile(owner, exported);
    expect(JSON.parse(await exportFile(owner, "json"))).toEqual(JSON.parse(exported));
    for (const file of [exported, await exportFile(ana, "csv")])
      expect((await preview(mod, file)).text).toContain("3 already known");
    const parted = String(await exportFile(ana, "csv")).replace(",-40,", ",-41,");
    expect((await preview(mod, parted)).text).toContain("Its scores come from its sheet");
  });

  test.each([
    [{ cells: [["5", "7"]] }, "Player 2's score is 6, but its sheet makes 7"],
    [{ cells: [["5"]] }, "a cell for each player or team"],
    [{ cells: [["5", "6"], ["0"]] }, "all of one length"],
    [{ cells: [["5", "six"]] }, "I can't read “six”"],
    [{ cells: Array(201).fill(["0", "0"]) }, "up to 200 rounds"],
    [{ rows: Array(41).fill({ name: "a" }), cells: [["5", "6"]] }, "up to 40 rows"],
  ])("an export's sheet that is wrong is skipped with the cause: %#", async (sheet, reason) => {
    const at = "2021-08-30T12:00:00Z";
    const games = [{ id: "a", game: "Go", playedAt: at, enteredAt: at, seats: [{ score: 5 }, { score: 6 }], sheet }];
    expect(
      (await preview(table.mod, JSON.stringify({ format: "cardtable-scores", version: 2, games }))).text,
    ).toContain(reason);
  });

  test("BG Stats' sheet comes with its play, and gives a title the rows that its plays use", async () => {
    const { mod } = table;
    const older = bgPlay(
      "1",
      ["4", "-1"],
      [
        [
          ["Fields", "4", ""],
          ["Debts", "", "1", { negative: true }],
        ],
      ],
      "rounds",
    );
    await importFile(mod, bgFile("Meadow", bgPlay("2", ["9", "9"], [ROWS]), older));
    expect(await shown(mod, 2)).toContain("Cities x2, Debts, Road\n▫️ Ida 9: 12, -3, 0\n▫️ Tom 9: 7, 0, 2");
    const sheet = await openSheet(mod, "Meadow", "Zoe");
    expect(sheet.text).toContain("Rows: Cities x2, Fields, Debts, Road\n");
    // The app does not multiply, whatever a row is called.
    const kept = await setUp(mod, sheet, { rows: "Cities x2\nDebts x-1" });
    expect(
      (
        await fillRows(mod, kept, [
          [5, 1],
          [1, 0],
        ])
      ).text,
    ).toContain("Mod 4 · Zoe 1");
  });

  test("numbered rows are rounds, a ready-made title keeps its sheet, and a sheet that does not add up is left out", async () => {
    const { mod } = table;
    const rounds = bgPlay(
      "1",
      ["12", "3"],
      [
        [
          ["{row}.", "5", "1"],
          ["{row}.", "7", "2"],
          ["{row}.", "", ""],
        ],
      ],
    );
    const repeats = bgPlay(
      "2",
      ["3", "7"],
      [
        [
          ["Bid", "1", "3"],
          ["Tricks", "0", "0"],
        ],
        [
          ["Bid", "2", "4"],
          ["Tricks", "", ""],
        ],
      ],
    );
    const file = bgFile(
      "Azul",
      rounds,
      repeats,
      bgPlay("3", ["50", "9"], [ROWS]),
      bgPlay("4", ["1", "2"], [[["Boats", "", ""]]]),
    );
    expect((await preview(mod, file)).text).toContain("Its score sheet is left out. It does not add up");
    await importFile(mod, file);
    expect(await Promise.all([1, 2, 3, 4].map((number) => shown(mod, number)))).toEqual(
      ["each round\n▫️ Ida 12: 5, 7", "Bid 1, Tricks 1, Bid 2\n▫️ Tom 7: 3, 0, 4", "Ida: 50", "Tom: 2"].map((text) =>
        expect.stringContaining(text),
      ),
    );
    expect((await rowsOf(mod, "Azul")).rows).toContain("Full rows x2");
    await importFile(mod, bgFile("Rummy", { ...rounds, uuid: "other" }));
    expect(await rowsOf(mod, "Rummy")).toMatchObject({ rows: "", rounds: "any" });
  });

  test("a play that came without its sheet gets it from the next import, and Undo takes the title's rows back too", async () => {
    const { mod } = table;
    await importFile(mod, bgFile("Meadow", bgPlay("1", ["9", "9"])));
    const again = await importFile(mod, bgFile("Meadow", bgPlay("1", ["9", "9"], [ROWS])));
    expect([await shown(mod, 1), (await rowsOf(mod, "Meadow")).rows]).toEqual([
      expect.stringContaining("Ida 9: 12, -3, 0"),
      "Cities x2\nDebts x-1\nRoad",
    ]);
    expect((await mod.press(again, "Undo")).text).toContain("Mod changed 1 game back.");
    expect((await rowsOf(mod, "Meadow")).rows).toBe("");
  });
});
