import { getTableColumns, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";

/** Many rows as one parameter. Drizzle's own multi-row insert builds a parameter a cell, which is far slower. */
export function toJsonRows<Table extends PgTable>(
  table: Table,
  rows: readonly Partial<Table["$inferSelect"]>[],
): string {
  const columns = Object.entries(getTableColumns(table));
  return JSON.stringify(
    rows.map((row: Record<string, unknown>) => {
      const named: Record<string, unknown> = {};
      for (const [key, { name }] of columns) named[name] = row[key];
      return named;
    }),
  );
}

/** Reads such a parameter back as rows of the table. */
export function fromJsonRows(table: PgTable, json: string | Placeholder): SQL {
  return sql`json_populate_recordset(null::${table}, ${json}::text::json)`;
}
