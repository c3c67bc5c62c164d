import { join } from "node:path";
import type { Config } from "./config.ts";
import { createRouter } from "./create-router.ts";
import type { Database } from "./db/database.ts";
import { sweep } from "./db/housekeeping.ts";
import { Fatal } from "./runtime/fatal.ts";
import type { Log } from "./runtime/log.ts";
import { stopSignal } from "./runtime/stop-signal.ts";
import { playInTerminal } from "./transports/console/console.ts";
import { ConsolePlace } from "./transports/console/place.ts";

/** Gives the error to end with, if piped input left a question unanswered. What it did before that is saved. */
export async function runConsole(config: Config, database: Database, log: Log): Promise<Fatal | undefined> {
  if (!database.isDiskLow()) await sweep(database.jobDb, new Date());
  // Piped input would pass any rate limit that is meant for people.
  const router = createRouter({ ...config, rateLimit: 0 }, database, log);
  const terminal = { input: process.stdin, output: process.stdout, stop: stopSignal() };
  const place = new ConsolePlace(database.db, config.hostZone);
  const { hasUnanswered } = await playInTerminal(router, place, terminal, join(config.dataDir, "files"));
  if (!hasUnanswered || process.stdin.isTTY) return undefined;
  return new Fatal(
    "The input left a question unanswered, so that command did nothing. Put the answer on the next line.",
  );
}
