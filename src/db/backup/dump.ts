import { getTableName, is, type SQL, sql } from "drizzle-orm";
import { PgTable } from "drizzle-orm/pg-core";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import { Fatal } from "../../runtime/fatal.ts";
import type { Database, Db } from "../database.ts";
import { columnNames, insertSelect } from "../json-rows.ts";
import * as schema from "../schema.ts";

export const TABLES: ReadonlyMap<string, PgTable> = new Map(
  Object.values(schema)
    .filter((table) => is(table, PgTable))
    .map((table) => [getTableName(table), table]),
);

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

/** Fills an empty database in one commit. If `source` throws, nothing has changed. */
export function load({ jobDb }: Database, source: AsyncGenerator<RestoredRows, Counters>): Promise<void> {
  return jobDb.transaction(async (tx) => {
    await tx.execute(sql`lock table ${sql.join([...TABLES.values()], sql`, `)} in exclusive mode`);
    for (const table of TABLES.values()) {
      // Receipts do not count as data, because an erasure can leave one in a database that is otherwise empty.
      if (table === schema.receipts) await tx.delete(table);
      if ((await tx.select({ one: sql`1` }).from(table).limit(1)).length > 0) {
        throw new Fatal("The database already has data. Restore into an empty one: a new DATA_DIR or DATABASE_URL.");
      }
    }

    let next = await source.next();
    for (; !next.done; next = await source.next()) {
      await insertRows(tx, next.value);
    }
    // A bot that is still running must not take these logs for the ones that it has in memory.
    await tx.update(schema.places).set({ logEpoch: sql`default` });
    for (const [name, last] of Object.entries(next.value)) {
      await tx.execute(sql`select setval(${name}::text::regclass, ${last}::bigint)`);
    }
  });
}

/** Only the backup's own columns are named, so that one which was added since gets its default. */
async function insertRows(tx: Db, { table: name, columns, json }: RestoredRows): Promise<void> {
  const table = TABLES.get(name);
  if (!table || columns.some((column) => !columnNames(table).includes(column))) {
    throw new Fatal("The backup has a table or a column that this version does not know. Upgrade Cardtable first.");
  }
  const rows = `[${json.join(",")}]`;
  await tx.execute(
    sql`${insertSelect(table, columns)} from json_populate_recordset(null::${table}, ${rows}::text::json)`,
  );
}
