import type { Log } from "../../runtime/log.ts";
import type { Database } from "../database.ts";
import { fillWrittenDates } from "../log/written-dates.ts";

interface Where {
  readonly databaseUrl?: string;
  readonly dataDir: string;
  readonly hostZone: string;
}

/** Opens and migrates. Only the engine in use is loaded: the embedded one alone takes over 100 MB. */
export async function openDatabase({ databaseUrl, dataDir, hostZone }: Where, log: Log): Promise<Database> {
  const database = databaseUrl
    ? await (await import("./postgres.ts")).openPostgres(databaseUrl, log)
    : await (await import("./embedded.ts")).openEmbedded(dataDir, log);
  await fillWrittenDates(database.jobDb, hostZone);
  return database;
}
