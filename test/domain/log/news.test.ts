import { expect, test } from "vitest";
import { impactOf } from "../../../src/domain/log/news.ts";
import { bestOfRows } from "../../../src/domain/log/records.ts";
import { range } from "../../../src/domain/numbers.ts";
import { NAMES, playOf, resultsOf, WON } from "../../support/games.ts";

/** Of the game at this position, by default the last. */
function impact(games, position = -1) {
  const results = resultsOf(games);
  const game = results.at(position);
  return impactOf(
    game,
    results.filter((other) => other !== game),
    NAMES,
  );
}

const times = (count, game) => Array(count).fill(game);
const LEVEL = times(3, playOf([5, 5]));
const ANA_WINS = playOf([WON, null]);
const BEN_WINS = playOf([null, WON]);
/** Each at a title of its own, so that none is a first win. */
const apart = (...games) => games.map((game, index) => ({ ...game, title: 10 + index }));
const withHand = (score) => playOf([{ score, hasHand: true }]);
const NOBODY_WINS = playOf([null, null], { result: "nobody" });

test.each([
  ["a first game", [playOf([9, 1])], []],
  ["a best score after two scored plays", [playOf([5]), playOf([null]), playOf([5]), playOf([9])], []],
  ["one after three", [...times(3, playOf([5])), playOf([9])], [{ record: { score: 9, before: { score: 5 } } }]],
  ["an equal one", times(4, playOf([5])), []],
  ["a high score where lowest wins", [5, 5, 5, 9].map((score) => playOf([score], { title: 2 })), []],
  ["a low one there", [5, 5, 5, 1].map((score) => playOf([score], { title: 2 })), [{ kind: "record" }]],
  ["a hand that beats only totals", [...times(3, playOf([5])), withHand(9)], []],
  ["a robot's best", [...times(3, playOf([5])), playOf([{ player: 99, score: 9 }])], []],
  [
    "an unnamed seat's",
    [...times(3, playOf([5])), playOf([{ player: null, score: 9 }])],
    [{ record: { holders: [] } }],
  ],
  [
    "more than two things",
    [...LEVEL, playOf([9, 7])],
    [{ kind: "record" }, { kind: "personal best", bests: [{ holders: [2], score: 7 }] }],
  ],
  ["a win at the second try", [ANA_WINS, BEN_WINS], []],
  ["one at the third", [ANA_WINS, ANA_WINS, BEN_WINS], [{ kind: "first win", players: [2] }]],
  [
    "a first win together",
    [NOBODY_WINS, NOBODY_WINS, playOf([null, null], { result: "everyone" })],
    [{ players: [1, 2] }],
  ],
  ["a third win in a row", times(3, ANA_WINS), [{ kind: "streak", players: [1], count: 3 }]],
  ["a co-op game during a streak", [...times(3, ANA_WINS), NOBODY_WINS], []],
  ["a draw after it", [...times(4, ANA_WINS), playOf([1, 1])], [{ kind: "streak ended", players: [1], count: 4 }]],
  ["drawing level", apart(ANA_WINS, BEN_WINS), []],
  ["pulling ahead again", apart(ANA_WINS, BEN_WINS, ANA_WINS), []],
  ["overtaking", apart(ANA_WINS, BEN_WINS, BEN_WINS), [{ kind: "leader", players: [2], count: 2 }]],
  ["the tenth game", times(10, NOBODY_WINS), [{ kind: "round number", count: 10 }]],
  [
    "a title's hundredth",
    [...apart(ANA_WINS), ...times(100, NOBODY_WINS)],
    [{ kind: "round number of title", count: 100 }],
  ],
])("the news of %s", (_, games, news) => {
  expect(impact(games).news).toMatchObject(news);
});

test("a late game has no news that a later game bears on, and its ratings are today's", () => {
  const best = playOf([9, 1]);
  const late = impact([...times(3, playOf([5, 1])), best, playOf([1, 20])], 3);
  expect([late.number, late.news, late.ratings]).toEqual([
    4,
    [],
    [
      { playerId: 1, rating: 1021, change: 7 },
      { playerId: 2, rating: 979, change: -7 },
    ],
  ]);
  expect(impact([...times(3, playOf([5, 1])), best, ...apart(BEN_WINS)], 3).news).toMatchObject([{ kind: "record" }]);
});

test("the best of each row is over the rows of the latest sheet, with a team's cell held by all of it", () => {
  const sheet = (names, cells) => ({ setup: { rows: names.map((name) => ({ name })) }, cells });
  const teams = [{ team: "1" }, { team: "1" }, null];
  const games = [
    playOf(teams, {
      sheet: sheet(
        ["Gone", "eggs"],
        [
          ["9", "9"],
          ["7", ""],
        ],
      ),
    }),
    playOf([1, 1], {
      sheet: sheet(
        ["Eggs", "Birds", "Empty"],
        [
          ["7", "1"],
          ["2", "3"],
          ["", ""],
        ],
      ),
    }),
    playOf([1, 1], { sheet: sheet(["Scores"], [["50", "60"]]) }),
  ];
  expect(bestOfRows(resultsOf(games), NAMES)).toMatchObject([
    { name: "Eggs", score: 7, holders: [1, 2] },
    { name: "Birds", score: 3, holders: [2] },
  ]);
});

test("rounds are one row, which goes by the title's rule unless they are of a match", () => {
  const cells = range(1, 3).map((round) => [`${round}`, "2"]);
  const bestIn = (fields) => bestOfRows(resultsOf([playOf([6, 6], { title: 2, ...fields })]), NAMES);
  expect(bestIn({ sheet: { setup: {}, cells } })).toMatchObject([{ name: "One round", score: 1 }]);
  expect(bestIn({ sheet: { colours: 5, cells }, matchRounds: 3 })).toMatchObject([{ name: "One round", score: 3 }]);
});
