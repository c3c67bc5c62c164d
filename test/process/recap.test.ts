import { describe, expect, test } from "vitest";
import { emptyDatabase, HAS_POSTGRES, withSql } from "../support/databases.ts";
import { playDaily } from "../support/play.ts";
import { preload } from "../support/process.ts";
import { useDiscord } from "../support/running.ts";

describe.runIf(HAS_POSTGRES)("a recap that came due while the bot was down", () => {
  const world = useDiscord();

  test.each([
    ["after", "10:01:30"],
    ["after", "15:00:00"],
    ["before", "15:00:00"],
  ])("is there once, after a kill %s its post and a start of two replicas at %s", async (TEST_DIE, time) => {
    const settings = await emptyDatabase("postgres");
    const at = (now, ...preloads) => {
      const TEST_NOW = `2021-${now}Z`;
      world.discord.channels.clock = () => new Date(TEST_NOW);
      const nodeOptions = ["clock.js", ...preloads].flatMap(preload);
      return [{ ...settings, TEST_NOW, TEST_DIE }, { nodeOptions }];
    };
    const serve = ([given, options], mode) => world.serve({ ...given, PORT: "0" }, mode, options);

    const evening = await serve(at("08-31T20:00"), "gateway");
    const ana = world.join("Ana");
    await ana.run("/settings", { recap: true });
    await playDaily(ana);
    world.discord.channels.add(ana.channel, {});
    await evening.kill("SIGTERM");

    await world.start(...at("09-01T10:00", "die-at-recap.js")).exited;
    expect(ana.posts).toHaveLength(TEST_DIE === "after" ? 1 : 0);

    const replicas = await Promise.all([1, 2].map(() => serve(at(`09-01T${time}`), "http")));
    const unsettled = () =>
      withSql(settings.DATABASE_URL, (sql) => sql`select from daily_cards where recap_retry_at is not null`);
    await expect.poll(unsettled).toHaveLength(0);
    for (const replica of replicas) expect(await replica.kill("SIGTERM")).toBe(0);
    expect([ana.posts.length, ana.channel.requests]).toEqual([1, 2]);
  });
});
