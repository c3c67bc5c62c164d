// A process locks the embedded engine's folder, so nothing else can back it up.
import fs from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { HOUR_MS } from "../../domain/time/units.ts";
import type { Log } from "../../runtime/log.ts";
import type { Database } from "../database.ts";
import { databaseMadeAt } from "../engines/data-folder.ts";
import { games, guessPlayers } from "../schema.ts";
import { digestOfBackup, writeBackup } from "./backup-file.ts";

const KEPT = 7;
const NAME = /^cardtable-\d{4}-\d\d-\d\d(-\d{9})?\.backup\.gz(\.unfinished)?$/;

/** One file for each of the last seven days (UTC) on which something changed. */
export class DailyBackups {
  private readonly folder: string;
  /** Where Postgres's count of writing transactions stood at the last backup. */
  private lastWrite: string | undefined;
  private lastAt: Date;

  constructor(
    private readonly database: Database,
    private readonly dataDir: string,
    private readonly clock: () => Date,
    private readonly log?: Log,
  ) {
    this.folder = join(dataDir, "backups");
    this.lastAt = clock();
  }

  /** Play pauses for a backup, so the day's is written again only once an hour. */
  async updateIfDue(): Promise<void> {
    const isRecent = this.clock().getTime() - this.lastAt.getTime() < HOUR_MS;
    if (isRecent && fs.existsSync(this.todaysPath())) return;
    await this.update();
  }

  /** Writes today's file, unless the newest one has the same data or there is no game to keep. */
  async update(): Promise<void> {
    const [state] = await this.database.jobDb
      .select({
        write: sql<string>`pg_snapshot_xmax(snapshot)::text`,
        hasGames: sql<boolean>`exists (select from ${games}) or exists (select from ${guessPlayers})`,
      })
      .from(sql`pg_current_snapshot() snapshot`);
    if (!state?.hasGames || state.write === this.lastWrite) return;

    fs.mkdirSync(this.folder, { recursive: true });
    const path = this.todaysPath();
    this.setAsideIfAnothers(path);
    const newest = this.finishedNames().at(-1);
    const unlessSameAs = newest && (await digestOfBackup(join(this.folder, newest)));
    const rows = await writeBackup(this.database, path, unlessSameAs);
    this.lastWrite = state.write;
    this.lastAt = this.clock();
    if (rows === undefined) return;

    this.log?.info({ rows, path }, "Wrote the daily backup");
    const kept = this.finishedNames().slice(-KEPT);
    for (const name of this.names()) {
      if (!kept.includes(name)) fs.rmSync(join(this.folder, name));
    }
  }

  /** A file that is older than this database may be all that is left of a lost one. Its time joins its name. */
  private setAsideIfAnothers(path: string): void {
    const writtenAt = fs.statSync(path, { throwIfNoEntry: false })?.mtime;
    const madeAt = databaseMadeAt(this.dataDir);
    if (!writtenAt || !madeAt || writtenAt >= madeAt) return;
    const time = writtenAt.toISOString().slice(11).replace(/\D/g, "");
    fs.renameSync(path, path.replace(/\.backup\.gz$/, `-${time}$&`));
  }

  private todaysPath(): string {
    return join(this.folder, `cardtable-${this.clock().toISOString().slice(0, 10)}.backup.gz`);
  }

  /** Oldest first. */
  private names(): string[] {
    const all = fs.readdirSync(this.folder);
    return all.filter((name) => NAME.test(name)).sort();
  }

  private finishedNames(): string[] {
    return this.names().filter((name) => name.endsWith(".gz"));
  }
}
