import { expect, test } from "vitest";
import { BLANK_PLAY } from "../../../src/domain/log/game.ts";
import { outcomeOf } from "../../../src/domain/log/outcome.ts";
import { readPlay } from "../../../src/domain/log/typed-play.ts";
import { namesOf } from "../../support/names.ts";

const TEAMS = "Red: me, Ben; Blue: Cara, Dev";

/** Ana types, in a place that knows Ben, Cara Mia and Tie. */
function read(players, winner) {
  const names = namesOf(["Ben", { name: "Cara Mia", aliases: [{ name: "Cara", rivals: [] }] }, "Tie"]);
  const { play } = readPlay({ players, winner }, { ...BLANK_PLAY, seats: [] }, names, new Date());
  const { kind, winners } = outcomeOf(play);
  return kind === "contest" ? winners.map(({ player }) => player.name).join(" & ") : kind;
}

test.each([
  [TEAMS, "Red", "Ana & Ben"],
  [TEAMS, "the blue team won!", "Cara Mia & Dev"],
  ["Team 1: me, Ben; Team 2: Cara, Dev", "Team 2", "Cara Mia & Dev"],
  [TEAMS, "we won", "Ana & Ben"],
  [TEAMS, "We lost.", "Cara Mia & Dev"],
  ["me, Ben", "we won", "won together"],
  ["me & Ben", "we lost", "lost together"],
  ["me, Ben", "the game", "lost together"],
  ["me, Ben", "@everyone", "won together"],
  ["me, Ben", "Everyone won", "won together"],
  ["me, Ben", "no one.", "lost together"],
  ["me", "won", "won together"],
  ["me", "I lost", "lost together"],
  ["me, Ben", "tie", "draw"],
  ["me 5, Ben 4", "tied", "draw"],
  ["me, Ben", "It’s a tie!", "draw"],
  ["me, Ben", "A draw.", "draw"],
  ["me, Tie", "tie", "Tie"],
  ["me, Nobody (guest)", "Nobody:", "Nobody"],
  ["Ben and I", "I won", "Ana"],
  ["me, Ben, Dev", "me and Ben", "Ana & Ben"],
  ["me, Cara", "Mia wins", "Cara Mia"],
  ["me, Tom Smith", "Tom", "Tom Smith"],
  ["me, Ji Won (guest)", "Ji Won", "Ji Won"],
  ["me, Ben", "", "played"],
])("of %s, the winner %s is %s", (players, winner, expected) => {
  expect(read(players, winner)).toBe(expected);
});

test.each([
  ["I won", "", "reads like a result"],
  ["Ben beat Kim 21", "", "reads like a result"],
  ["me, Kim (winner)", "", "reads like a result"],
  ["we lost", "", "`we lost (guest)`"],
  ["everyone", "", "Name each player"],
  ["me, Ben", "I lost", "“I lost” is not among the players"],
  ["me 5, Ben 5, Cara 3", "tie", "Who tied?"],
  ["me, Ben", "both", "write `draw`"],
  ["me, Ben", "Ana 5", "only names"],
  ["Kim & Ben vs Cara & Dev", "we won", "which team won"],
  ["me & Ben vs Cara vs Dev", "we lost", "which team won"],
  ["Tom A, Tom B", "Tom", "could be “Tom A” or “Tom B”"],
])("%s with the winner %s is refused", (players, winner, reason) => {
  expect(() => read(players, winner)).toThrow(reason);
});
