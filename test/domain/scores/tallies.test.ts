import { expect, test } from "vitest";
import { HeadToHeadTally } from "../../../src/domain/scores/head-to-head.ts";
import { PlayerTally } from "../../../src/domain/scores/player-stats.ts";

const [ANA, SAM, TOM] = [1, 2, 3];

function game({ playerIds, scores, winners, lowestWins = false }) {
  return {
    title: { key: "golf", name: "Golf", lowestWins },
    playerIds,
    winners,
    cooperativeResult: null,
    seatOf: (id) => playerIds.indexOf(id) + 1,
    scoreAt: (seat) => scores[seat - 1],
    kindAt: () => "finished",
  };
}

function recordOf(tally, ...games) {
  for (const each of games) tally.add(game(each));
  return tally.record;
}

test.each([
  { lowestWins: false, ahead: 0, behind: 1 },
  { lowestWins: true, ahead: 1, behind: 0 },
])("between two who both lost, the game's own rule decides (lowest wins: $lowestWins)", ({ lowestWins, ...edge }) => {
  const wonByTom = { playerIds: [ANA, SAM, TOM], scores: [10, 14, 12], winners: [3], lowestWins };
  expect(recordOf(new HeadToHeadTally(ANA, SAM), wonByTom)).toEqual({ played: 1, games: 1, averageLead: -4, ...edge });
});

test("two who never sat in one game have no record", () => {
  const withoutSam = { playerIds: [ANA, TOM], scores: [10, 12], winners: [2] };
  expect(recordOf(new HeadToHeadTally(ANA, SAM), withoutSam)).toBeUndefined();
});

test("a loss to an unnamed seat counts, but makes no nemesis", () => {
  const lostTo = (winner) => ({ playerIds: [ANA, winner], scores: [10, 12], winners: [2] });
  expect(recordOf(new PlayerTally(ANA), lostTo(null), lostTo(null), lostTo(SAM))).toMatchObject({
    games: 3,
    wins: 0,
    nemesis: { playerId: SAM, wins: 1 },
  });
});
