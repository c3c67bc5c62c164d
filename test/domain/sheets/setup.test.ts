import { expect, test } from "vitest";
import { PointsSheet } from "../../../src/domain/sheets/points-sheet.ts";
import { formatRow, parseRow, pointsOf } from "../../../src/domain/sheets/row.ts";
import { ONE_ROW, parseSetup } from "../../../src/domain/sheets/setup.ts";

const setupOf = (typed, before = {}) => parseSetup({ rows: "", rounds: "", target: "", ...typed }, before);
const worth = (row, typed) => {
  const sheet = PointsSheet.blank({ rows: [parseRow(row)] }, 1);
  return pointsOf(sheet.rows[0], sheet.readCell(0, typed));
};

test.each([
  ["Cities x2", "Cities x2"],
  ["Cities X 2", "Cities x2"],
  ["Cities×2", "Cities x2"],
  ["Cities (x2)", "Cities x2"],
  ["Cities 2x", "Cities x2"],
  ["Cities ｘ２", "Cities x2"],
  ["Gaps x−2", "Gaps x-2"],
  ["Fish x0,5", "Fish x0.5"],
  ["Coins/3", "Coins /3"],
  ["Level 2 ÷ 3", "Level 2 /3"],
  ["Sets = 0,1, 3", "Sets = 0 1 3"],
])("the row %s counts, as %s", (typed, spelt) => {
  expect([formatRow(parseRow(typed)), Object.keys(parseRow(typed)).length]).toEqual([spelt, 2]);
});

test.each(["Box 2", "Phoenix2", "Age 1/3", "Wood/stone", "4x4"])("%s is only a name", (name) => {
  expect(parseRow(name)).toEqual({ name });
});

test("rows are parted by lines or commas, and a known row is read whole", () => {
  const known = { name: "Wood, or stone x2" };
  const { rows } = setupOf({ rows: "Roads, Fish x0,5;Coins /3,\r\n\r\nWood, or stone x2" }, { rows: [known] });
  expect(rows).toEqual([{ name: "Roads" }, { name: "Fish", times: 0.5 }, { name: "Coins", per: 3 }, known]);
});

test.each([
  [{}, ONE_ROW],
  [{ rounds: "Any" }, {}],
  [{ rounds: " ７ " }, { rounds: 7 }],
  [
    { rounds: "5", target: "150." },
    { rounds: 5, target: 150 },
  ],
])("%j sets up %j", (typed, setup) => {
  expect(setupOf(typed)).toStrictEqual(setup);
});

test.each([
  [{ rows: "Roads", target: "100" }, "rows or rounds, not both"],
  [{ rows: "a,".repeat(41) }, "Rows: A sheet holds up to 40 rows, not 41."],
  [{ rows: "a".repeat(33) }, "up to 32 characters"],
  [{ rows: "/3" }, "has no name"],
  [{ rows: "Coins /0" }, "divides by 0"],
  [{ rows: "Sets = 3" }, "the points for 0, 1, 2"],
  [{ rows: "Bonus = 35 from 63, Ones" }, "needs rows above it"],
  [{ rounds: "201" }, "Rounds: It cannot be “201”. A sheet holds 1 to 200 rounds"],
  [{ rounds: "0", target: "-1" }, /^Rounds: .*\nTarget: It cannot be “-1”/],
])("%j is refused: %s", (typed, reason) => {
  expect(() => setupOf(typed)).toThrow(reason);
});

test.each([
  ["Roads", "5 + 2 x 3", 11],
  ["Roads", "(1 + 2) * 3 - 10", -1],
  ["Roads", "−４", -4],
  ["Roads", "7,5 points.", 7.5],
  ["Roads", "= 12", 12],
  ["Cities x2", "1+2", 6],
  ["Gaps x-2", "0", 0],
  ["Coins /3", "14", 4],
  ["Road = 0 2", "1", 2],
  ["Road = 0 2", "2", 2],
])("in %s, %s is %d", (row, typed, points) => {
  expect(worth(row, typed)).toBe(points);
});

test.each([
  ["Roads", "50 100", "Write `50100` or `50 + 100`"],
  ["Roads", "5 + 1 000", "I can't read “5 + 1 000”"],
  ["Roads", "1,250", "could be thousands or decimals"],
  ["Roads", "five", "I can't read “five”"],
  ["Roads", ".", "I can't read “.”"],
  ["Gaps x-2", "-3", "takes how many"],
  ["Road = 0 2", "7", "Type `1` for yes, which gives 2"],
  ["Sets = 0 1 3", "1.5", "whole number"],
])("in %s, %s is refused: %s", (row, typed, reason) => {
  expect(() => worth(row, typed)).toThrow(reason);
});

test("other rows keep their cells by name, or by position where one is renamed", () => {
  const sheet = new PointsSheet(setupOf({ rows: "A, B, C" }), [["1"], ["2"], ["3"]]);
  const cellsIn = (typed, from = sheet) => from.withSetup(setupOf(typed)).stored.cells.join();
  expect(
    [{ rows: "c, New, Old, A" }, { rows: "A, Bee x2, C" }, { rows: "A, B = 5 from 1" }, { rounds: "3" }].map((typed) =>
      cellsIn(typed),
    ),
  ).toEqual(["3,,,1", "1,2,3", "1,", ""]);
  const rounds = new PointsSheet({}, [["1"], ["2"]]);
  expect([cellsIn({ target: "9" }, rounds), cellsIn({ rows: "A" }, rounds)]).toEqual(["1,2", ""]);
  expect(() => cellsIn({ rows: "A, B, C = 0 5" })).toThrow("“C”: It cannot be “3”");
});

test("a sheet holds 200 rounds, and refuses more with the limit", () => {
  expect(new PointsSheet({}, Array(200).fill(["1"]))).toMatchObject({ totals: [200], nextRow: undefined });
  expect(() => new PointsSheet({}, Array(201).fill(["1"]))).toThrow("up to 200 rounds, not 201");
});
