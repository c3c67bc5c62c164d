#!/usr/bin/env node
import { randomInt } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { parseCommandLine, TOKEN_HELP } from "./command-line.ts";
import { type Config, loadConfig } from "./config.ts";
import type { Database } from "./db/database.ts";
import { openDatabase } from "./db/engines/open.ts";
import type { Router } from "./interactions/router.ts";
import { withDeadline } from "./runtime/deadline.ts";
import { Fatal } from "./runtime/fatal.ts";
import { createLog, describeError, type Log } from "./runtime/log.ts";
import type { Metrics } from "./runtime/metrics.ts";

/** Orchestrators allow 30 seconds. An import that is cut off then has added nothing. */
const SHUTDOWN_MS = 25_000;
const DEFAULT_HTTP_PORT = 8080;

async function main(): Promise<void> {
  const request = parseCommandLine(process.argv.slice(2));
  if (request.mode === "print") return console.log(request.text);

  const config = loadConfig();
  const mode = request.mode ?? (config.token ? "gateway" : "console");
  const isBot = mode === "gateway" || mode === "http";
  if (isBot && !config.token) throw new Fatal(`DISCORD_TOKEN is not set. ${TOKEN_HELP}`);
  if (mode === "http" && !config.databaseUrl) {
    throw new Fatal(
      "The http mode needs DATABASE_URL, or each replica would keep its own data. Set it to a shared Postgres.",
    );
  }
  if (!request.mode && !config.token) console.log(`No DISCORD_TOKEN is set, so this is the console. ${TOKEN_HELP}`);
  if (request.mode === "backup" && !config.databaseUrl && !fs.existsSync(config.dataDir)) {
    throw new Fatal(
      `There is no database in ${config.dataDir} to back up. Set DATA_DIR or DATABASE_URL as the bot has them.`,
    );
  }

  const log = createLog(config.logLevel, isBot ? process.stdout : process.stderr);
  const database = await openDatabase(config, log);
  try {
    if (request.mode === "backup") await backUp(database, request.file);
    else if (request.mode === "restore") await restore(database, request.file);
    else if (isBot) await serve(mode, config, database, log);
    else await play(config, database, log);
  } finally {
    await database.close();
  }
}

async function backUp(database: Database, file: string): Promise<void> {
  const { writeBackup } = await import("./db/backup/backup-file.ts");
  console.log(`Backed up ${await writeBackup(database, file)} rows to ${file}.`);
}

async function restore(database: Database, file: string): Promise<void> {
  const { restoreBackup } = await import("./db/backup/backup-file.ts");
  await restoreBackup(database, file);
  console.log(`Restored ${file}.`);
}

async function createRouter(
  { hostZone, rateLimit }: Config,
  database: Database,
  log: Log,
  metrics?: Metrics,
): Promise<Router> {
  const { Router } = await import("./interactions/router.ts");
  const { CATALOGUE } = await import("./commands/catalogue.ts");
  return new Router({
    catalogue: CATALOGUE,
    database,
    clock: () => new Date(),
    chance: randomInt,
    hostZone,
    rateLimit,
    log,
    observe: metrics?.observe,
  });
}

async function play(config: Config, database: Database, log: Log): Promise<void> {
  const { runConsole } = await import("./transports/console/console.ts");
  const { sweep } = await import("./db/housekeeping.ts");
  if (database.engine === "embedded") console.log(`Using the embedded database in ${config.dataDir}.`);
  await sweep(database.jobDb, new Date());
  // A pipe types faster than any limit meant for people.
  const router = await createRouter({ ...config, rateLimit: 0 }, database, log);
  await runConsole(router, {
    input: process.stdin,
    output: process.stdout,
    filesDir: join(config.dataDir, "files"),
    stop: stopSignal(),
  });
}

async function serve(mode: "gateway" | "http", config: Config, database: Database, log: Log): Promise<void> {
  const [
    { startChores },
    { Metrics },
    { setUpApplication },
    { startGateway },
    { interactionsEndpoint },
    { startServer },
  ] = await Promise.all([
    import("./chores.ts"),
    import("./runtime/metrics.ts"),
    import("./transports/discord/application.ts"),
    import("./transports/gateway.ts"),
    import("./transports/http.ts"),
    import("./transports/server.ts"),
  ]);
  log.info(
    database.engine === "embedded"
      ? `DATABASE_URL is not set: using the embedded database in ${config.dataDir}`
      : "Using Postgres",
  );
  const port = config.port ?? (mode === "http" ? DEFAULT_HTTP_PORT : undefined);
  const metrics = port === undefined ? undefined : new Metrics();
  const router = await createRouter(config, database, log, metrics);
  const application = await setUpApplication(config, mode, log);

  let gateway: Awaited<ReturnType<typeof startGateway>> | undefined;
  const interactions = mode === "http" ? interactionsEndpoint(router, application, config) : undefined;
  const isConnected = (): boolean => mode === "http" || Boolean(gateway?.isConnected());
  // The port comes before the gateway: a restart loop must not use up the day's logins.
  const server =
    metrics &&
    (await startServer({
      host: config.host,
      port: Number(port),
      db: database.db,
      metrics,
      isConnected,
      interactions,
      log,
    }));
  if (mode === "gateway") gateway = await startGateway(router, config, log);
  const stopped = once(stopSignal(), "abort");
  const stopChores = startChores(database, config.dataDir, log);
  // discord.js builds its own objects from each event, and one payload that it chokes on must not end the bot.
  process.on("unhandledRejection", (error) => log.error({ error: describeError(error) }, "Unhandled rejection"));
  log.info("Ready");

  try {
    await Promise.race([stopped, ...(gateway ? [gateway.failure] : [])]);
  } finally {
    log.info("Stopping");
    const finish = async (): Promise<void> => {
      await Promise.all([gateway?.stop(), server?.stop()]);
      await Promise.all([router.drain(), stopChores()]);
    };
    await withDeadline(SHUTDOWN_MS, finish()).catch(() => log.warn("Stopped with work unfinished"));
  }
}

function stopSignal(): AbortSignal {
  const controller = new AbortController();
  // `on`, not `once`: npm passes a terminal's Ctrl+C on, so it arrives twice.
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => controller.abort());
  return controller.signal;
}

function exit(code: number, stream: NodeJS.WriteStream, text: string): void {
  // Idle sockets would keep the process alive, but a pipe must get its last line first.
  stream.write(text, () => process.exit(code));
}

function fail(error: unknown): void {
  const cause =
    error instanceof Fatal
      ? error.message
      : `Unexpected failure. Please report it: ${JSON.stringify(describeError(error))}`;
  exit(1, process.stderr, `cardtable: ${cause}\n`);
}

// On a large machine V8 lets the heap grow fourfold between collections, for no gain in speed here.
setFlagsFromString("--heap-growing-percent=40");
// Early in an import much survives, and V8 then takes the parsers' garbage for long-lived: nearly twice the time.
setFlagsFromString("--no-allocation-site-pretenuring");

// Node's own report would print the error whole, tokens and all.
process.on("uncaughtException", fail);
process.stdout.on("error", () => process.exit(0)); // The reader of a pipe has left.
main().then(() => exit(0, process.stdout, ""), fail);
