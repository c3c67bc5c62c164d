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

/** One of the table's rows as a JSON object, without the properties in `leftOut`. Its dates are text. */
export function rowToJson(table: PgTable, ...leftOut: string[]): SQL {
  const columns = Object.entries(getTableColumns(table)).filter(([key]) => !leftOut.includes(key));
  return sql.raw(`json_build_object(${columns.map(([key, { name }]) => `'${key}', "${name}"`).join(", ")})`);
}

export type Columns<Row> = { readonly [Key in keyof Row]: readonly Row[Key][] };

/** A subquery that gives an array for each of these expressions. Postgres makes that twice as fast as one for each row. */
export function columnsToJson<Row>(from: SQL, columns: Readonly<Record<keyof Row, string>>): SQL<Columns<Row>> {
  const arrays = Object.entries(columns).map(([key, column]) => `'${key}', coalesce(json_agg(${column}), '[]')`);
  return sql`(select json_build_object(${sql.raw(arrays.join(", "))}) from ${from})`;
}

/** For `= any(…)`. It is one parameter, however many ids there are. */
export function idArray(ids: readonly number[]): SQL {
  return sql`${`{${ids.join()}}`}::bigint[]`;
}

/** The `set` of an upsert that replaces a row. */
export function everyColumnReplaced(table: PgTable, ...kept: string[]): SQL {
  const names = columnNames(table).filter((name) => !kept.includes(name));
  return sql.raw(names.map((name) => `"${name}" = excluded."${name}"`).join(", "));
}

function columnNames(table: PgTable): string[] {
  return Object.values(getTableColumns(table)).map(({ name }) => name);
}

/**
 * `insert into table (columns) select columns`, for a `from` to follow. It names the columns because a migration
 * appends a new one, wherever it stands in the schema.
 */
export function insertSelect(table: PgTable): SQL {
  const columns = sql.join(
    columnNames(table).map((name) => sql.identifier(name)),
    sql`, `,
  );
  return sql`insert into ${table} (${columns}) select ${columns}`;
}
