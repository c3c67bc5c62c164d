import { drizzle } from "drizzle-orm/postgres-js";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import postgres from "postgres";
import { DEADLINES_MS } from "../../runtime/deadline.ts";
import { errorCode, Fatal } from "../../runtime/fatal.ts";
import { type Database, MIGRATIONS, PLANNER_SETTINGS } from "../database.ts";

const OLDEST_MAJOR = 15;
const MIGRATION_LOCK = 0x63617264; // "card"

function connect(url: string, max: number, timeoutSeconds: number): postgres.Sql {
  return postgres(url, {
    max,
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
      // A replica that hangs must not keep a place locked.
      idle_in_transaction_session_timeout: 60_000,
      ...PLANNER_SETTINGS,
    },
  });
}

export async function openPostgres(url: string): Promise<Database> {
  await checkAndMigrate(url);
  const quick = connect(url, 10, DEADLINES_MS.query / 1000);
  const slow = connect(url, 3, 600);
  return {
    engine: "postgres",
    db: drizzle(quick),
    jobDb: drizzle(slow),
    close: async () => void (await Promise.all([quick.end({ timeout: 2 }), slow.end({ timeout: 2 })])),
  };
}

async function checkAndMigrate(url: string): Promise<void> {
  const client = connect(url, 1, 600);
  try {
    const [server] = await client`
      select current_setting('server_version_num')::int / 10000 as major, current_setting('server_encoding') as encoding
    `.signal(AbortSignal.timeout(DEADLINES_MS.firstQuery));
    if (server?.major < OLDEST_MAJOR) {
      throw new Fatal(`DATABASE_URL leads to Postgres ${server?.major}. Use Postgres ${OLDEST_MAJOR} or later.`);
    }
    if (!["UTF8", "SQL_ASCII"].includes(server?.encoding)) {
      throw new Fatal(
        `The database's encoding is ${server?.encoding}, which cannot hold every name. Create it as UTF8.`,
      );
    }
    // Replicas that start together would otherwise all migrate at once. Closing the connection frees the lock.
    await client`select pg_advisory_lock(${MIGRATION_LOCK})`;
    await migrate(drizzle(client), MIGRATIONS);
  } catch (error) {
    throw error instanceof Fatal ? error : new Fatal(explain(errorCode(error) ?? "no answer", client.options));
  } finally {
    await client.end({ timeout: 1 });
  }
}

function explain(code: string, { host, port, database }: postgres.ParsedOptions): string {
  const server = `Postgres at ${host}:${port}`;
  if (code.startsWith("28")) return `${server} refused the user or password. Correct them in DATABASE_URL.`;
  if (code === "3D000") return `${server} has no database "${database}". Create it, or correct DATABASE_URL.`;
  if (code === "42501") return `${server} does not let this user create tables. Make it the owner of "${database}".`;
  if (code === "42P07") return `"${database}" holds another program's tables. Give Cardtable its own in DATABASE_URL.`;
  return `Cannot reach ${server} (${code}). Start it, correct DATABASE_URL, or unset it to use the embedded database.`;
}
