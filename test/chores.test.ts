import { setImmediate } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { startChores } from "../src/chores.ts";
import { parseConfig } from "../src/config.ts";
import { RecapPoster } from "../src/transports/recaps/recap-poster.ts";
import { silentLog } from "./support/databases.ts";
import { useRecaps } from "./support/recaps.ts";
import { useTable } from "./support/table.ts";

describe("a running bot", () => {
  const table = useTable("embedded");
  const { play } = useRecaps(table);
  let stop;
  let queriedAt;
  let postDue;

  /** Starts the chores on a clock that the test moves, and notes the minute of each of their queries. */
  function start(time) {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"], now: new Date(`2021-${time}Z`) });
    postDue = vi.spyOn(RecapPoster.prototype, "postDue");
    queriedAt = new Set();
    vi.spyOn(table.database.jobDb.session.logger, "logQuery").mockImplementation(() => {
      queriedAt.add(new Date().toISOString().slice(5, 16));
    });
    const config = { ...parseConfig({}, table.discord.settings), hostZone: "UTC" };
    stop = startChores({ config, database: table.database, router: table.router, log: silentLog });
  }

  /** Each of the two chores sets its next timer when it is done. */
  async function choresDone() {
    await Promise.all(postDue.mock.results.map(({ value }) => value));
    do await setImmediate();
    while (vi.getTimerCount() < 2);
  }

  async function runUntil(time) {
    await choresDone();
    while (new Date() < new Date(`2021-${time}Z`)) {
      vi.advanceTimersByTime(30_000);
      await choresDone();
    }
    table.now = new Date();
  }

  afterEach(async () => {
    await stop();
    vi.useRealTimers();
    vi.restoreAllMocks();
  });

  test("that is idle asks its database nothing for six hours", async () => {
    start("08-31T14:00");
    await runUntil("08-31T21:00");
    expect([...queriedAt]).toEqual(["08-31T14:00", "08-31T20:00"]);
  });

  test("wakes for a recap that was switched on meanwhile, and for its second try", async () => {
    await play(table.ana);
    await table.router.drain();
    start("09-01T07:00");
    await runUntil("09-01T08:00");
    await table.mod.run("/settings", { recap: true });
    await table.router.drain();
    table.discord.fault = () => 500;
    await runUntil("09-01T09:00");
    table.discord.fault = () => undefined;
    await runUntil("09-01T12:00");
    expect([table.mod.posts.length, [...queriedAt]]).toEqual([
      1,
      ["09-01T07:00", "09-01T08:00", "09-01T09:00", "09-01T09:01"],
    ]);
  });
});
