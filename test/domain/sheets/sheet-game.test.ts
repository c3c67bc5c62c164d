import { describe, expect, test } from "vitest";
import { BLANK_SEAT } from "../../../src/domain/log/game.ts";
import { chosenWinnerOf, withWinner } from "../../../src/domain/log/outcome.ts";
import { Match } from "../../../src/domain/lost-cities/match.ts";
import { PointsSheet } from "../../../src/domain/sheets/points-sheet.ts";
import { readyMade } from "../../../src/domain/sheets/ready-made.ts";
import {
  finishNow,
  isUnfinished,
  playOn,
  reseated,
  sheetOf,
  withSheet,
  writeOn,
} from "../../../src/domain/sheets/sheet-game.ts";
import { playOf } from "../../support/games.ts";

const [OPENED, LATER] = ["19", "20"].map((hour) => new Date(`2021-08-31T${hour}:00Z`));
const STAMP = { by: { id: 9 }, now: LATER };

/** `A B&C` is one player and a team. */
const seatsOf = (table) =>
  table
    .split(" ")
    .flatMap((side) =>
      side.split("&").map((id) => ({ ...BLANK_SEAT, player: { id }, team: side.includes("&") ? side : null })),
    );
/** A row is written `1 2 _`. */
const cellsOf = (rows) => rows.map((row) => row.split(" ").map((cell) => cell.replace("_", "")));
const opened = (table, sheet) => ({
  ...playOf([]),
  ...withSheet(seatsOf(table), sheet),
  state: "open",
  playedAt: OPENED,
  enteredAt: OPENED,
  editedAt: null,
});
const write = (game, ...rows) => writeOn(game, sheetOf(game).withCells(cellsOf(rows)), STAMP);
const played = (title, ...rows) => write(opened("A B C", PointsSheet.blank(readyMade(title).setup, 3)), ...rows);
const saidToWin = (game, seat) => ({ ...game, ...withWinner(game.seats, [seat]) });

describe("a game on a sheet", () => {
  const match = opened("A B", Match.open(1));

  test("is open until its end, and filling it in is no edit", () => {
    expect(write(match, "5 _")).toMatchObject({
      state: "open",
      editedAt: null,
      seats: [{ score: 5 }, { score: null }],
    });
    expect(() => sheetOf(playOf([1]))).toThrow("has no score sheet");
  });

  test("counts as entered with its last cell, and as played then unless it was given a date", () => {
    const finished = { state: "logged", enteredAt: LATER, editedAt: null };
    expect(write(match, "5 6")).toMatchObject({ ...finished, playedAt: LATER });
    expect(write({ ...match, writtenAt: "2021-08-31 19:00:00" }, "5 6")).toMatchObject({
      ...finished,
      playedAt: OPENED,
    });
    expect(write(write(match, "5 6"), "5 7")).toMatchObject({ state: "logged", editedAt: LATER });
  });

  test("is unfinished while it is open, and once it is discarded", () => {
    const games = [
      match,
      { ...match, state: "removed" },
      { ...write(match, "5 6"), state: "removed" },
      write(match, "5 6"),
    ];
    expect([...games, { state: "removed", sheet: null }].map(isUnfinished)).toEqual([true, true, false, false, false]);
  });

  test("is finished early with 0 in the rows that were begun, but not with no score at all", () => {
    expect(finishNow(played("Patchwork", "9 _ 3"), STAMP)).toMatchObject({
      state: "logged",
      sheet: { cells: cellsOf(["9 0 3", "_ _ _", "_ _ _"]) },
    });
    expect(() => finishNow(played("Uno", "_ _ _"), STAMP)).toThrow("no scores yet");
  });

  test("goes on past its target once it is played on, and to its target if it was cut short", () => {
    const reopened = (game) => playOn(game, sheetOf(game), STAMP);
    expect(write(reopened(played("Uno", "500 0 0")), "500 0 0", "9 0 0").state).toBe("open");
    expect(write(reopened(finishNow(played("Uno", "5 0 0"), STAMP)), "5 0 0", "495 0 0").state).toBe("logged");
    expect(sheetOf(reopened(played("Skull King", ...Array(10).fill("1 2 3")))).nextRow).toBe(10);
    const nextMonth = { ...STAMP, now: new Date("2021-09-30") };
    expect(finishNow(reopened(played("Uno", "500 0 0")), nextMonth)).toMatchObject({
      state: "logged",
      playedAt: LATER,
    });
  });
});

describe("a tie", () => {
  test.each([
    ["Azul", ["10 8 1", "0 1 3", "0 0 0", "0 0 0"], [2]],
    ["Azul", ["10 10 8", "1 1 2", "0 0 0", "0 0 0"], [3]],
    ["Azul", ["8 8 10", "1 1 0", "0 0 0", "0 0 0"], [1, 2]],
    ["Azul", ["8 8 1", "1 1 0", "0 0 0", "0 0 0"], null],
    ["Sagrada", ["9 8 0", "5 5 5", "1 2 0", "0 0 0"], [2]],
    // It goes by the coins, and not by the points that they make.
    ["7 Wonders", ["0 0 0", "12 14 2", ...Array(5).fill("0 0 0")], [2]],
    // The rule counts tickets, which their points do not tell.
    ["Ticket to Ride", ["10 5 0", "5 10 0", "0 0 0", "0 0 0"], null],
  ])("in %s with %j goes to %j", (title, rows, winners) => {
    expect(chosenWinnerOf(played(title, ...rows))).toEqual(winners);
  });

  test("is not broken by a row that nobody filled in, and an empty cell counts as none", () => {
    expect(chosenWinnerOf(finishNow(played("Azul", "8 8 1"), STAMP))).toBeNull();
    expect(sheetOf(played("Azul", "8 8 1", "_ 1 0")).aheadInTie([0, 1])).toEqual([1]);
  });

  test("that the rows broke is broken afresh after a correction", () => {
    const game = played("Azul", "10 8 1", "0 1 0", "0 0 0", "0 0 0");
    const winnersWith = (...rows) => chosenWinnerOf(write(game, ...rows, "0 0 0", "0 0 0"));
    expect([winnersWith("8 10 1", "1 0 0"), winnersWith("11 8 1", "0 1 0"), winnersWith("8 8 1", "1 1 0")]).toEqual([
      [1],
      null,
      null,
    ]);
  });

  test("that a person broke holds for as long as the same players tie", () => {
    const game = saidToWin(played("Uno", "500 500 0"), 2);
    const games = [
      write(game, "500 500 7"),
      write(game, "501 500 0"),
      write(game, "500 500 500"),
      playOn(game, sheetOf(game), STAMP),
    ];
    expect(games.map(chosenWinnerOf)).toEqual([[2], null, null, null]);
  });

  test("is not what an outright win is, which stays", () => {
    expect(chosenWinnerOf(write(saidToWin(played("Uno", "500 0 0"), 3), "500 500 0"))).toEqual([3]);
  });
});

test.each([
  ["C A B", "3,1,2"],
  ["A B C D", "1,2,3,"],
  ["A C", "1,3"],
  ["A C D", "1,3,2"],
  ["A&B C D", "1,3,"],
  ["D&B C", "2,3"],
])("the cells of A, B and C for the table %s are %s", (table, cells) => {
  expect(reseated(played("Uno", "1 2 3"), seatsOf(table)).stored.cells.join()).toBe(cells);
});

test("a new team keeps the cells of whichever player has some, and a parted one leaves them to its first", () => {
  expect(reseated(played("Uno", "_ 2 3"), seatsOf("A&B C")).stored.cells.join()).toBe("2,3");
  const teams = write(opened("A&B C", PointsSheet.blank({}, 2)), "1 3");
  expect(reseated(teams, seatsOf("A B C")).stored.cells.join()).toBe("1,,3");
});
