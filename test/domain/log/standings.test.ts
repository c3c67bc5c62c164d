import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { countOverTime, Standings } from "../../../src/domain/log/standings.ts";
import { headToHead, nemesisOf, recordOf, scoresOf } from "../../../src/domain/log/stats.ts";
import { range, sum } from "../../../src/domain/numbers.ts";
import { NAMES, playOf, resultsOf, WON } from "../../support/games.ts";

const standings = (games, order = "rating") => new Standings(resultsOf(games), NAMES.roster).table(order);
const column = (table, key) => table.map((row) => `${row.playerId}:${row[key]}`).join(" ");
const NOBODY = { player: null };

describe("a rating", () => {
  test.each([
    ["two wins running", [playOf([2, 1]), playOf([2, 1])], "1:1016 2:984"],
    ["10, 9, 5 and 2", [playOf([10, 9, 5, 2])], "1:1008 2:1003 3:997 4:992"],
    ["the same, where lowest wins", [playOf([10, 9, 5, 2], { lowestWins: true })], "4:1008 3:1003 2:997 1:992"],
    ["places", [playOf([{ place: 3 }, { place: 1 }, { place: 2 }])], "2:1008 3:1000 1:992"],
    ["a winner, and two whom nothing parts", [playOf([null, WON, 4])], "2:1008 1:996 3:996"],
    ["a shared win", [playOf([5, 5, 1])], "1:1004 2:1004 3:992"],
    [
      "two teams",
      [playOf([{ team: "1", ...WON }, { team: "1" }, { team: "2" }, { team: "2" }])],
      "1:1005 2:1005 3:995 4:995",
    ],
    ["a draw of unequals", [...Array(3).fill(playOf([2, 1])), playOf([1, 1])], "1:1022 2:978"],
    ["a newcomer in each unnamed seat", Array(2).fill(playOf([WON, NOBODY])), "1:1016"],
  ])("after %s", (_, games, ratings) => {
    expect(column(standings(games), "rating")).toBe(ratings);
  });

  test("gives as much as it takes, and at most 16 in a game", () => {
    const seat = fc.record({ score: fc.option(fc.nat(3)), team: fc.constantFrom(null, null, "1", "2") });
    fc.assert(
      fc.property(fc.array(fc.array(seat, { minLength: 2, maxLength: 20 }), { maxLength: 5 }), (games) => {
        const changes = standings(games.map((seats) => playOf(seats))).map(({ exactRating }) => exactRating - 1000);
        expect(sum(changes)).toBeCloseTo(0);
        expect(Math.max(...changes.map(Math.abs))).toBeLessThanOrEqual(16 * games.length);
      }),
    );
  });
});

describe("the table", () => {
  const against = (player, hasWon) =>
    playOf([
      { player, score: Number(hasWon) },
      { ...NOBODY, score: 0.5 },
    ]);
  // Player 1 wins 18 of 52, and player 2 wins 13 of 21. Player 3 wins their four, and 4 and 5 only play along.
  const games = [
    ...range(0, 51).map((game) => against(1, game % 3 === 0)),
    ...range(0, 20).map((game) => against(2, (game * 13) % 21 < 13)),
    ...Array(4).fill(against(3, true)),
    against(6, false),
    ...Array(2).fill(playOf([{ player: 4 }, { player: 5 }, { player: 1 }])),
    playOf([{ player: 7, score: 9 }]),
  ];

  test("by wins has those without a competitive game last, and equals share a rank", () => {
    const table = standings(games, "wins");
    expect(column(table, "wins")).toBe("1:18 2:13 3:4 6:0 4:0 5:0");
    expect(column(table, "rank")).toBe("1:1 2:2 3:3 6:4 4:5 5:5");
    expect(table[0]).toMatchObject({ games: 52, played: 54 });
  });

  test("by rating puts 13 of 21 above 18 of 52, and those under five games last", () => {
    expect(standings(games).map(({ playerId }) => playerId)).toEqual([2, 1, 3, 6, 4, 5]);
  });
});

test("wins over time fall in the stretch of time in which they were played", () => {
  expect([[0, 249, 251, 999], []].map((times) => countOverTime(times, 0, 999, 4))).toEqual([
    [2, 3, 3, 4],
    [0, 0, 0, 0],
  ]);
});

describe("a player's stats", () => {
  test("count a loss to an unnamed seat, but make no nemesis of it", () => {
    const lostTo = (player) => playOf([10, { player, score: 12 }]);
    const games = resultsOf([null, null, 3, 2].map(lostTo));
    expect(recordOf(games, 1)).toMatchObject({ games: 4, wins: 0 });
    expect(nemesisOf(games, 1)).toMatchObject([2, { ahead: 0, behind: 1 }]);
    expect([recordOf(games, 3).games, scoresOf(games, 3, "total"), headToHead(games, 2, 3).played]).toEqual([
      1,
      [12],
      0,
    ]);
  });

  test("keep each kind of score apart, and end a streak with a draw", () => {
    const games = [
      playOf([{ score: 5, hasHand: true }, 1]),
      playOf([7, 1], { matchRounds: 3 }),
      playOf([1, 1]),
      playOf([null], { result: "everyone" }),
    ];
    expect(recordOf(resultsOf(games), 1)).toMatchObject({
      wins: 2,
      draws: 1,
      cooperative: 1,
      cooperativeWins: 1,
      streaks: { current: 0, best: 2 },
    });
    expect(["hand", 3, "total"].map((kind) => scoresOf(resultsOf(games), 1, kind))).toEqual([[5], [7], [1]]);
  });
});

describe("a head-to-head", () => {
  const record = (...games) => headToHead(resultsOf(games), 1, 2);

  test.each([
    { lowestWins: false, ahead: 0, behind: 1 },
    { lowestWins: true, ahead: 1, behind: 0 },
  ])("between two who both lost goes by the game's own rule (lowest wins: $lowestWins)", ({ lowestWins, ...edge }) => {
    expect(record(playOf([10, 14, WON], { lowestWins }))).toMatchObject({ played: 1, averageLead: -4, ...edge });
  });

  test("counts games as partners apart", () => {
    const partners = playOf([{ team: "1", ...WON }, { team: "1" }, null], { title: 2 });
    expect(
      record(partners, playOf([null, null, WON]), playOf([null, null]), playOf([1]), playOf([1, 1])),
    ).toMatchObject({
      played: 4,
      tied: 2,
      partners: { games: 1, wins: 1 },
      averageLead: 0,
    });
  });
});
