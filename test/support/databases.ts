import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { sql } from "drizzle-orm";
import postgres from "postgres";
import { TABLES } from "../../src/db/backup/dump.ts";
import { openDatabase } from "../../src/db/engines/open.ts";
import { createLog } from "../../src/runtime/log.ts";
import { scratchFolder } from "./scratch.ts";

export const HAS_POSTGRES = Boolean(process.env.TEST_DATABASE_URL);
const AVAILABLE = HAS_POSTGRES ? ["embedded", "postgres"] : ["embedded"];
/** A project of vitest.config.ts may run its tests on just one. */
export const ENGINES = process.env.TEST_ENGINE ? [process.env.TEST_ENGINE] : AVAILABLE;
export const silentLog = createLog("silent", process.stderr);

let template;

async function makeTemplate() {
  const DATA_DIR = scratchFolder();
  await withDatabase({ DATA_DIR }, () => {});
  return DATA_DIR;
}

/** The settings for an empty database. */
export async function emptyDatabase(engine, serverUrl = process.env.TEST_DATABASE_URL) {
  const DATA_DIR = scratchFolder();
  if (engine === "embedded") {
    // A copy saves the seconds that a first start takes.
    template ??= makeTemplate();
    fs.cpSync(await template, DATA_DIR, { recursive: true });
    return { DATA_DIR };
  }
  const url = new URL(serverUrl);
  url.pathname = `${process.env.TEST_DATABASE_PREFIX ?? "cardtable_"}${randomUUID().slice(0, 8)}`;
  await withSql(serverUrl, (admin) => admin.unsafe(`create database ${url.pathname.slice(1)}`));
  return { DATA_DIR, DATABASE_URL: url.href };
}

export async function withSql(url, use) {
  const client = postgres(url, { max: 1, onnotice() {} });
  try {
    return await use(client);
  } finally {
    await client.end({ timeout: 1 });
  }
}

export function open(settings) {
  return openDatabase({ dataDir: settings.DATA_DIR, databaseUrl: settings.DATABASE_URL, hostZone: "UTC" }, silentLog);
}

export async function withDatabase(settings, use) {
  const database = await open(settings);
  try {
    return await use(database);
  } finally {
    await database.close();
  }
}

export async function query(database, text) {
  const result = await database.jobDb.execute(sql.raw(text));
  return [...(result.rows ?? result)];
}

/** Every row of every table, in an order that does not depend on the engine. */
export async function everyTable({ jobDb }) {
  const contents = {};
  for (const [name, table] of TABLES) {
    const rows = await jobDb.select().from(table);
    contents[name] = rows.map((row) => JSON.stringify(row)).sort();
  }
  return contents;
}
