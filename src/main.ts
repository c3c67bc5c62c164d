#!/usr/bin/env node
import fs from "node:fs";
import { setFlagsFromString } from "node:v8";
import { parseCommandLine, TOKEN_HELP } from "./command-line.ts";
import { loadConfig } from "./config.ts";
import type { Database } from "./db/database.ts";
import { openDatabase } from "./db/engines/open.ts";
import { Fatal, isOutOfMemory, OUT_OF_MEMORY, rootMessage } from "./runtime/fatal.ts";
import { describeError, openLog } from "./runtime/log.ts";
import { sayIfSlow } from "./runtime/slow-step.ts";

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

  // V8 sizes the heap by the machine, and not by a cap on the process. Without this, a busy bot outgrows 512 MB.
  // The embedded engine leaves less room, and pays for that with more collections.
  setFlagsFromString(`--heap-growing-percent=${config.databaseUrl ? 100 : 40}`);
  // Optimising the embedded Postgres would take more memory than a small host can spare.
  if (!config.databaseUrl) setFlagsFromString("--liftoff-only");
  const log = await openLog(config.logLevel, isBot ? process.stdout : process.stderr);
  // This comes first, because no timer could say it while the embedded engine is starting.
  const embedded = `the embedded database in ${config.dataDir}. It takes a moment to open…`;
  if (isBot) log.info(config.databaseUrl ? "Using Postgres" : `DATABASE_URL is not set: using ${embedded}`);
  else if (!config.databaseUrl && (mode === "console" || process.stdout.isTTY)) console.log(`Using ${embedded}`);
  const database = await openDatabase(config, log);
  try {
    // Each mode loads only its own code, which keeps the others quick to start.
    if (request.mode === "backup") await sayIfSlow(log, "Writing the backup…", backUp(database, request.file));
    else if (request.mode === "restore")
      await sayIfSlow(log, "Restoring…", restore(database, request.file, config.hostZone));
    else if (isBot) await (await import("./run-bot.ts")).runBot(mode, config, database, log);
    else await (await import("./run-console.ts")).runConsole(config, database, log);
  } finally {
    await database.close();
  }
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
