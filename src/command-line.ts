import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { Fatal } from "./runtime/fatal.ts";

export const TOKEN_HELP =
  "To go online, create an application at https://discord.com/developers/applications, copy the token from its Bot page, and put DISCORD_TOKEN=that in a file named .env.";

const USAGE = `Cardtable: a group's game log, Lost Cities scores and Guess a Card, for Discord.

Usage:
  cardtable               The bot if DISCORD_TOKEN is set, otherwise the console
  cardtable gateway       The bot
  cardtable console       The same commands in this terminal
  cardtable http          The bot behind an HTTP endpoint, for replicas on Postgres
  cardtable backup FILE   Write the whole database to FILE
  cardtable restore FILE  Read FILE into an empty database
  cardtable --help        This text
  cardtable --version     The version

Settings come from the environment, or from .env in the working folder:
  DISCORD_TOKEN           The only one needed
  DATABASE_URL            Postgres 15 or later; without it, an embedded one in DATA_DIR (./data)
  DISCORD_GUILD_ID, DISCORD_API_URL, DISCORD_PUBLIC_KEY, HOST, PORT, SHARD_COUNT, SHARD_IDS, RATE_LIMIT, LOG_LEVEL`;

export type CommandLine =
  | { readonly mode: "gateway" | "console" | "http" | undefined }
  | { readonly mode: "backup"; readonly file: string }
  | { readonly mode: "restore"; readonly file: string }
  | { readonly mode: "print"; readonly text: string };

const FLAGS = { help: { type: "boolean", short: "h" }, version: { type: "boolean", short: "v" } } as const;

export function parseCommandLine(args: string[]): CommandLine {
  // Strict parsing would word an unknown flag in Node's way, which does not point to the help.
  const { values, positionals } = parseArgs({ args, options: FLAGS, strict: false });
  const [mode, file] = positionals;
  if (values.help || mode === "help") return { mode: "print", text: USAGE };
  if (values.version) {
    const { version } = createRequire(import.meta.url)("../package.json") as { version: string };
    return { mode: "print", text: version };
  }
  if (mode === "backup" || mode === "restore") {
    if (file && args.length === 2) return { mode, file };
    throw new Fatal(`"${mode}" takes one file. Run: cardtable ${mode} cardtable.backup.gz`);
  }
  if (args.length === 0) return { mode: undefined };
  if (args.length === 1 && (mode === "gateway" || mode === "console" || mode === "http")) return { mode };
  throw new Fatal(`"${args.join(" ")}" is not a command. Run "cardtable --help" to see those that are.`);
}
