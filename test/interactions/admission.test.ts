import { drizzle } from "drizzle-orm/postgres-js";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { post } from "../../src/interactions/replies/reply.ts";
import { Router } from "../../src/interactions/router.ts";
import { yieldToEventLoop } from "../../src/runtime/event-loop.ts";
import { createLog } from "../../src/runtime/log.ts";

const BUSY = "I'm very busy right now, so that one didn't count. Try it again in a moment.";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => vi.useRealTimers());

/** A bot whose `dear` command runs until the test ends it. */
function startBot(execute = async () => {}) {
  const [db, running, results] = [Object.assign(drizzle.mock(), { execute }), [], []];
  const dear = (_, { call }) =>
    new Promise((resolve) => running.push({ ...call, finish: () => resolve(post({ content: "Done" })) }));
  const commands = [
    { name: "dear", run: dear },
    { name: "move", run: () => post({ content: "Moved" }), isMove: true },
  ];
  const router = new Router({
    catalogue: { commands: commands.map((command) => ({ ...command, leavesNoTrace: true })), controls: [] },
    database: { db, jobDb: db, moveDb: db },
    clock: () => new Date(),
    rateLimit: 0,
    log: createLog("silent", process.stderr),
    observe: (_, result) => results.push(result),
  });
  const ask = (name, place, person = place) =>
    new Promise((resolve) => {
      const call = { place, user: { id: person }, input: { kind: "command", name, options: {} } };
      void router.handle(call, { respond: async ({ data }) => resolve(data.content) });
    });
  const started = async () => {
    for (const _ of range(1, 20)) await yieldToEventLoop();
    return running.map(({ place }) => place);
  };
  return { ask, started, running, results };
}

test.each([
  ["person", (number) => [`place ${number}`, "Ana"]],
  ["place", (number) => ["here", `person ${number}`]],
])("one %s runs two calls at once, and another server does not wait behind the rest", async (_, asker) => {
  const { ask, started } = startBot();
  for (const number of range(1, 30)) void ask("dear", ...asker(number));
  void ask("dear", "there");
  expect(await started()).toEqual([asker(1)[0], asker(2)[0], "there"]);
});

test("when every slot is taken, a move goes through, and whoever has asked for least is next", async () => {
  const { ask, started, running } = startBot();
  for (const place of "aabbccddaaaz") void ask("dear", place);
  expect(await ask("move", "a")).toBe("Moved");
  expect((await started()).join("")).toBe("aabbccdd");
  running[0].finish();
  expect((await started()).join("")).toBe("aabbccddz");
});

test("a call that has waited a second is told that the bot is busy, and never runs", async () => {
  const { ask, started, running, results } = startBot();
  const answers = range(1, 3).map(() => ask("dear", "here"));
  await vi.advanceTimersByTimeAsync(1000);
  expect(await answers[2]).toBe(BUSY);
  await started();
  for (const { finish } of running) finish();
  expect([await started(), results]).toEqual([
    ["here", "here"],
    ["busy", "ok", "ok"],
  ]);
});

test.each([
  ["100 calls of one place", 100, () => "here"],
  ["1,000 waiting calls", 1008, (number) => number],
])("beyond %s, the next is refused without waiting", async (_, count, placeOf) => {
  const { ask, started, results } = startBot();
  for (const number of range(1, count)) void ask("dear", placeOf(number));
  expect(await ask("dear", placeOf(0))).toBe(BUSY);
  await started();
  expect(results).toEqual(["busy"]);
});

test("a queue that is full because the database is away is called an outage", async () => {
  const { ask } = startBot(() => Promise.reject(new Error("Away")));
  const answers = range(1, 101).map(() => ask("dear", "here"));
  expect(await answers[100]).toContain("My database isn't answering");
});
