import { resolve } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { hasEmbeddedDatabase } from "./db/engines/data-folder.ts";
import { bareValue, type EnvFile, findEnvFile, type Variables, variablesIn } from "./env-file.ts";
import type { Serve } from "./interactions/access.ts";
import { Fatal } from "./runtime/fatal.ts";
import { howToRun } from "./runtime/how-to-run.ts";
import { LOG_LEVELS } from "./runtime/log.ts";

export interface Config {
  readonly token: string | undefined;
  readonly serve: Serve;
  readonly databaseUrl: string | undefined;
  readonly dataDir: string;
  readonly guildId: string | undefined;
  readonly apiUrl: string | undefined;
  readonly publicKey: string | undefined;
  readonly host: string;
  readonly port: number | undefined;
  readonly metricsPort: number | undefined;
  readonly shardCount: number | undefined;
  readonly shardIds: readonly number[] | undefined;
  readonly rateLimit: number;
  readonly logLevel: (typeof LOG_LEVELS)[number];
  readonly hostZone: string;
}

const wholeNumber = (min: number, max: number) =>
  z.string().regex(/^\d+$/).transform(Number).pipe(z.int().min(min).max(max));
const url = (protocol: RegExp) => z.string().refine((text) => URL.canParse(text) && protocol.test(text));

/** A setting's description says what it must be. It completes the error for a bad value. */
const SETTINGS = z.object({
  DISCORD_TOKEN: z
    .string()
    .transform((text) => text.replace(/^Bot\s+/i, ""))
    .pipe(z.string().regex(/^[\w-]+(\.[\w-]+)+$/))
    .optional()
    .describe(
      `the token from the Bot page of the Discord developer portal, which has three parts with dots between. Or run: ${howToRun("setup")}`,
    ),
  SERVE: z
    .string()
    .toLowerCase()
    .transform((text) => text.split(/[\s,;]+/).filter(Boolean))
    .pipe(z.array(z.string().regex(/^(everyone|(chat:|dm:)?\d{15,20})$/)))
    .default([])
    .describe("everyone, or places' ids as the bot's refusal gives them, with commas between"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\/\S*$/)
    // Postgres allows a list of hosts, which is no valid URL.
    .refine((text) => URL.canParse(text.replace(/,[^/@]*(?=\/|$)/, "")))
    .optional()
    .describe("like postgres://user:password@host:5432/cardtable, with any # / ? or @ in the password percent-encoded"),
  DATA_DIR: z.string().optional(),
  DISCORD_GUILD_ID: z
    .string()
    .regex(/^\d{15,20}$/)
    .optional()
    .describe("a server's id: right-click the server, Copy Server ID"),
  DISCORD_API_URL: url(/^https?:\/\//)
    .optional()
    .describe("a URL like http://127.0.0.1:3000/api"),
  DISCORD_PUBLIC_KEY: z
    .string()
    .regex(/^[\da-f]{64}$/i)
    .optional()
    .describe("the 64-digit Public Key from the developer portal"),
  HOST: z
    .string()
    .regex(/^[\w.:%-]+$/)
    .default("0.0.0.0")
    .describe("an address to listen on, like 127.0.0.1"),
  PORT: wholeNumber(0, 65_535).optional().describe("a port number up to 65535"),
  METRICS_PORT: wholeNumber(0, 65_535).optional().describe("a port number up to 65535"),
  SHARD_COUNT: wholeNumber(1, 100_000).optional().describe("a whole number, 1 or more"),
  SHARD_IDS: z
    .string()
    .regex(/^\d+(\s*,\s*\d+)*$/)
    .transform((text) => [...new Set(text.split(",").map(Number))])
    .optional()
    .describe("shard numbers with commas between, like 0,1"),
  RATE_LIMIT: wholeNumber(0, 1_000_000).default(40).describe("a whole number, or 0 for no limit"),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS))
    .default("info")
    .describe(`one of ${LOG_LEVELS.join(", ")}`),
});

type Name = keyof typeof SETTINGS.shape;
export const SETTING_NAMES = Object.keys(SETTINGS.shape) as Name[];

/** Reads `.env` in the working folder, and the environment, which wins. */
export function loadConfig(file: EnvFile = findEnvFile()): Config {
  // Docker passes empty lines on, and discord.js would read an empty SHARD_COUNT as 0.
  for (const name of SETTING_NAMES) if (!bareValue(process.env[name])) delete process.env[name];
  return parseConfig(variablesIn(file, SETTING_NAMES), process.env);
}

/** Undefined unless the text has a token's shape. It may be a whole line of `.env`. */
export function parseToken(text: string): string | undefined {
  return SETTINGS.shape.DISCORD_TOKEN.safeParse(bareValue(text.replace(/^\s*DISCORD_TOKEN\s*=/, ""))).data;
}

export function parseConfig(file: Variables, environment: Variables): Config {
  const given = SETTING_NAMES.map((name) => [name, bareValue(environment[name]) || file[name] || undefined]);
  const { data, error } = SETTINGS.safeParse(Object.fromEntries(given));
  if (error) {
    // The value is never repeated: it may be a secret.
    const name = error.issues[0]?.path[0] as Name;
    throw new Fatal(`${name} is not valid. Set it to ${SETTINGS.shape[name].description}.`);
  }

  const { SHARD_IDS: shardIds, SHARD_COUNT: shardCount } = data;
  if (shardIds?.some((id) => id >= (shardCount ?? 0))) {
    throw new Fatal("SHARD_IDS needs a SHARD_COUNT that is above every id. Shards are numbered from 0.");
  }
  if (shardIds && !data.DATABASE_URL) {
    throw new Fatal(
      "SHARD_IDS needs DATABASE_URL, or each process would keep its own data. Set it to a shared Postgres.",
    );
  }
  return {
    token: data.DISCORD_TOKEN,
    serve: data.SERVE.includes("everyone") ? "everyone" : data.SERVE,
    databaseUrl: data.DATABASE_URL,
    dataDir: resolve(data.DATA_DIR ?? defaultDataDir(environment)),
    guildId: data.DISCORD_GUILD_ID,
    apiUrl: data.DISCORD_API_URL?.replace(/(\/v\d+)?\/*$/, ""),
    publicKey: data.DISCORD_PUBLIC_KEY,
    host: data.HOST,
    port: data.PORT,
    metricsPort: data.METRICS_PORT,
    shardCount,
    shardIds,
    rateLimit: data.RATE_LIMIT,
    logLevel: data.LOG_LEVEL,
    hostZone: hostZone(),
  };
}

/** Outside the code's folder, which an upgrade replaces. The Docker image names its volume. */
function defaultDataDir({ CARDTABLE_VOLUME: volume }: Variables): string {
  if (volume) return volume;
  return hasEmbeddedDatabase("data") ? "data" : envPaths("cardtable", { suffix: "" }).data;
}

/** A URL's user, password and parameters are left out. */
export function whereGamesAre({ databaseUrl, dataDir }: Config): string {
  if (!databaseUrl) return `Your games are in ${dataDir}.`;
  const server = databaseUrl.replace(/\?.*/, "").replace(/^\w+:\/\/(.*@)?/, "");
  return `Your games are in Postgres, at ${server}.`;
}

function hostZone(): string {
  const zone: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone && zone !== "Etc/Unknown" ? zone : "UTC";
}
