import { expect, test } from "vitest";
import { Card } from "../../../src/domain/guess/card.ts";
import { dailyDeal, dailyStreak, earliestOpenDay, mayDealDaily } from "../../../src/domain/guess/daily.ts";
import { Player } from "../../../src/domain/guess/player.ts";

test("each day's card is dealt once, privately, and not over an unfinished game", () => {
  const idle = new Player("Ana");
  const playing = idle.deal(new Card(1, 1), dailyDeal("2021-08-30", new Date(0)));
  expect(playing.game).toMatchObject({ day: "2021-08-30", isPrivate: true });
  expect({
    playedYesterday: mayDealDaily(idle, ["2021-08-30"], "2021-08-31"),
    playedToday: mayDealDaily(idle, ["2021-08-31", "2021-09-01"], "2021-08-31"),
    stillPlaying: mayDealDaily(playing, [], "2021-08-31"),
  }).toEqual({ playedYesterday: true, playedToday: false, stillPlaying: false });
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
