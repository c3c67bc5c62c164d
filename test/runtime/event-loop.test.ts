import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { yieldToEventLoop } from "../../src/runtime/event-loop.ts";

test.each([1, 5])("beside %i long tasks, work of four turns waits for one step at most", async (tasks) => {
  let steps = 0;
  const longTask = async () => {
    for (const _ of range(1, 20)) {
      await yieldToEventLoop();
      steps++;
    }
  };
  const working = Promise.all(range(1, tasks).map(longTask));
  const waitedFor = [];
  for (const _ of range(1, 10)) {
    const before = steps;
    for (const _ of range(1, 4)) await setImmediate();
    waitedFor.push(steps - before);
  }
  await working;
  expect(Math.max(...waitedFor)).toBe(1);
});
