#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { type CommandLine, parseCommandLine } from "./command-line.ts";
import { type Config, loadConfig, whereGamesAre } from "./config.ts";
import type { DailyBackups } from "./db/backup/daily-backups.ts";
import type { Database } from "./db/database.ts";
import { hasEmbeddedDatabase } from "./db/engines/data-folder.ts";
import { openDatabase } from "./db/engines/open.ts";
import { Fatal, isOutOfMemory, OUT_OF_MEMORY, rootMessage } from "./runtime/fatal.ts";
import { howToRun } from "./runtime/how-to-run.ts";
import { describeError, type Log, openLog, sayIfSlow } from "./runtime/log.ts";

type Task = Exclude<CommandLine, { mode: "print" | "setup" | undefined }>;

// Each mode loads only its own code, which keeps the others quick to start.
async function main(): Promise<void> {
  const request = parseCommandLine(process.argv.slice(2));
  if (request.mode === "print") return console.log(request.text);

  const config = request.mode === "setup" ? await (await import("./setup.ts")).setUp() : loadConfig();
  const usual: Task = { mode: config.token ? "gateway" : "console" };
  const task = request.mode === undefined || request.mode === "setup" ? usual : request;
  checkSettings(task, config);
  if (task.mode === "console" && !config.token) {
    console.log(`This is the console. To put the bot on Discord, leave it and run: ${howToRun("setup")}`);
  }

  // V8 sizes the heap by the machine, and not by a cap on the process. Without this, a busy bot outgrows 512 MB.
  // The embedded engine leaves less room, and pays for that with more collections.
  setFlagsFromString(`--heap-growing-percent=${config.databaseUrl ? 100 : 40}`);
  // Optimising the embedded Postgres would take more memory than a small host can spare.
  if (!config.databaseUrl) setFlagsFromString("--liftoff-only");
  const log = await openLog(config.logLevel, isBot(task) ? process.stdout : process.stderr);
  // This comes first, because no timer could say it while the embedded engine is starting.
  const opening = `${whereGamesAre(config)}${whileOpening(task, config)}`;
  if (isBot(task)) log.info(opening);
  else console.log(opening);
  const database = await openDatabase(config, log);
  try {
    await run(task, config, database, log);
  } finally {
    await database.close();
  }
}

function isBot({ mode }: Task): boolean {
  return mode === "gateway" || mode === "http";
}

function whileOpening({ mode }: Task, { databaseUrl, dataDir }: Config): string {
  if (databaseUrl || mode === "restore") return "";
  if (hasEmbeddedDatabase(dataDir)) return " They take a moment to open…";
  return ' That folder is new and empty. If an earlier version has your games, move its "data" folder into the working folder.';
}

function checkSettings(task: Task, config: Config): void {
  const { mode } = task;
  if (isBot(task) && !config.token) throw new Fatal(`DISCORD_TOKEN is not set. Run: ${howToRun("setup")}`);
  if (config.databaseUrl) return;
  if (mode === "http") {
    throw new Fatal(
      "The http mode needs DATABASE_URL, or each replica would keep its own data. Set it to a shared Postgres.",
    );
  }
  if ((mode === "backup" || mode === "forget") && !hasEmbeddedDatabase(config.dataDir)) {
    throw new Fatal(`There is no database in ${config.dataDir}. Set DATA_DIR or DATABASE_URL as the bot has them.`);
  }
}

async function run(task: Task, config: Config, database: Database, log: Log): Promise<void> {
  if (task.mode === "backup") return sayIfSlow(log, "Writing the backup…", backUp(database, task.file));
  if (task.mode === "restore") return sayIfSlow(log, "Restoring…", restore(database, task.file, config.hostZone));
  if (task.mode === "forget") return (await import("./forget.ts")).forget(database, task.place);

  const { DailyBackups } = await import("./db/backup/daily-backups.ts");
  const botsLog = isBot(task) ? log : undefined;
  const backups = config.databaseUrl
    ? undefined
    : new DailyBackups(database, config.dataDir, () => new Date(), botsLog);
  let failure: Fatal | undefined;
  if (task.mode === "console") failure = await (await import("./run-console.ts")).runConsole(config, database, log);
  else await (await import("./run-bot.ts")).runBot(task.mode, config, database, backups, log);
  if (backups) await backUpAtStop(backups, log);
  if (failure) throw failure;
}

/** The games themselves are saved already, so a failure here is only a warning. */
function backUpAtStop(backups: DailyBackups, log: Log): Promise<void> {
  return sayIfSlow(log, "Writing the daily backup…", backups.update()).catch((error: unknown) =>
    log.warn({ error: describeError(error) }, "Failed at the daily backup"),
  );
}

async function backUp(database: Database, file: string): Promise<void> {
  const { writeBackup } = await import("./db/backup/backup-file.ts");
  console.log(`Backed up ${await writeBackup(database, file)} rows to ${file}.`);
}

async function restore(database: Database, file: string, hostZone: string): Promise<void> {
  const { restoreBackup } = await import("./db/backup/backup-file.ts");
  await restoreBackup(database, file, hostZone);
  console.log(`Restored ${file}.`);
}

function exit(code: number, stream: NodeJS.WriteStream, text: string): void {
  // Idle sockets would keep the process alive, so it exits as soon as its last line has been written.
  stream.write(text, () => process.exit(code));
}

function fail(error: unknown): void {
  const unexpected = isOutOfMemory(rootMessage(error))
    ? OUT_OF_MEMORY
    : `Unexpected failure. Please report it: ${JSON.stringify(describeError(error))}`;
  exit(1, process.stderr, `cardtable: ${error instanceof Fatal ? error.message : unexpected}\n`);
}

// Node's own report would print the whole error, which can hold tokens.
process.on("uncaughtException", fail);
process.stdout.on("error", () => process.exit(0)); // The pipe's reader has closed it.
main().then(() => exit(0, process.stdout, ""), fail);
