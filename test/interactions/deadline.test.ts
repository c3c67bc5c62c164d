import { setTimeout as sleep } from "node:timers/promises";
import { drizzle } from "drizzle-orm/postgres-js";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Router } from "../../src/interactions/router.ts";
import { DEADLINES_MS } from "../../src/runtime/deadline.ts";
import { createLog } from "../../src/runtime/log.ts";
import { REAL_DEADLINES_MS } from "../support/real-deadlines.ts";

const never = () => new Promise(() => {});

beforeEach(() => {
  Object.assign(DEADLINES_MS, REAL_DEADLINES_MS);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
});
afterEach(() => vi.useRealTimers());

test.each([
  ["a handler that hangs", never, never, "My database isn't answering"],
  ["a handler that is slow while the database answers", async () => {}, never, "Working on it…"],
])("%s gets its first answer with half a second of Discord's three to spare", async (_, execute, run, text) => {
  const db = Object.assign(drizzle.mock(), { execute });
  const router = new Router({
    catalogue: { commands: [{ name: "slow", options: {}, run }], controls: [] },
    database: { db, jobDb: db, moveDb: db },
    clock: () => new Date(),
    rateLimit: 0,
    log: createLog("silent", process.stderr),
  });
  const answers = [];
  const call = {
    place: "1",
    mentioned: [],
    user: { id: "1", name: "Ana" },
    input: { kind: "command", name: "slow", options: {} },
  };
  void router.handle(call, { respond: async ({ data }) => answers.push(data.content) });
  // A real pause after each step lets the call start, and the process rest as it would while it waits.
  for (const ms of [0, 1900, 600]) await Promise.all([vi.advanceTimersByTimeAsync(ms), sleep(50)]);
  expect(answers).toEqual([expect.stringContaining(text)]);
});
