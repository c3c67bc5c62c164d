import { HAS_POSTGRES, withSql } from "../databases.ts";
import { PGBOUNCER } from "../pgbouncer.ts";
import { POSTGRES_BIN } from "../postgres-server.ts";

export default async function setUp() {
  // Two projects ask for this setup, and one run serves both.
  if (process.env.TEST_DATABASE_PREFIX) return;
  const leftOut = [
    !HAS_POSTGRES &&
      "every test on a Postgres server, among them races, replicas, shards and outages (set TEST_DATABASE_URL)",
    HAS_POSTGRES && !POSTGRES_BIN && "the database outage tests, which start their own server (put initdb on the PATH)",
    HAS_POSTGRES && !PGBOUNCER && "the tests behind PgBouncer (install pgbouncer)",
    !process.env.DISCORD_OPENAPI && "the check of each request against Discord's schema (set DISCORD_OPENAPI)",
  ].filter(Boolean);
  if (process.env.REQUIRE_POSTGRES && !(HAS_POSTGRES && POSTGRES_BIN))
    throw new Error(`Would leave out ${leftOut.join(", and ")}`);

  process.env.TEST_DATABASE_PREFIX = `cardtable_test_${process.pid}_`;

  return async () => {
    if (HAS_POSTGRES) await withSql(process.env.TEST_DATABASE_URL, dropTestDatabases);
    for (const tests of leftOut) console.log(`Left out: ${tests}.`);
  };
}

async function dropTestDatabases(sql) {
  const names =
    await sql`select datname from pg_database where starts_with(datname, ${process.env.TEST_DATABASE_PREFIX})`;
  for (const { datname } of names) await sql.unsafe(`drop database ${datname} with (force)`);
}
