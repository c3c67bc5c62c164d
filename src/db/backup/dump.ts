import { getTableName, is, type SQL, sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { PgTable } from "drizzle-orm/pg-core";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import { errorCode, Fatal } from "../../runtime/fatal.ts";
import { type Database, type Db, MIGRATIONS } from "../database.ts";
import { fillWrittenDates } from "../log/written-dates.ts";
import * as schema from "../schema.ts";

/** A table comes after those that it refers to. */
export const TABLES: ReadonlyMap<string, PgTable> = new Map(
  [schema.players, schema.titles, schema.games, ...Object.values(schema)]
    .filter((table) => is(table, PgTable))
    .map((table) => [getTableName(table), table]),
);

const UNKNOWN_TABLE_OR_COLUMN = /^(42P01|42703|42704)$/;

/** Each migration's statements, oldest first. */
export function migrationScripts(): string[][] {
  return readMigrationFiles(MIGRATIONS).map((migration) => migration.sql);
}

/** Some rows of one table, each as JSON text, which is how both engines give and take every type unchanged. */
export interface Rows {
  readonly table: string;
  readonly json: readonly string[];
}

/** Rows that were read from a backup, all with the same columns. */
export interface RestoredRows extends Rows {
  readonly columns: readonly string[];
}

/** The last id handed out by each counter. Buttons hold ids, so a restore must never hand one out again. */
export type Counters = Readonly<Record<string, number>>;

/** Passes on every row as it was at one moment. */
export async function dump({ engine, jobDb }: Database, write: (rows: Rows) => Promise<void>): Promise<Counters> {
  // The embedded engine has one connection, and an open transaction would stop all play. There the cursors
  // outlive the transaction, and are read between other people's queries.
  const outlive = engine === "embedded";
  await jobDb.transaction(
    async (tx) => {
      for (const [name, table] of TABLES) {
        const hold = sql.raw(outlive ? "with hold" : "");
        await tx.execute(sql`declare ${cursor(name)} cursor ${hold} for select record from ${table} record`);
      }
      if (!outlive) await readCursors(tx, write);
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
  if (outlive) await readCursors(jobDb, write).finally(() => jobDb.execute(sql`close all`));

  const counters = await jobDb
    .select({ name: sql<string>`sequencename::text`, last: sql`last_value`.mapWith(Number) })
    .from(sql`pg_sequences`)
    .where(sql`schemaname = 'public' and last_value is not null`);
  return Object.fromEntries(counters.map(({ name, last }) => [name, last]));
}

function cursor(table: string): SQL {
  return sql`${sql.identifier(`dump_${table}`)}`;
}

async function readCursors(db: Db, write: (rows: Rows) => Promise<void>): Promise<void> {
  for (const [name, table] of TABLES) {
    const batch = sql.raw(table === schema.drafts ? "1" : "1000"); // A draft can hold a whole file.
    for (;;) {
      type Row = { record: string };
      const result = (await db.execute(sql`fetch ${batch} from ${cursor(name)}`)) as Row[] | { rows: Row[] };
      const records = ("rows" in result ? result.rows : result).map(({ record }) => record);
      if (records.length === 0) break;
      // The JSON is made here, because the embedded engine runs a cursor's whole query at once while play waits.
      const rows = await db
        .select({ json: sql<string>`row_to_json(value::${table})::text` })
        .from(sql`json_array_elements_text(${JSON.stringify(records)}::text::json)`);
      await write({ table: name, json: rows.map(({ json }) => json) });
      await yieldToEventLoop();
    }
  }
}

/**
 * Fills an empty database in one commit. If `source` throws, nothing has changed. An older backup goes into the tables
 * of its own `migrations`, and is then upgraded as a database of that age would be.
 */
export function load(
  { jobDb }: Database,
  migrations: number,
  source: AsyncGenerator<RestoredRows, Counters>,
  hostZone: string,
): Promise<void> {
  const scripts = migrationScripts();
  const everyTable = sql.join([...TABLES.values()], sql`, `);
  return jobDb.transaction(async (tx) => {
    await tx.execute(sql`lock table ${everyTable} in exclusive mode`);
    await requireEmpty(tx);
    if (migrations < scripts.length) {
      await tx.execute(sql`drop table ${everyTable}`);
      await runScripts(tx, scripts.slice(0, migrations));
    }

    let next = await source.next();
    for (; !next.done; next = await source.next()) await insertRows(tx, next.value);
    for (const [name, last] of Object.entries(next.value)) {
      await tx.execute(sql`select setval(${name}::text::regclass, ${last}::bigint)`);
    }
    await runScripts(tx, scripts.slice(migrations));
    await fillWrittenDates(tx, hostZone);
  });
}

async function requireEmpty(tx: Db): Promise<void> {
  // Receipts do not count as data, because an erasure can leave one in a database that is otherwise empty.
  await tx.delete(schema.receipts);
  for (const table of TABLES.values()) {
    const rows = await tx.select({ one: sql`1` }).from(table).limit(1);
    if (rows.length > 0) {
      throw new Fatal("The database already has data. Restore into an empty one: a new DATA_DIR or DATABASE_URL.");
    }
  }
}

async function runScripts(tx: Db, scripts: readonly string[][]): Promise<void> {
  for (const statement of scripts.flat()) await tx.execute(sql.raw(statement));
}

/** Only the backup's own columns are named, so that one which it lacks gets its default. */
async function insertRows(tx: Db, { table: name, columns, json }: RestoredRows): Promise<void> {
  const table = sql.identifier(name);
  const names = sql.join(
    columns.map((column) => sql.identifier(column)),
    sql`, `,
  );
  const rows = sql`json_populate_recordset(null::${table}, ${`[${json.join(",")}]`}::text::json)`;
  try {
    await tx.execute(sql`insert into ${table} (${names}) select ${names} from ${rows}`);
  } catch (error) {
    if (!UNKNOWN_TABLE_OR_COLUMN.test(errorCode(error) ?? "")) throw error;
    throw new Fatal("The backup has a table or a column that this version does not know. Upgrade Cardtable first.");
  }
}
