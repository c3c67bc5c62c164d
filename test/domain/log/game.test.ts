import { describe, expect, test } from "vitest";
import { changeGame, checkPlay, mayChange, parseNote } from "../../../src/domain/log/game.ts";
import { addUp } from "../../../src/domain/log/score.ts";
import { parseTitle } from "../../../src/domain/log/title.ts";
import { playOf } from "../../support/games.ts";

const [ANA, BEN, CARA] = ["Ana", "Ben", "Cara"].map((name, index) => ({ id: index + 1, name, userId: name }));
const [ENTERED, LATER] = ["19", "20"].map((hour) => new Date(`2021-08-31T${hour}:00Z`));
const stored = (state, fields) => ({
  ...playOf([{ player: ANA }, { player: null }]),
  ...{ state, playedAt: ENTERED, enteredAt: ENTERED, enteredBy: CARA, editedAt: null, editedBy: null, ...fields },
});

describe("a game", () => {
  test.each([
    [[], "1 to 20 players, not 0"],
    [Array(21).fill({ player: null }), "not 21"],
    [[{ player: ANA }, { player: ANA }], "“Ana” sits twice"],
  ])("has 1 to 20 players, each of them once: %#", (seats, reason) => {
    expect(() => checkPlay(playOf(seats))).toThrow(reason);
    expect(() => changeGame(stored("logged"), playOf(seats), BEN, LATER)).toThrow(reason);
  });

  test("is marked as edited by any change, and keeps the rest", () => {
    expect(changeGame(stored("logged", { isAsImported: true }), { note: "Close" }, BEN, LATER)).toEqual(
      stored("logged", { note: "Close", editedAt: LATER, editedBy: BEN, isAsImported: false }),
    );
  });

  test("may be changed by its players, by who entered it and by moderators, and by nobody else", () => {
    const may = ([id, isModerator]) => mayChange(stored("logged"), { user: { id }, isModerator });
    expect([["Ana"], ["Cara"], ["Ben", true], ["Ben", false]].map(may)).toEqual([true, true, true, false]);
  });

  test("has a title of one line and up to 100 characters", () => {
    expect([" Lost\nCities", "🂡".repeat(100)].map(parseTitle)).toEqual(["Lost Cities", "🂡".repeat(100)]);
    expect(() => parseTitle("\u200b")).toThrow("blank");
    expect(() => parseTitle("a".repeat(101))).toThrow("up to 100");
  });

  test("has a note of up to 1,000 characters, which keeps its lines", () => {
    expect([" a\r\nb\0\u202e ", " ", "🂡".repeat(1000)].map(parseNote)).toEqual(["a\nb", null, "🂡".repeat(1000)]);
    expect(() => parseNote("a".repeat(1001))).toThrow("up to 1,000");
  });

  test("has exact scores", () => {
    expect(["0.1 + 0.2", "1.15 + 1.1", "999999999999.99 - 0.01"].map(addUp)).toEqual([0.3, 2.25, 999999999999.98]);
  });
});
