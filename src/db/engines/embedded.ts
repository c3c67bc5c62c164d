import fs from "node:fs";
import { PGlite, types } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import { exitAtOnce, rootMessage } from "../../runtime/fatal.ts";
import type { Log } from "../../runtime/log.ts";
import { repeat } from "../../runtime/repeat.ts";
import { type Database, MIGRATIONS, PLANNER_SETTINGS } from "../database.ts";
import { checkVersion, databaseFolder, lockFolder, unpackEmptyDatabase } from "./data-folder.ts";
import { guardDisk, hasRoom, RESERVE_BYTES } from "./disk-guard.ts";
import { DurableFS } from "./durable-fs.ts";
import { embeddedError } from "./embedded-errors.ts";

const SETTINGS = {
  // This is an eighth of the default, because the system caches the files anyway and this memory is never freed.
  shared_buffers: "16MB",
  fsync: "on",
  wal_sync_method: "fsync",
  min_wal_size: "32MB",
  ...PLANNER_SETTINGS,
};
const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"), // -F turns fsync off.
  ...Object.entries(SETTINGS).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
];

/** PGlite converts bytea a byte at a time, which would hold up play for seconds on an uploaded file. */
const FAST_BYTEA = {
  // Bytes are sent as they are, although PGlite's types ask for text.
  serializers: { [types.BYTEA]: (bytes: Buffer) => bytes as unknown as string },
  parsers: { [types.BYTEA]: (text: string) => Buffer.from(text.slice("\\x".length), "hex") },
};

const VACUUM_CHECK_MS = 2000;
const VACUUM_AFTER_WAL_BYTES = 8 * 2 ** 20;

export async function openEmbedded(dataDir: string, log: Log): Promise<Database> {
  const lock = await lockFolder(dataDir);
  try {
    const folder = databaseFolder(dataDir);
    if (!fs.existsSync(folder)) await unpackEmptyDatabase(folder);
    checkVersion(folder);
    const client = await start(folder);
    await migrate(drizzle(client), MIGRATIONS).catch((error: unknown) =>
      Promise.reject(embeddedError(folder, rootMessage(error))),
    );
    const stopVacuuming = repeat("tidying the embedded database", VACUUM_CHECK_MS, log, () =>
      vacuumAndCheckpoint(client),
    );
    const close = async (): Promise<void> => {
      await stopVacuuming();
      await client.close();
      fs.closeSync(lock);
    };
    const db = drizzle({ client: guardDisk(client, folder, RESERVE_BYTES.play) });
    const jobDb = drizzle({ client: guardDisk(client, folder, RESERVE_BYTES.jobs) });
    const eraseDb = drizzle({ client: guardDisk(client, folder, RESERVE_BYTES.erasures) });
    const isDiskLow = (): boolean => !hasRoom(folder, RESERVE_BYTES.jobs);
    return { engine: "embedded", db, moveDb: db, jobDb, eraseDb, isDiskLow, close };
  } catch (error) {
    fs.closeSync(lock);
    throw error;
  }
}

async function start(folder: string): Promise<PGlite> {
  let hasStarted = false;
  let reason: string | undefined;
  // PGlite's own errors say only that it failed. The cause is in Postgres's log.
  const onStderr = (line: string): boolean => {
    const [, level, message] = /^[\d :.+-]*\w* \[\d+\] (FATAL|PANIC): +(.*)/.exec(line) ?? [];
    reason ??= message;
    // After a panic PGlite spins for good, deaf to signals. The next start recovers from the write-ahead log.
    if (hasStarted && level === "PANIC") exitAtOnce(embeddedError(folder, String(message)));
    return false;
  };
  const options = { fs: new DurableFS(folder), startParams: START_PARAMS, onStderr, ...FAST_BYTEA };
  const client = await PGlite.create(options).catch((error: unknown) =>
    Promise.reject(embeddedError(folder, reason ?? rootMessage(error))),
  );
  hasStarted = true;
  return client;
}

/** PGlite runs no checkpointer and no autovacuum, so its log and its dead rows would only grow, and its plans be guesses. */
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
    await client.exec(`vacuum analyze ${name}`);
    await yieldToEventLoop();
  }
  await client.exec("checkpoint");
}
