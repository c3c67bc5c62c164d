import { expect, test } from "vitest";
import { withSaidWinner } from "../../../src/domain/scores/game-changes.ts";
import { FinishedScore } from "../../../src/domain/scores/player-score.ts";

test.each([
  ["Azul", [5, 3], [1], null],
  ["Azul", [5, 5], [2], [2]],
  ["Azul", [5, null], [1], [1]],
  ["Azul", [5, 3], "nobody", "nobody"],
  ["Lost Cities", [5, 3], [2], null],
  ["Lost Cities", [5, 3], "nobody", null],
  ["Lost Cities", [null, null], [2], [2]],
])("in %s with the scores %j, another program's winner %j is stored as %j", (title, scores, said, stored) => {
  const seats = scores.map((score) => ({ player: null, result: score && new FinishedScore(score) }));
  expect(withSaidWinner({ title, seats, lowestWins: false, chosenWinner: null }, said).chosenWinner).toEqual(stored);
});
