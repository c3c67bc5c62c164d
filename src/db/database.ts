import { fileURLToPath } from "node:url";
import { DrizzleQueryError, sql } from "drizzle-orm";
import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";
import { errorCode } from "../runtime/fatal.ts";

/** A connection or a transaction, on either engine. */
export type Db = PgDatabase<PgQueryResultHKT>;

export interface Database {
  readonly engine: "postgres" | "embedded";
  /** For commands. They may wait for it, and are then answered late. */
  readonly db: Db;
  /** For imports, exports, backups and chores, which must leave connections and disk space for the rest. */
  readonly jobDb: Db;
  /** For moves and health checks, which must never wait behind other work. */
  readonly moveDb: Db;
  /** For erasures, which must work even while the disk is nearly full. */
  readonly eraseDb: Db;
  /** Whether some writes are being refused to keep the disk from filling. Only the embedded engine can tell. */
  isDiskLow(): boolean;
  close(): Promise<void>;
}

export const MIGRATIONS = { migrationsFolder: fileURLToPath(new URL("../../drizzle", import.meta.url)) };

export const PLANNER_SETTINGS = {
  // With the default, meant for spinning disks, the planner sorts a long log that an index already holds in order.
  random_page_cost: "1.1",
  jit: "off",
};

export async function ping(db: Db): Promise<void> {
  await db.execute(sql`select 1`);
}

export const DISK_FULL = "53100";

// SQLSTATE classes 08, 53 and 57 (connection, resources, shutdown and cancelling), and the driver's own codes.
const OUTAGE = /^(08|53|57|CONNECT|QUERY_TIMEOUT|QUEUE_TIMEOUT|E(CONN|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH))/;

export function isOutage(error: unknown): boolean {
  return OUTAGE.test(errorCode(error instanceof DrizzleQueryError ? error.cause : error) ?? "");
}

/** The database may be away, or only slow, or another transaction may hold a lock. */
export function isTimeout(error: unknown): boolean {
  return /^(57014|QUERY_TIMEOUT|QUEUE_TIMEOUT)$/.test(errorCode(error) ?? "");
}
