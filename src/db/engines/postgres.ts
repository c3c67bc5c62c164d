import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/postgres-js";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import postgres from "postgres";
import { DEADLINES_MS } from "../../runtime/deadline.ts";
import { errorCode, Fatal } from "../../runtime/fatal.ts";
import type { Log } from "../../runtime/log.ts";
import { sayIfSlow } from "../../runtime/log.ts";
import { type Database, MIGRATIONS, PLANNER_SETTINGS } from "../database.ts";
import { NOT_ADMITTED, serverName, startError } from "./postgres-errors.ts";
import { type DriverUrl, toDriverUrl } from "./postgres-url.ts";
import { withoutDescribing } from "./without-describing.ts";

const OLDEST_MAJOR = 15;
const MIGRATION_LOCK = 0x63617264; // "card"
/** A command may have to wait for the lock that an import holds. */
const COMMAND_SECONDS = 120;
const JOB_SECONDS = 600;

/** A pooler refuses these, or would leave them on a connection that it then lends to another program. */
const SESSION_SETTINGS = {
  // A replica that hangs must not keep a place locked.
  idle_in_transaction_session_timeout: 60_000,
  ...PLANNER_SETTINGS,
};

/** A move's statements are prepared, so a plan made while a table was tiny would go on scanning it as it grows. */
const MOVE_SETTINGS = { enable_seqscan: "off" };

/** How the server is reached. */
interface Route {
  readonly url: string;
  /** Undefined leaves TLS to the URL. */
  readonly ssl: "prefer" | undefined;
  /** Through PgBouncer or the like, where nothing may outlive a transaction. */
  readonly isPooled: boolean;
}

function connect({ url, ssl, isPooled }: Route, max: number, timeoutSeconds: number, settings = {}): postgres.Sql {
  return postgres(url, {
    max,
    ssl,
    // A pooler takes the server away after one answer, so a query that was sent behind another would hang.
    ...(isPooled && { prepare: false, max_pipeline: 1 }),
    // A frozen server never enforces `statement_timeout`, so the limits are kept on this side.
    query_timeout: timeoutSeconds,
    queue_timeout: timeoutSeconds,
    connect_timeout: Math.min(timeoutSeconds, DEADLINES_MS.connect / 1000),
    cancel_timeout: 1,
    // The default backoff grows, and keeps failing for seconds after an outage has ended.
    backoff: () => 0.25,
    onnotice: () => {},
    connection: {
      application_name: "cardtable",
      DateStyle: "ISO",
      ...(!isPooled && { ...SESSION_SETTINGS, ...settings }),
    },
  });
}

export async function openPostgres(databaseUrl: string, log: Log): Promise<Database> {
  const driverUrl = toDriverUrl(databaseUrl);
  const { options } = driverUrl;
  let route: Route;
  try {
    route = await sayIfSlow(log, `Waiting for ${serverName(options)}…`, findRoute(driverUrl));
    await sayIfSlow(log, "Upgrading the database, or waiting for another Cardtable to…", migrateOnce(route));
  } catch (error) {
    throw startError(error, options);
  }
  const quick = connect(route, 8, COMMAND_SECONDS);
  const moves = connect(route, 2, DEADLINES_MS.query / 1000, MOVE_SETTINGS);
  const slow = connect(route, 3, JOB_SECONDS);
  // Opening a connection takes three round trips, which the first commands should not have to wait for.
  await Promise.allSettled([moves, quick, quick, quick, quick].map((pool) => pool`select`));
  const db = drizzle(withoutDescribing(quick));
  return {
    engine: "postgres",
    db,
    moveDb: drizzle(withoutDescribing(moves)),
    jobDb: drizzle(withoutDescribing(slow)),
    eraseDb: db,
    isDiskLow: () => false,
    close: async () => void (await Promise.all([quick, moves, slow].map((pool) => pool.end({ timeout: 2 })))),
  };
}

/** Where TLS is optional, it does as psql does: TLS if the server has it, and none if TLS is not let in. */
function findRoute({ url, isTlsOptional }: DriverUrl): Promise<Route> {
  if (!isTlsOptional) return probe(url, undefined);
  return probe(url, "prefer").catch((error: unknown) => {
    if (errorCode(error) !== NOT_ADMITTED && !errorCode(error)?.startsWith("ERR_SSL")) throw error;
    // Of the two tries, the one that got further knows the cause.
    return probe(url, undefined).catch((plain: unknown) =>
      Promise.reject(errorCode(plain) === NOT_ADMITTED ? error : plain),
    );
  });
}

/** Checks the server, over a connection that a pooler would accept too. */
async function probe(url: string, ssl: Route["ssl"]): Promise<Route> {
  const client = connect({ url, ssl, isPooled: true }, 1, DEADLINES_MS.firstQuery / 1000);
  try {
    const result = await client`
      select current_setting('server_version_num')::int / 10000 as major,
        current_setting('server_encoding') as encoding, pg_backend_pid() as pid`;
    const [server] = result;
    if (server?.major < OLDEST_MAJOR) {
      throw new Fatal(`DATABASE_URL leads to Postgres ${server?.major}. Use Postgres ${OLDEST_MAJOR} or later.`);
    }
    if (!["UTF8", "SQL_ASCII"].includes(server?.encoding)) {
      throw new Fatal(
        `The database's encoding is ${server?.encoding}, which cannot hold every name. Create it as UTF8.`,
      );
    }
    // A pooler makes up the process id that it greets a client with.
    return { url, ssl, isPooled: server?.pid !== result.state.pid };
  } finally {
    await client.end({ timeout: 1 });
  }
}

async function migrateOnce(route: Route): Promise<void> {
  const client = connect(route, 1, JOB_SECONDS);
  try {
    await drizzle(client).transaction(async (tx) => {
      // Replicas that start together would otherwise all migrate. Behind a pooler, a session's lock is never freed.
      await tx.execute(sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
      await migrate(tx, MIGRATIONS);
    });
  } finally {
    await client.end({ timeout: 1 });
  }
}
