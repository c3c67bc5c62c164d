import fs from "node:fs";
import os from "node:os";
import { withSql } from "../test/support/databases.ts";
import { POSTGRES_BIN, PostgresServer } from "../test/support/postgres-server.ts";
import { Cardtable } from "../test/support/process.ts";
import { scratchFolder } from "../test/support/scratch.ts";
import { distant } from "./distant.ts";
import { fuzz } from "./fuzz.ts";
import { hostile } from "./hostile.ts";
import { importFloor, imports } from "./imports.ts";
import { log } from "./log.ts";
import { footprint } from "./memory.ts";
import { moves } from "./moves.ts";
import { neighbours } from "./neighbours.ts";
import { outages } from "./outages.ts";
import { recaps } from "./recaps.ts";
import { records } from "./records.ts";
import { sheets } from "./sheets.ts";
import { soak } from "./soak.ts";

const BENCHMARKS = {
  moves,
  neighbours,
  recaps,
  distant,
  memory: footprint,
  log,
  sheets,
  records,
  imports,
  "import-floor": importFloor,
  hostile,
  fuzz,
  outages,
  soak,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : ["moves"];
if (!POSTGRES_BIN || names.some((name) => !Object.hasOwn(BENCHMARKS, name))) {
  console.error(
    `Usage: npm run bench -- [${Object.keys(BENCHMARKS).join("] [")}]. It needs Linux, and Postgres's initdb on the PATH.`,
  );
  process.exit(1);
}

process.env.TEST_SCRATCH = scratchFolder();
const postgres = await PostgresServer.start();
try {
  const [server] = await withSql(
    postgres.url,
    (sql) => sql`select current_setting('server_version') as version, current_setting('fsync') as fsync`,
  );
  console.log(
    `${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.version}, Postgres ${server.version}, fsync ${server.fsync}`,
  );
  for (const name of names) {
    console.log(`\n${name}`);
    await BENCHMARKS[name](postgres);
  }
} finally {
  await Cardtable.killAll();
  await postgres.remove();
  fs.rmSync(process.env.TEST_SCRATCH, { recursive: true, force: true });
}
