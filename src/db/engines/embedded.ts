import fs from "node:fs";
import { join } from "node:path";
import { PGlite, types } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { tryLock } from "fs-native-extensions";
import { publishPath } from "../../runtime/disk.ts";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import { errorCode, Fatal } from "../../runtime/fatal.ts";
import type { Log } from "../../runtime/log.ts";
import { repeat } from "../../runtime/repeat.ts";
import { type Database, MIGRATIONS, PLANNER_SETTINGS } from "../database.ts";
import { DurableFS } from "./durable-fs.ts";

/** The Postgres inside the pinned PGlite. Its files cannot be opened by any other major version. */
const EMBEDDED_MAJOR = "19";

/** A quarter of the default, because the system caches the files anyway and this memory is never freed. */
const SHARED_BUFFERS = "32MB";
const SETTINGS = { fsync: "on", wal_sync_method: "fsync", min_wal_size: "32MB", ...PLANNER_SETTINGS };
const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"), // -F turns fsync off.
  ...Object.entries(SETTINGS).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
];

/** PGlite converts bytea a byte at a time, which would hold up play for seconds on an uploaded file. */
const FAST_BYTEA = {
  serializers: { [types.BYTEA]: (bytes: Buffer) => `\\x${bytes.toString("hex")}` },
  parsers: { [types.BYTEA]: (text: string) => Buffer.from(text.slice("\\x".length), "hex") },
};

const VACUUM_CHECK_MS = 2000;
const VACUUM_AFTER_WAL_BYTES = 8 * 2 ** 20;

export async function openEmbedded(dataDir: string, log: Log): Promise<Database> {
  const lock = lockFolder(dataDir);
  try {
    const folder = join(dataDir, "postgres");
    if (!fs.existsSync(folder)) await initialise(folder);
    const client = await start(folder);
    const db = drizzle(client);
    await migrate(db, MIGRATIONS);
    const stopVacuuming = repeat("tidying the embedded database", VACUUM_CHECK_MS, log, () =>
      vacuumAndCheckpoint(client),
    );
    const close = async (): Promise<void> => {
      await stopVacuuming();
      await client.close();
      fs.closeSync(lock);
    };
    return { engine: "embedded", db, jobDb: db, close };
  } catch (error) {
    fs.closeSync(lock);
    throw error;
  }
}

/** PGlite has no lock, and two processes on one folder lose writes. The system frees this one even after kill -9. */
function lockFolder(dataDir: string): number {
  let lock: number;
  try {
    fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    lock = fs.openSync(join(dataDir, "lock"), "a");
  } catch (error) {
    throw new Fatal(`Cannot write to ${dataDir} (${errorCode(error)}). Set DATA_DIR to a folder that this user owns.`);
  }
  if (tryLock(lock)) return lock;
  fs.closeSync(lock);
  throw new Fatal(`Another Cardtable process is using ${dataDir}. Stop it first, or set DATA_DIR to another folder.`);
}

/** Works in a temporary folder, because a database whose creation was interrupted never opens. */
async function initialise(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  fs.rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished, { initDbStartParams: ["--set", `shared_buffers=${SHARED_BUFFERS}`] })).close();
  publishPath(unfinished, folder);
}

async function start(folder: string): Promise<PGlite> {
  const damaged = new Fatal(
    `The database in ${folder} is damaged. Move it away, then run "cardtable restore" on a backup.`,
  );
  const versionFile = join(folder, "PG_VERSION");
  if (!fs.existsSync(versionFile)) throw damaged;
  const major = fs.readFileSync(versionFile, "utf8").trim();
  if (major !== EMBEDDED_MAJOR) {
    throw new Fatal(
      `${folder} was written by Postgres ${major}, and this Cardtable embeds ${EMBEDDED_MAJOR}. Run "cardtable backup" with the version that wrote it, then "cardtable restore" into a new DATA_DIR.`,
    );
  }
  return PGlite.create({ fs: new DurableFS(folder), startParams: START_PARAMS, ...FAST_BYTEA }).catch(() =>
    Promise.reject(damaged),
  );
}

/** PGlite runs no checkpointer and no autovacuum, so its log and its dead rows would only grow. */
async function vacuumAndCheckpoint(client: PGlite): Promise<void> {
  const { rows } = await client.query<{ due: boolean }>(
    "select pg_current_wal_insert_lsn() - redo_lsn > $1 as due from pg_control_checkpoint()",
    [VACUUM_AFTER_WAL_BYTES],
  );
  if (!rows[0]?.due) return;
  const tables = await client.query<{ name: string }>(
    "select relid::regclass::text as name from pg_stat_user_tables where schemaname = 'public'",
  );
  for (const { name } of tables.rows) {
    await client.exec(`vacuum ${name}`);
    await yieldToEventLoop();
  }
  await client.exec("checkpoint");
}
