import type postgres from "postgres";

const BYTEA = 17;
/** Postgres works out such a parameter's type from the statement. */
const UNKNOWN = 705;

/**
 * postgres.js asks the server about a statement's untyped parameters before it sends them. That doubles the round
 * trips, and keeps statements from travelling together. Drizzle has made them text already, so it need not ask.
 */
export function withoutDescribing(client: postgres.Sql): postgres.Sql {
  const typed = (value: string | Uint8Array): postgres.Parameter =>
    client.typed(value, value instanceof Uint8Array ? BYTEA : UNKNOWN);
  // These are all that drizzle uses of a client, or of a transaction.
  return {
    options: client.options,
    unsafe: (query: string, values: (string | Uint8Array)[] = [], options?: postgres.UnsafeQueryOptions) =>
      client.unsafe(query, values.map(typed), options),
    begin: (work: (tx: postgres.Sql) => unknown) =>
      client.begin((tx) => work(withoutDescribing(tx as unknown as postgres.Sql))),
  } as unknown as postgres.Sql;
}
