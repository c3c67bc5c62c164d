import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { Fatal } from "./runtime/fatal.ts";
import { howToRun } from "./runtime/how-to-run.ts";

const USAGE = `Cardtable: a group's game log, Lost Cities scores and Guess a Card, for Discord.

Usage:
  cardtable               The bot if DISCORD_TOKEN is set, otherwise the console
  cardtable setup         Ask for a token, save it in .env, and start the bot
  cardtable gateway       The bot
  cardtable console       The same commands in this terminal
  cardtable http          The bot behind an HTTP endpoint, for replicas on Postgres
  cardtable backup FILE   Write the whole database to FILE
  cardtable restore FILE  Read FILE into an empty database
  cardtable forget PLACE  Delete all that one server or chat has stored, after asking
  cardtable --help        This text
  cardtable --version     The version

Settings come from the environment, or from .env in the working folder:
  DISCORD_TOKEN           The only one needed
  SERVE                   Ids of places to serve besides the owner's, or everyone
  DATABASE_URL            Postgres 15 or later; without it, an embedded one in DATA_DIR
  DATA_DIR                By default, this user's folder for application data
  DISCORD_GUILD_ID, DISCORD_API_URL, DISCORD_PUBLIC_KEY, HOST, PORT, METRICS_PORT,
  SHARD_COUNT, SHARD_IDS, RATE_LIMIT, LOG_LEVEL`;

const PLAIN_MODES = ["setup", "gateway", "console", "http"] as const;

export type CommandLine =
  | { readonly mode: undefined }
  | { readonly mode: "setup" }
  | { readonly mode: "console" }
  | { readonly mode: "gateway" | "http" }
  | { readonly mode: "forget"; readonly place: string }
  | { readonly mode: "backup"; readonly file: string }
  | { readonly mode: "restore"; readonly file: string }
  | { readonly mode: "print"; readonly text: string };

const FLAGS = { help: { type: "boolean", short: "h" }, version: { type: "boolean", short: "v" } } as const;

export function parseCommandLine(args: string[]): CommandLine {
  // Strict parsing would word an unknown flag in Node's way, which does not point to the help.
  const { values, positionals } = parseArgs({ args, options: FLAGS, strict: false });
  const [mode, argument] = positionals;
  if (values.help || mode === "help") return { mode: "print", text: USAGE };
  if (values.version) {
    const { version } = createRequire(import.meta.url)("../package.json") as { version: string };
    return { mode: "print", text: version };
  }
  if (mode === "backup" || mode === "restore") {
    if (argument && args.length === 2) return { mode, file: argument };
    throw new Fatal(`"${mode}" takes one file. Run: ${howToRun(mode, "cardtable.backup.gz")}`);
  }
  if (mode === "forget") {
    if (argument && args.length === 2) return { mode, place: argument };
    throw new Fatal('"forget" takes the id of one place. For a server, right-click it and press Copy Server ID.');
  }
  if (args.length === 0) return { mode: undefined };
  const plain = PLAIN_MODES.find((each) => each === mode);
  if (plain && args.length === 1) return { mode: plain };
  // Someone may put the token itself after it, and that must not be printed.
  if (plain === "setup") throw new Fatal('"setup" takes nothing after it. It asks for the token.');
  throw new Fatal(`"${args.join(" ")}" is not a command. Run "${howToRun("help")}" to see those that are.`);
}
