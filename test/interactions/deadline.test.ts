import { drizzle } from "drizzle-orm/postgres-js";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { post } from "../../src/interactions/replies/reply.ts";
import { Router } from "../../src/interactions/router.ts";
import { createLog } from "../../src/runtime/log.ts";

const never = () => new Promise(() => {});

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test.each([
  ["a handler that hangs", never, never, "My database isn't answering"],
  [
    "a job that runs long",
    async () => {},
    () => ({ placeholder: post({ content: "Working…" }), work: never }),
    "Working…",
  ],
  ["a job whose database hangs", never, () => ({ work: never }), "My database isn't answering"],
])("%s gets its first answer with half a second of Discord's three to spare", async (_, execute, run, text) => {
  const db = Object.assign(drizzle.mock(), { execute });
  const router = new Router({
    catalogue: { commands: [{ name: "slow", options: {}, run }], controls: [] },
    database: { db, jobDb: db },
    clock: () => new Date(),
    rateLimit: 0,
    log: createLog("silent", process.stderr),
  });
  const answers = [];
  const call = { user: { id: "1" }, input: { kind: "command", name: "slow", options: {} } };
  void router.handle(call, { respond: async ({ data }) => answers.push(data.content) });
  await vi.advanceTimersByTimeAsync(2500);
  expect(answers).toEqual([expect.stringContaining(text)]);
});
