import fc from "fast-check";
import { keepRefusal, Refusal } from "../src/domain/refusal.ts";
import { FUZZ_TARGETS } from "../test/support/fuzz.ts";
import { round, timed } from "./measure.ts";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 600);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

/** Files are read in this process, without the worker's limits, so that a slow one shows. */
export async function fuzz() {
  const table = {};
  const share = (name) => (name.startsWith("a typed") ? 1 : 5);
  const shares = FUZZ_TARGETS.reduce((total, [name]) => total + share(name), 0);
  for (const [name, inputs, run] of FUZZ_TARGETS) {
    const row = { inputs: 0, refused: 0, "slowest ms": 0, "which starts": "" };
    await fc.assert(
      fc.asyncProperty(inputs, async (input) => {
        const { ms, result } = await timed(() => run(input).catch(keepRefusal));
        row.inputs++;
        if (result instanceof Refusal) row.refused++;
        if (ms > row["slowest ms"])
          Object.assign(row, { "slowest ms": round(ms, 1), "which starts": String([input].flat()[0]).slice(0, 30) });
      }),
      {
        seed: SEED,
        numRuns: Number.MAX_SAFE_INTEGER,
        interruptAfterTimeLimit: (SECONDS * 1000 * share(name)) / shares,
      },
    );
    table[name] = row;
  }
  console.table(table);
}
