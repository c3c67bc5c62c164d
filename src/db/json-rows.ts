import { getTableColumns, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";

// Drizzle builds a parameter for each cell that it writes, and checks each cell that it reads. Where rows move
// by the thousand, they travel as JSON instead, under the schema's own property names.

/** A subquery that reads a JSON array of rows, with each of the table's columns under its SQL name. */
export function rowsFromJson(table: PgTable, json: string | Placeholder): SQL {
  const columns = Object.entries(getTableColumns(table));
  const renamed = sql.raw(columns.map(([key, { name }]) => `"${key}" as "${name}"`).join(", "));
  const typed = sql.raw(columns.map(([key, column]) => `"${key}" ${column.getSQLType()}`).join(", "));
  return sql`(select ${renamed} from json_to_recordset(${json}::text::json) as given(${typed}))`;
}

/** One of the table's rows as a JSON object. Its dates are text. */
export function rowToJson(table: PgTable): SQL {
  const pairs = Object.entries(getTableColumns(table)).map(([key, { name }]) => `'${key}', "${name}"`);
  return sql.raw(`json_build_object(${pairs.join(", ")})`);
}

export function columnNames(table: PgTable): string[] {
  return Object.values(getTableColumns(table)).map(({ name }) => name);
}

/**
 * `insert into table (columns) select columns`, for a `from` to follow. It names the columns because a migration
 * appends a new one, wherever it stands in the schema.
 */
export function insertSelect(table: PgTable, names: readonly string[] = columnNames(table)): SQL {
  const columns = sql.join(
    names.map((name) => sql.identifier(name)),
    sql`, `,
  );
  return sql`insert into ${table} (${columns}) select ${columns}`;
}
