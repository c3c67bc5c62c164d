import { expect, test } from "vitest";
import { Card } from "../../../src/domain/guess/card.ts";
import { dailyDeal, dailyStreak, earliestOpenDay } from "../../../src/domain/guess/daily.ts";
import { Player } from "../../../src/domain/guess/player.ts";

test("a daily card is private, and nothing stands before it, but it stands before an ordinary deal", () => {
  const ORDINARY = { dealtAt: new Date(0), isPrivate: false, day: null };
  const deal = (player, day) => player.deal(new Card(1, 1), day ? dailyDeal(day, new Date(0)) : ORDINARY);
  const daysAfter = (...days) => days.reduce(deal, new Player("Ana")).unfinishedGames.map(({ day }) => day);
  expect(deal(new Player("Ana"), "2021-08-30").game.isPrivate).toBe(true);
  expect(daysAfter(null, "2021-08-30", "2021-08-31")).toEqual(["2021-08-31", "2021-08-30", null]);
  expect(daysAfter(null, "2021-08-30", "2021-08-31", null)).toEqual([null, "2021-08-31", "2021-08-30"]);
  expect(daysAfter("2021-08-30", "2021-08-30", null)).toEqual(["2021-08-30"]);
});

test.each([
  ["runs across a month's end, and stops at a gap", "2021-09-01", 3],
  ["stands while today is still to be played", "2021-09-02", 3],
  ["ends after a whole day without a game", "2021-09-03", 0],
  ["of an earlier day does not count the days after it", "2021-08-31", 2],
])("a streak %s", (_, day, streak) => {
  expect(dailyStreak(["2021-08-28", "2021-08-30", "2021-08-31", "2021-09-01"], day)).toBe(streak);
});

test("a day's card is open until that date has ended twelve hours behind UTC", () => {
  const times = ["2021-09-01T11:59Z", "2021-09-01T12:00Z"];
  expect(times.map((time) => earliestOpenDay(new Date(time)))).toEqual(["2021-08-31", "2021-09-01"]);
});
