import { beforeEach, describe, expect, test } from "vitest";
import { RecapQueue } from "../../../src/db/guess/recap-queue.ts";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES, withDatabase } from "../../support/databases.ts";
import { RIGHTS } from "../../support/discord/channels.ts";
import { useRecaps } from "../../support/recaps.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("a recap is posted once (%s)", (engine) => {
  const table = useTable(engine);
  const recaps = useRecaps(table);
  const { play, countsAt } = recaps;
  const moveTo = (timezone) => table.mod.run("/settings", { timezone });
  const days = () => table.mod.posts.map(({ text }) => /\d{4}-(\d\d-\d\d)/.exec(text)[1]);

  /** The next `count` requests to a channel meet this fault. The library makes up to four for one post. */
  function failNext(count, fault) {
    let left = count;
    table.discord.fault = (url) => (url.includes("/channels/") && left-- > 0 ? fault : undefined);
  }

  beforeEach(async () => {
    await table.mod.run("/settings", { recap: true });
    await play(table.ana);
  });

  test.runIf(engine === "postgres")("by two replicas, with one request for each place", async () => {
    const owners = [table.mod, ...range(1, 20).map(table.newServer)];
    for (const owner of owners.slice(1)) {
      await owner.run("/settings", { recap: true });
      await play(owner);
    }
    table.at("2021-09-01T09:00Z");
    await withDatabase(table.settings, (second) =>
      Promise.all([recaps.poster().postDue(), recaps.poster(second).postDue()]),
    );
    expect(owners.map(({ posts, channel }) => [posts.length, channel.requests])).toEqual(owners.map(() => [1, 1]));
  });

  test.each([500, 429, "lost"])("at once, after one %s", async (fault) => {
    failNext(1, fault);
    expect(await countsAt("09-01T09:00", "09-01T09:01", "09-01T12:00")).toEqual([1, 1, 1]);
    expect(recaps.warnings).toEqual([]);
  });

  test.each([
    [500, "09:01", [0, 0, 1, 1]],
    [500, "15:00", [0, 0, 1, 1]],
    ["lost", "09:01", [1, 1, 1, 1]],
    ["lost", "15:00", [1, 1, 1, 1]],
  ])("when a whole try ends in %s, and the next is at %s", async (fault, time, counts) => {
    const chat = () => range(1, 120).map(() => table.discord.channels.add(table.mod.channel, {}));
    chat();
    failNext(4, fault);
    const first = await countsAt("09-01T09:00", "09-01T09:00:59");
    chat();
    expect([...first, ...(await countsAt(`09-01T${time}`, "09-01T23:00"))]).toEqual(counts);
    expect(recaps.warnings).toHaveLength(1);
  });

  test("when a late try is lost too, in a channel that has been busy since the first", async () => {
    table.discord.channels.add(table.mod.channel, {});
    failNext(4, 500);
    await countsAt("09-01T09:00");
    table.at("2021-09-01T10:00Z");
    for (const _ of range(1, 60)) table.discord.channels.add(table.mod.channel, {});
    table.discord.fault = (url) => (url.endsWith("/messages") ? "lost" : undefined);
    expect(await countsAt("09-01T12:00", "09-01T15:00")).toEqual([1, 1]);
  });

  test("and is not mistaken for yesterday's", async () => {
    await countsAt("09-01T09:00");
    await play(table.ana);
    failNext(4, 500);
    expect(await countsAt("09-02T09:00", "09-02T15:00")).toEqual([1, 2]);
  });

  test("and not again after a moderator has deleted it", async () => {
    failNext(4, "lost");
    await countsAt("09-01T09:00");
    table.mod.channel.messages[0].isDeleted = true;
    expect(await countsAt("09-01T09:01", "09-01T15:00")).toEqual([1, 1]);
    expect(recaps.warnings).toHaveLength(1);
  });

  test.each([
    [500, "09:01", 1],
    ["lost", "15:00", 1],
    [500, "15:00", 0],
  ])("or never twice, where the history is hidden: %s, then a try at %s", async (fault, time, count) => {
    table.mod.channel.rights &= ~RIGHTS.history;
    failNext(4, fault);
    expect((await countsAt("09-01T09:00", `09-01T${time}`, "09-01T23:00")).slice(1)).toEqual([count, count]);
  });

  test("or given up at midnight, after tries that grow further apart", async () => {
    const times = [];
    table.discord.intercept = ({ url }) => {
      if (!url.includes("/channels/")) return undefined;
      times.push(table.now.toISOString().slice(11, 16));
      return [429, { retry_after: 600 }, { "retry-after": "600" }];
    };
    await countsAt(...range(0, 16).map((minute) => `09-01T09:${String(minute).padStart(2, "0")}`));
    await countsAt("09-01T23:59", "09-02T00:30", "09-02T09:00");
    expect(times).toEqual(["09:00", "09:01", "09:03", "09:07", "09:15", "23:59"]);
    expect((await table.ana.run("/settings")).text).toContain("Recap: on");
  });

  test("late after a downtime, and for that day only", async () => {
    table.at("2021-09-01T08:00Z");
    await play(table.ana);
    expect(await countsAt("09-02T00:30", "09-02T23:59", "09-03T09:00")).toEqual([0, 1, 1]);
    expect(days()).toEqual(["09-01"]);
  });

  test.each([
    ["forward", "Australia/Sydney", "10-02T01:00", ["10-02T21:59", "10-02T22:00", "10-02T23:00"]],
    ["back", "Europe/Berlin", "10-30T12:00", ["10-31T07:59", "10-31T08:00", "10-31T09:00"]],
  ])("at 09:00 on the day that the clocks go %s", async (_, zone, playedAt, times) => {
    await moveTo(zone);
    table.at(`2021-${playedAt}Z`);
    await play(table.ana);
    expect(await countsAt(...times)).toEqual([0, 1, 1]);
  });

  test("when the place moves west, and 09:00 comes again", async () => {
    expect(await countsAt("09-01T09:00")).toEqual([1]);
    await moveTo("America/New_York");
    await play(table.ana);
    expect(await countsAt("09-01T13:00", "09-02T09:00", "09-02T13:00")).toEqual([1, 1, 2]);
    expect(days()).toEqual(["08-31", "09-01"]);
  });

  test("when the place moves east, past 09:00", async () => {
    expect(await countsAt("09-01T08:00")).toEqual([0]);
    await moveTo("Asia/Tokyo");
    expect(await countsAt("09-01T08:01", "09-01T09:00")).toEqual([1, 1]);
  });

  test("when it is switched off, and on again before another 09:00 of that day", async () => {
    await countsAt("09-01T09:00");
    await table.mod.run("/settings", { recap: false });
    await table.mod.run("/settings", { recap: true, timezone: "America/New_York" });
    expect(await countsAt("09-01T13:00")).toEqual([1]);
  });

  test("or not at all, if it is switched off while it waits for its turn", async () => {
    table.at("2021-09-01T09:00Z");
    const queue = new RecapQueue(table.database.jobDb, "UTC");
    const [waiting] = await queue.due(table.now, 1);
    await table.mod.run("/settings", { recap: false });
    expect([waiting.place, await queue.claim(waiting, table.now)]).toEqual([table.guildId, undefined]);
  });

  test("by the next start, if the bot is stopped before its turn", async () => {
    table.at("2021-09-01T09:00Z");
    const stopping = new AbortController();
    const posting = recaps.poster().postDue(stopping.signal);
    stopping.abort();
    await posting;
    expect([table.mod.posts.length, ...(await countsAt("09-01T09:00"))]).toEqual([0, 1]);
  });
});
