import { expect, test } from "vitest";
import {
  chosenWinnerOf,
  isCooperative,
  isFullyScored,
  listedWinners,
  numbersOf,
  outcomeOf,
  sidesOf,
  turnsWithRule,
  withWinner,
} from "../../../src/domain/log/outcome.ts";
import { playOf, WON } from "../../support/games.ts";

const [RED, BLUE] = ["1", "2"].map((team) => (fields) => ({ team, ...fields }));

test.each([
  ["the highest score", playOf([-40, -12]), "contest", [2], [2]],
  ["a tie at the top", playOf([40, 40, -12]), "contest", [1, 2], [1, 2]],
  ["the lowest of the scores given", playOf([3, 0, null, 0], { lowestWins: true }), "contest", [2, 4], [2, 4]],
  ["a tie of all", playOf([40, 40]), "draw", [], [1, 2]],
  ["all named", playOf([WON, WON]), "draw", [], [1, 2]],
  ["a draw that was said", playOf([1, 2], { result: "draw" }), "draw", [], [1, 2]],
  ["a name before a place", playOf([WON, { place: 1 }]), "contest", [1], [1]],
  ["a place before a score", playOf([9, { place: 1, score: 2 }]), "contest", [2], [2]],
  ["one of a team named", playOf([RED(), BLUE(), RED(WON)]), "contest", [1, 3], [1, 3]],
  ["team-mates with different scores", playOf([RED({ score: 9 }), RED({ score: 1 }), 5]), "played", [], []],
  ["no scores", playOf([null, null]), "played", [], []],
  ["a lone score", playOf([-5]), "played", [], [1]],
  ["one team's score", playOf([RED({ score: 9 }), RED({ score: 9 })]), "played", [], []],
  ["a lone winner", playOf([WON]), "won together", [1], [1]],
  ["everyone", playOf([1, 2], { result: "everyone" }), "won together", [1, 2], [1, 2]],
  ["nobody", playOf([1, 2], { result: "nobody" }), "lost together", [], []],
])("%s", (_, game, kind, winners, listed) => {
  const outcome = outcomeOf(game);
  expect([outcome.kind, numbersOf(game, outcome.winners), listedWinners(game)]).toEqual([kind, winners, listed]);
  expect(isCooperative(outcome)).toBe(kind.endsWith("together"));
});

test("a side is a team, or a seat that is in none", () => {
  const game = playOf([RED(), 1, BLUE(), RED(), 2]);
  expect(sidesOf(game).map((side) => numbersOf(game, side))).toEqual([[1, 4], [2], [3], [5]]);
  expect([game, playOf([0, 1])].map(isFullyScored)).toEqual([false, true]);
});

test("the other rule turns only a game that its scores decide", () => {
  expect([playOf([1, 2]), playOf([1, 1]), playOf([1, { score: 2, ...WON }])].map(turnsWithRule)).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([[null], ["draw"], [[2]]])("what a person said of the winner, %j, is kept as it was said", (chosen) => {
  expect(chosenWinnerOf(withWinner(playOf([WON, 2]).seats, chosen))).toEqual(chosen);
});

test("a winner has a seat", () => {
  expect(() => withWinner(playOf([1, 2]).seats, [3])).toThrow("seat 3, which this game does not have");
});
