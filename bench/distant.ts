import { DistantPostgres } from "../test/support/distant.ts";
import { playAnEvening } from "../test/support/everyday.ts";
import { PGBOUNCER, PgBouncer } from "../test/support/pgbouncer.ts";
import { round, withBot } from "./measure.ts";
import { seeded } from "./seed.ts";

const AWAY_MS = 80;

/** A new group's first evening, on a bot that has just started. */
async function evening(url) {
  const proxy = await DistantPostgres.start(url, AWAY_MS);
  const table = {};
  await withBot({ DATABASE_URL: proxy.url }, ({ join }) =>
    playAnEvening([join("Ana"), join("Ben"), join("Cara")], async (name, run) => {
      const start = performance.now();
      const { result, trips } = await proxy.count(run);
      if (result.isPrivate && name !== "/guess daily") throw new Error(`${name} failed: ${result.text}`);
      table[name] = { trips, ms: round(performance.now() - start) };
      return result;
    }),
  ).finally(() => proxy.stop());
  return table;
}

export async function distant(postgres) {
  const table = await evening((await seeded("postgres", postgres)).DATABASE_URL);
  if (PGBOUNCER) {
    const pooler = await PgBouncer.start(postgres, ["pool_mode = transaction"]);
    const pooled = await evening(pooler.through((await seeded("postgres", postgres)).DATABASE_URL));
    await pooler.stop();
    for (const name in table)
      Object.assign(table[name], { "pooled trips": pooled[name].trips, "pooled ms": pooled[name].ms });
  }
  console.table(table);
}
