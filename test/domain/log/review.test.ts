import { expect, test } from "vitest";
import { nightsOf, reviewOf } from "../../../src/domain/log/review.ts";
import { Calendar } from "../../../src/domain/time/calendar.ts";
import { NAMES, playOf, resultsOf, WON } from "../../support/games.ts";

test.each([
  ["runs past midnight", ["01T20:00", "01T23:50", "02T02:00", "02T19:00"], [3, 1]],
  ["holds together on a clock that is hours off", ["02T03:00", "02T07:00", "03T03:00"], [2, 1]],
  ["takes in a game of that day that has no time", ["01T12:00", "01T22:00"], [2]],
  ["that was all after midnight is not the next evening's", ["02T00:30", "02T20:00"], [1, 1]],
  ["ends after a day of play without a break", ["01T12:00", "01T20:00", "02T04:00", "02T12:00"], [3, 1]],
])("a night %s", (_, times, sizes) => {
  const games = resultsOf(times.map((time) => playOf([1], { playedAt: Date.parse(`2021-08-${time}Z`) })));
  expect(nightsOf(games, Calendar.of("UTC")).map(({ length }) => length)).toEqual(sizes);
});

const review = (...games) => reviewOf(resultsOf(games), [], NAMES);

test("the closest game is one that its scores decided, and among equals the one with the larger scores", () => {
  const others = [playOf([9, 9], { result: "everyone" }), playOf([{ score: 8, ...WON }, 8.5]), playOf([7, null])];
  const teams = playOf([{ team: "1", score: 30 }, { team: "1", score: 30 }, 29]);
  expect(review(...others, playOf([3, 2])).closest).toBeUndefined();
  expect(review(...others, teams, playOf([3, 2]), playOf([50, 1])).closest.scores).toEqual([30, 29]);
  expect(review(teams, playOf([1, 1])).closest.scores).toEqual([1, 1]);
});

test("neither a robot nor an unnamed seat is a champion", () => {
  const lostTo = (player) => playOf([1, { player, score: 2 }]);
  expect(review(lostTo(99), lostTo(null))).toMatchObject({ champions: undefined, titleChampions: [] });
});
