import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../src/domain/refusal.ts";
import { FUZZ_TARGETS } from "./support/fuzz.ts";

// `npm run bench -- fuzz` runs the same targets for ten minutes, and shows their slowest inputs.
test.each(FUZZ_TARGETS)("%s: each is read, or refused in words that fit a message", async (_, inputs, run) => {
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      const outcome = await run(input).catch((error) => {
        expect(error).toBeInstanceOf(Refusal);
        return { skipped: [{ reason: error.message.split("\n")[0] }] };
      });
      for (const { reason } of outcome?.skipped ?? []) expect(reason.length).toBeLessThan(900);
    }),
    { numRuns: 40 },
  );
});
