import type { Config } from "./config.ts";
import type { DailyBackups } from "./db/backup/daily-backups.ts";
import type { Database } from "./db/database.ts";
import { sweep } from "./db/housekeeping.ts";
import { HOUR_MS, MINUTE_MS } from "./domain/time/units.ts";
import type { Router } from "./interactions/router.ts";
import type { Log } from "./runtime/log.ts";
import { repeat } from "./runtime/repeat.ts";
import { RecapPoster } from "./transports/recaps/recap-poster.ts";

/** A hosted database sleeps between queries, and is paid for by the waking hour. */
const IDLE_MS = 6 * HOUR_MS;
const RECAP_PAUSE_MS = 30_000;
const BACKUP_PAUSE_MS = 10 * MINUTE_MS;

export interface Chores {
  readonly config: Config;
  readonly database: Database;
  readonly router: Pick<Router, "answered">;
  /** Only the embedded engine has them. */
  readonly backups: DailyBackups | undefined;
  readonly log: Log;
}

/** Starts a running bot's regular work, and returns a function that stops it. */
export function startChores({ config, database, router, backups, log }: Chores): () => Promise<void> {
  const recaps = new RecapPoster(config, database.jobDb, () => new Date(), log);
  let answeredBefore = 0;
  let lookAt = 0;
  const postRecaps = async (stop: AbortSignal): Promise<void> => {
    // Any interaction may have switched a recap on, or moved it.
    const { answered } = router;
    if (answered === answeredBefore && Date.now() < lookAt) return;
    const next = await recaps.postDue(stop);
    answeredBefore = answered;
    lookAt = Math.min(next?.getTime() ?? Number.POSITIVE_INFINITY, Date.now() + IDLE_MS);
  };

  const stops = [
    repeat("sweeping expired data", IDLE_MS, log, () => sweep(database.jobDb, new Date())),
    repeat("posting recaps", RECAP_PAUSE_MS, log, postRecaps),
  ];
  if (backups) stops.push(repeat("the daily backup", BACKUP_PAUSE_MS, log, () => backups.updateIfDue()));
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}
