import { join } from "node:path";
import type { Config } from "./config.ts";
import { createRouter } from "./create-router.ts";
import type { Database } from "./db/database.ts";
import { sweep } from "./db/housekeeping.ts";
import type { Log } from "./runtime/log.ts";
import { stopSignal } from "./runtime/stop-signal.ts";
import { playInTerminal } from "./transports/console/console.ts";
import { ConsolePlace } from "./transports/console/place.ts";

export async function runConsole(config: Config, database: Database, log: Log): Promise<void> {
  if (!database.isDiskLow()) await sweep(database.jobDb, new Date());
  // Piped input would pass any rate limit that is meant for people.
  const router = createRouter({ ...config, rateLimit: 0 }, database, log);
  const terminal = { input: process.stdin, output: process.stdout, stop: stopSignal() };
  await playInTerminal(router, new ConsolePlace(database.db, config.hostZone), terminal, join(config.dataDir, "files"));
}
