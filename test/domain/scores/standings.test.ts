import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range, sum } from "../../../src/domain/numbers.ts";
import { mostPlayed } from "../../../src/domain/scores/player-stats.ts";
import { ratingChanges } from "../../../src/domain/scores/rating.ts";
import { StandingsTally, WinsOverTime } from "../../../src/domain/scores/standings.ts";

function tallied(tally, results) {
  for (const [playedAt, playerIds, winners] of results) tally.add({ playedAt, playerIds, winners });
  return tally;
}
const standings = (results, order) => tallied(new StandingsTally(), results).table(order);
const repeat = (count, playerIds, winners) => Array(count).fill([0, playerIds, winners]);
const column = (table, key) => table.map((row) => `${row.playerId}:${row[key]}`).join(" ");

describe("a rating", () => {
  test("is 1016 and 984 after two wins running against the same new player", () => {
    expect(column(standings(repeat(2, [1, 2], [1]), "rating"), "rating")).toBe("1:1016 2:984");
  });

  test("moves a winner against each who did not win, and nobody against their own side", () => {
    expect(ratingChanges([1000, 1000, 1000], [2])).toEqual([-4, 8, -4]);
    const [first, second, third] = ratingChanges([1400, 1000, 1000], [1, 2]);
    expect([first, second, third]).toEqual([8 / 11, 4, -4 - 8 / 11].map((change) => expect.closeTo(change)));
  });

  test("counts a win that all share as a draw", () => {
    expect(ratingChanges([1400, 1000], [1, 2])).toEqual(
      [-1, 1].map((sign) => expect.closeTo(sign * 16 * (10 / 11 - 0.5))),
    );
  });

  test("gives as much as it takes, and at most 16", () => {
    const game = fc
      .array(fc.integer({ min: 500, max: 1500 }), { minLength: 2, maxLength: 20 })
      .chain((ratings) => fc.tuple(fc.constant(ratings), fc.subarray(range(1, ratings.length), { minLength: 1 })));
    fc.assert(
      fc.property(game, ([ratings, winners]) => {
        const changes = ratingChanges(ratings, winners);
        expect(sum(changes)).toBeCloseTo(0);
        expect(Math.max(...changes.map(Math.abs))).toBeLessThanOrEqual(16);
      }),
    );
  });

  test("meets a newcomer in each unnamed seat", () => {
    expect(standings(repeat(2, [1, null], [1]), "rating")).toMatchObject([{ playerId: 1, rating: 1016 }]);
  });
});

describe("the table", () => {
  // Player 1 wins 18 of 52, and player 2 wins 13 of 21. Player 3 wins their four, and 4 and 5 only play along.
  const results = [
    ...range(0, 51).map((game) => [0, [1, null], [game % 3 === 0 ? 1 : 2]]),
    ...range(0, 20).map((game) => [0, [2, null], [(game * 13) % 21 < 13 ? 1 : 2]]),
    ...repeat(4, [3, null], [1]),
    ...repeat(1, [6, null], [2]),
    ...repeat(2, [4, 5, 1], []),
  ];

  test("by wins has those without a competitive game last, and equals share a rank", () => {
    const table = standings(results, "wins");
    expect(column(table, "wins")).toBe("1:18 2:13 3:4 6:0 4:0 5:0");
    expect(column(table, "rank")).toBe("1:1 2:2 3:3 6:4 4:5 5:5");
    expect(table[0]).toMatchObject({ games: 52, played: 54 });
  });

  test("by rating puts 13 of 21 above 18 of 52, and those under five games last", () => {
    expect(standings(results, "rating").map(({ playerId }) => playerId)).toEqual([2, 1, 3, 6, 4, 5]);
  });
});

test("wins over time fall in the stretch of time in which they were played", () => {
  const results = [0, 249, 251, 600, 999].map((at) => [at, [2, 1], [at === 600 ? 1 : 2]]);
  const solo = [1500, [1], [1]];
  const { contests } = tallied(new StandingsTally(), [...results, solo]);
  expect(tallied(new WinsOverTime([1, 3], contests, 4), [...results, solo]).lines).toEqual([
    [2, 3, 3, 4],
    [0, 0, 0, 0],
  ]);
});

test("the most played title comes first, its kinds counted together", () => {
  const totals = [
    ["b", 2],
    ["c", 2],
    ["a", 2],
    ["c", 1],
  ].map(([title, played]) => ({ title, titleKey: title, played }));
  expect(mostPlayed(totals).map(({ title, played }) => `${title}${played}`)).toEqual(["c3", "a2", "b2"]);
});
