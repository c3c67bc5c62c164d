import { describe, expect, test } from "vitest";
import { changeGame, newGame, requireMayChange } from "../../../src/domain/scores/game-changes.ts";
import { AS_LOST_CITIES, isOpenMatch, matchFields, matchOf } from "../../../src/domain/scores/logged-game.ts";
import { Match } from "../../../src/domain/scores/match.ts";
import { FinishedScore, PlayerScore } from "../../../src/domain/scores/player-score.ts";
import { parseTitle } from "../../../src/domain/scores/title.ts";
import { formatResult, winnersOf } from "../../../src/domain/scores/winners.ts";

const [ANA, BEN, CARA] = ["Ana", "Ben", "Cara"].map((name, index) => ({ id: index + 1, name, userId: name }));
const ENTERED = { at: new Date("2021-08-31T19:00Z"), by: CARA };
const LATER = { at: new Date("2021-08-31T20:00Z"), by: BEN };

const play = (...scores) => ({
  ...AS_LOST_CITIES,
  playedAt: ENTERED.at,
  seats: scores.map((score) => ({ player: null, result: score === null ? null : new FinishedScore(score) })),
  sheet: null,
});
const match = (round, playedAt = ENTERED.at) => ({
  playedAt,
  ...matchFields(Match.fromSheet({ colours: 5, rounds: [round] }), [ANA, null]),
});

describe("a logged game", () => {
  test("is won by the highest score, and ties share", () => {
    expect([play(-40, -12), play(40, 40, -12), play(-5)].map(winnersOf)).toEqual([[2], [1, 2], [1]]);
    expect(formatResult(play(40, 40, -12))).toBe("40 vs 40 vs -12, winner player(s): 1, 2");
  });

  test("has 1 to 4 players, each of them once, when it is entered and when it is changed", () => {
    const twice = { ...play(), seats: play(1, 2).seats.map((seat) => ({ ...seat, player: ANA })) };
    for (const enter of [newGame, (changed) => changeGame(newGame(play(1), ENTERED), changed, LATER)]) {
      expect(() => enter(play())).toThrow("1 to 4 players");
      expect(() => enter(play(1, 2, 3, 4, 5))).toThrow("not 5");
      expect(() => enter(twice)).toThrow("“Ana” sits twice");
    }
  });

  test("is marked as edited by any change, and keeps the rest", () => {
    const game = { ...newGame(play(53), ENTERED), uid: "a", id: 7 };
    expect(changeGame(game, play(35), LATER)).toEqual({
      ...play(35),
      uid: "a",
      id: 7,
      entered: ENTERED,
      edited: LATER,
    });
  });

  test("may be changed by its players, by who entered it and by moderators, and by nobody else", () => {
    const game = newGame(match(["1", "2"]), ENTERED);
    const change = (id, isModerator) => () => requireMayChange(game, { user: { id }, isModerator });
    for (const allowed of [change("Ana", false), change("Cara", false), change("Ben", true)])
      expect(allowed).not.toThrow();
    expect(change("Ben", false)).toThrow("or a moderator");
  });

  test("has a sheet only if it is a match", () => {
    expect(matchOf(match(["red 9 10", "2"])).totals.map(({ score }) => score)).toEqual([-1, 2]);
    expect(() => matchOf(play(1))).toThrow(TypeError);
  });
});

describe("a game of another title", () => {
  const azul = (fields, ...scores) => ({ ...play(...scores), title: "Azul", ...fields });

  test("is won by whoever was chosen, or else by the best of the scores that it has", () => {
    const games = [
      azul({ lowestWins: true }, 3, 0, null, 0),
      azul({}, null, -5),
      azul({ chosenWinner: [1] }, 1, 2),
      azul({ chosenWinner: "everyone" }, 1, 2),
      azul({ chosenWinner: "nobody" }, 1, 2),
      azul({}, null, null),
    ];
    expect(games.map(winnersOf)).toEqual([[2, 4], [2], [1], [1, 2], [], []]);
  });

  test.each([
    [azul({}, ...Array(21).fill(1)), "1 to 20 players, not 21"],
    [azul({ chosenWinner: [3] }, 1, 2), "seat 3, which this game does not have"],
    [azul({ seats: [{ player: null, result: new PlayerScore(1, 2, 0) }] }), "Only a game of Lost Cities has hands"],
    [{ ...match(["1", "2"]), title: "Azul" }, "Only a game of Lost Cities has hands"],
  ])("is refused if it breaks a rule: %#", (game, reason) => {
    expect(() => newGame(game, ENTERED)).toThrow(reason);
  });

  test("has a title of one line and up to 100 characters", () => {
    expect([" LOST\ncities", "a\tb", "🂡".repeat(100)].map(parseTitle)).toEqual(["Lost Cities", "a b", "🂡".repeat(100)]);
    expect(() => parseTitle("\u200b")).toThrow("blank");
    expect(() => parseTitle("a".repeat(101))).toThrow("up to 100");
  });
});

describe("a match", () => {
  const opened = newGame(match(["", ""]), ENTERED);

  test("is open until no hand is blank, and filling it in is no edit", () => {
    expect([play(1), match(["0", ""]), match(["0", "0"])].map(isOpenMatch)).toEqual([false, true, false]);
    expect(changeGame(opened, match(["5", ""]), LATER)).toEqual({
      ...match(["5", ""]),
      entered: ENTERED,
      edited: null,
    });
  });

  test("counts as entered with its last hand, and as played then unless it was given a date", () => {
    const finished = { entered: { at: LATER.at, by: CARA }, edited: null };
    expect(changeGame(opened, match(["5", "6"]), LATER)).toMatchObject({ ...finished, playedAt: LATER.at });
    const playedAt = new Date("2021-08-30T12:00Z");
    const dated = newGame(match(["", ""], playedAt), ENTERED);
    expect(changeGame(dated, match(["5", "6"], playedAt), LATER)).toMatchObject({ ...finished, playedAt });
  });

  test("in the log can be corrected, but not made blank", () => {
    const logged = newGame(match(["5", "6"]), ENTERED);
    expect(changeGame(logged, match(["5", "7"]), LATER)).toMatchObject({ playedAt: ENTERED.at, edited: LATER });
    expect(() => changeGame(logged, match(["5", ""]), LATER)).toThrow("a round cannot be blank");
  });
});
