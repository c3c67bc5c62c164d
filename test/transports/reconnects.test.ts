import { expect, test } from "vitest";
import { pauseAfter } from "../../src/transports/gateway/backoff-strategy.ts";

test("a day of failures stays within Discord's 1,000 logins, and the wait within two minutes", () => {
  let tries = 0;
  for (let ms = 0; ms < 24 * 3600_000; ms += pauseAfter(tries, 0)) tries++;
  expect(tries).toBeLessThan(1000);
  expect(pauseAfter(tries, 1)).toBeLessThan(120_000);
  expect([1, 2, 3].map((failures) => pauseAfter(failures, 0))).toEqual([300, 600, 1200]);
});
