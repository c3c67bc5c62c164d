import { describe, expect, test } from "vitest";
import { ping } from "../../src/db/database.ts";
import { withPlaceLocked } from "../../src/db/places.ts";
import { range } from "../../src/domain/numbers.ts";
import { JobQueue } from "../../src/interactions/jobs/job-queue.ts";
import { post } from "../../src/interactions/replies/reply.ts";
import { HAS_POSTGRES, query } from "../support/databases.ts";
import { until } from "../support/discord/member.ts";
import { add } from "../support/play.ts";
import { useTable } from "../support/table.ts";

describe("the job queue", () => {
  const TYPED = { kind: "command" };
  const PRESSED = { kind: "control", customId: "merge:1:2" };

  /** Starts a job that runs until the test ends it. */
  function start(queue, { input = TYPED, place = "here", person = place, isLarge } = {}) {
    const job = { progress: "Working…" };
    const work = () => new Promise((finish, fail) => Object.assign(job, { finish, fail }));
    job.outcome = queue
      .admit({ place, user: { id: person }, input }, { placeholder: post({ content: job.progress }), isLarge, work })
      .work(undefined, (progress) => Object.assign(job, { progress }))
      .catch(({ message }) => message);
    return job;
  }
  const running = (jobs) => expect.poll(() => jobs.flatMap((job, index) => (job.finish ? index : [])));

  test("runs two large jobs at once, lets twenty wait in order, and refuses the next by its limit", async () => {
    const queue = new JobQueue();
    const jobs = range(1, 23).map((place) => start(queue, { place, isLarge: true }));
    expect(await jobs[22].outcome).toContain("20 imports and exports are already waiting");
    await running(jobs).toEqual([0, 1]);
    expect(jobs[2].progress).toContain("Waiting for other imports");
    await running([start(queue)]).toEqual([0]);

    jobs[0].finish([]);
    jobs[1].fail(new Error("Broken"));
    await running(jobs).toEqual([0, 1, 2, 3]);
    expect(jobs[2].progress).toBe("Working…");
  });

  test.each([
    ["person", (number) => ({ person: "Ana", place: number })],
    ["place", (number) => ({ person: number, place: "here" })],
  ])("one %s that asks for 22 exports runs one, queues three, and leaves room for another", async (_, asker) => {
    const queue = new JobQueue();
    const jobs = range(1, 22).map((number) => start(queue, { ...asker(number), isLarge: true }));
    for (const { outcome } of jobs.slice(4)) expect(await outcome).toContain("busy with 4 imports and exports");
    await running([...jobs, start(queue, { place: "there", isLarge: true })]).toEqual([0, 22]);
    jobs[0].finish([]);
    await running(jobs).toEqual([0, 1]);
  });

  test("a button works again after its job has failed, and in another place meanwhile", async () => {
    const queue = new JobQueue();
    const first = start(queue, { input: PRESSED });
    const others = [start(queue, { input: PRESSED }), start(queue, { input: PRESSED, place: "there" })];
    await running(others).toEqual([1]);
    first.fail(new Error("Broken"));
    expect(await first.outcome).toBe("Broken");
    await running([start(queue, { input: PRESSED })]).toEqual([0]);
  });
});

describe.runIf(HAS_POSTGRES)("a slow job", () => {
  const table = useTable("postgres");

  /** Presses Merge while the place is locked, and runs `meanwhile` once its progress shows. */
  async function slowMerge(meanwhile) {
    const { mod } = table;
    await add(mod, "Sam = 1");
    const question = await mod.run("/scores merge", { from: "Sam", into: "me" });
    const exchange = await withPlaceLocked(table.database.jobDb, table.guildId, async (tx) => {
      await ping(tx);
      const merging = mod.click(question, "Merge");
      await until(merging, () => merging.callback);
      await meanwhile(question);
      return merging;
    });
    return mod.finished(exchange);
  }

  test("pressed again says so privately, and leaves the message to the first press", async () => {
    const merged = await slowMerge(async (question) => {
      expect(await table.mod.press(question, "Merge")).toMatchObject({
        isPrivate: true,
        isUpdate: false,
        text: expect.stringContaining("still working on the last press"),
      });
    });
    expect(merged.text).toContain("Merged:");
  });

  test("cut off by the database does not claim that nothing was saved", async () => {
    const told = await slowMerge(() =>
      query(
        table.database,
        "select pg_cancel_backend(pid) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'",
      ),
    );
    expect([told.exchange.original.content, told.isPrivate, told.text, table.logged.splice(0).length]).toEqual([
      "I couldn't confirm that.",
      true,
      expect.stringContaining("can't tell whether that was saved"),
      1,
    ]);
  });
});
