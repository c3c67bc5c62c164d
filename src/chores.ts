import fs from "node:fs";
import { join } from "node:path";
import type { Config } from "./config.ts";
import { writeBackup } from "./db/backup/backup-file.ts";
import type { Database } from "./db/database.ts";
import { sweep } from "./db/housekeeping.ts";
import type { Log } from "./runtime/log.ts";
import { repeat } from "./runtime/repeat.ts";
import { RecapPoster } from "./transports/recaps/recap-poster.ts";

const PAUSE_MS = 10 * 60_000;
const RECAP_PAUSE_MS = 30_000;
const BACKUPS_KEPT = 7;
const DAILY_BACKUP = /^cardtable-\d{4}-\d\d-\d\d\.backup\.gz(\.unfinished)?$/;

/** Starts a running bot's regular work, and returns a function that stops it. */
export function startChores(config: Config, database: Database, log: Log): () => Promise<void> {
  const recaps = new RecapPoster(config, database.jobDb, () => new Date(), log);
  const stops = [
    repeat("sweeping expired data", PAUSE_MS, log, () => sweep(database.jobDb, new Date())),
    repeat("posting recaps", RECAP_PAUSE_MS, log, (stop) => recaps.postDue(stop)),
  ];
  // The bot holds the folder's lock, so nothing else can back it up.
  if (database.engine === "embedded") {
    stops.push(
      repeat("the daily backup", PAUSE_MS, log, () =>
        backUpDaily(database, join(config.dataDir, "backups"), new Date(), log),
      ),
    );
  }
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}

/** Writes today's backup unless it is there, then deletes all but the newest seven. */
export async function backUpDaily(database: Database, folder: string, now: Date, log: Log): Promise<void> {
  const path = join(folder, `cardtable-${now.toISOString().slice(0, 10)}.backup.gz`);
  if (fs.existsSync(path)) return;
  fs.mkdirSync(folder, { recursive: true });
  log.info({ rows: await writeBackup(database, path), path }, "Wrote the daily backup");

  const names = fs.readdirSync(folder).filter((name) => DAILY_BACKUP.test(name));
  const kept = names
    .filter((name) => name.endsWith(".gz"))
    .sort()
    .slice(-BACKUPS_KEPT);
  for (const name of names) if (!kept.includes(name)) fs.rmSync(join(folder, name));
}
