// The worked examples are the rulebooks', or from trivialloop/scorehub (Wingspan, Yahtzee) and
// joffrey-bion/seven-wonders (wild symbols).
import { expect, test } from "vitest";
import { PointsSheet } from "../../../src/domain/sheets/points-sheet.ts";
import { READY_MADE, readyMade } from "../../../src/domain/sheets/ready-made.ts";
import { pointsOf } from "../../../src/domain/sheets/row.ts";
import { formatSetup, parseSetup } from "../../../src/domain/sheets/setup.ts";
import { matchKey } from "../../../src/domain/text.ts";

/** One player's sheet, with a cell for each row that is asked for. */
function sheetOf(title, ...typed) {
  const blank = PointsSheet.blank(readyMade(title).setup, 1);
  expect(typed).toHaveLength(blank.askedRows.length);
  return blank.withTexts(
    blank.askedRows.map((row, at) => ({ row, side: 0, text: blank.readCell(row, `${typed[at]}`) })),
  );
}
const rowOf = (title, name) => readyMade(title).setup.rows.find((row) => row.name === name);

test.each([
  ["Wingspan", [40, 10, 9, 8, 5, 3], 75],
  ["7 Wonders", [6, 14, 10, 13, 4, 0, "3 2 1"], 58],
  ["Terraforming Mars", [38, 5, 1, 3, 5, 8], 64],
  ["Cascadia", [11, 14, 12, 11, 11, 30, 7, 2], 98],
  ["Everdell", [22, 14, 10, 4, 12], 62],
  ["Patchwork", [14, 1, 5], 11],
  ["Qwixx", [6, 0, 0, 0, 0], 21],
  ["Yahtzee", [3, 6, 9, 12, 15, 18, 15, 20, 25, 30, 40, 50, 20, 0], 298],
  // These are worked out from the rules.
  ["Yahtzee", [2, 6, 9, 12, 15, 18, 0, 0, 1, 0, 0, 1, 5, 2], 62 + 25 + 50 + 5 + 200],
  ["7 Wonders", [-3, 2, 0, 0, 0, 0, 0], -3],
  ["7 Wonders Duel", [12, 5, 3, 0, 9, 7, 11, 2], 41],
  ["Ticket to Ride", [80, 31, 9, 1], 112],
  ["Catan", [2, 3, 1, 0, 1], 11],
  ["Azul", [50, 2, 1, 1], 71],
  ["Qwixx", [12, 1, 2, 3, 2], 78 + 1 + 3 + 6 - 10],
  ["Sagrada", [30, 18, 2, 3], 47],
  ["Agricola", [0, 0, 0, 0, 0, 0, 0, 13, 0, 0, 0, 2, 0, 0, 0], -14],
  ["Agricola", [5, 4, 8, 4, 8, 7, 6, 0, 2, 1, 3, 5, 1, 4, 2], 28 + 2 + 1 + 6 + 15 - 3 + 6],
])("%s with %j is %d", (title, typed, total) => {
  expect(sheetOf(title, ...typed)).toMatchObject({ totals: [total], isOver: true });
});

test.each([
  ["3 2 1", 21],
  ["3 2 2", 31],
  ["0 0 0 2", 4],
  ["0 0 0 3", 10],
  ["0 0 2 2", 16],
  ["0 1 1 1", 10],
  ["2, 1", 5],
  ["21", 21],
  ["= 4", 4],
])("science of %s is %d", (cell, points) => {
  expect(pointsOf(rowOf("7 Wonders", "Science"), cell)).toBe(points);
});

test.each(["4", "321", "3+2+1", "1 1 1 1 1", "21 0 0"])("science of %s is asked for again", (cell) => {
  expect(() => pointsOf(rowOf("7 Wonders", "Science"), cell)).toThrow("Count each symbol");
});

test.each([
  ["Fields", [2, 3, 4, 5]],
  ["Pastures", [1, 2, 3, 4]],
  ["Vegetables", [1, 2, 3, 4]],
  ["Grain", [1, 4, 6, 8]],
  ["Sheep", [1, 4, 6, 8]],
  ["Boar", [1, 3, 5, 7]],
  ["Cattle", [1, 2, 4, 6]],
])("Agricola's %s give their points from %j on, and -1 below", (name, needed) => {
  for (let count = 0; count < 25; count++) {
    expect(pointsOf(rowOf("Agricola", name), `${count}`)).toBe(needed.filter((least) => count >= least).length || -1);
  }
});

test("n crosses in Qwixx give n(n + 1) / 2", () => {
  for (const colour of ["Red", "Yellow", "Green", "Blue"]) {
    for (let n = 0; n <= 12; n++) expect(pointsOf(rowOf("Qwixx", colour), `${n}`)).toBe((n * (n + 1)) / 2);
  }
});

test.each([
  ["Hearts", true, 100, true],
  ["Skyjo", true, 100, true],
  ["Take 5", true, 66, true],
  ["Uno", false, 500, true],
  ["Flip 7", false, 200, true],
  ["Rummy 500", false, 500, true],
  ["Spades", false, 500, true],
  ["Gin Rummy", false, 100, false],
  ["Farkle", false, 10_000, false],
])("%s: lowest wins is %s, and at %d it ends: %s", (title, lowestWins, target, ends) => {
  const after = (...round) => new PointsSheet(readyMade(title).setup, [["1", "-5"], round]);
  expect([readyMade(title).lowestWins, after(`${target - 2}`, "0").isAtItsEnd]).toEqual([lowestWins, false]);
  expect(after(`${target - 1}`, "").isAtItsEnd).toBe(false);
  expect(after(`${target - 1}`, "0")).toMatchObject({ isAtItsEnd: true, isOver: ends });
});

test("Skull King ends with round 10, and Scrabble never by itself", () => {
  const isOver = (title, rounds) => new PointsSheet(readyMade(title).setup, Array(rounds).fill(["-10", "900"])).isOver;
  expect([isOver("Skull King", 9), isOver("Skull King", 10), isOver("Scrabble", 200)]).toEqual([false, true, false]);
});

test("every entry has names of its own, rows for its ties, and comes back unchanged from Set up", () => {
  const keys = READY_MADE.flatMap(({ names }) => names.map(matchKey));
  expect(new Set(keys).size).toBe(keys.length);
  for (const { setup } of READY_MADE) {
    expect(setup.rows?.map(({ name }) => name) ?? []).toEqual(expect.arrayContaining(setup.tie?.rows ?? []));
    expect(parseSetup(formatSetup(setup), { tie: setup.tie, goesOn: setup.goesOn })).toStrictEqual(setup);
  }
});
