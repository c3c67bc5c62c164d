import fs from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { parseConfig, SETTING_NAMES, whereGamesAre } from "../src/config.ts";
import { readEnvFile, variablesIn } from "../src/env-file.ts";
import { scratchFolder } from "./support/scratch.ts";

function fromFile(contents) {
  const path = join(scratchFolder(), ".env");
  fs.writeFileSync(path, contents);
  return parseConfig(variablesIn(readEnvFile(path), SETTING_NAMES), {});
}

const TOKEN = "MTMwMDAw.Gs3cret.b0t-t0ken_x";
const CLEAN = `DISCORD_TOKEN=${TOKEN}\nRATE_LIMIT=7\n`;

test.each([
  ["with a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["by PowerShell", iconv.encode(CLEAN, "utf16le", { addBOM: true })],
  ["in Windows-1252", iconv.encode(`# Zoë's bot\n${CLEAN}`, "windows-1252")],
  [
    "with quotes, spaces and comments",
    `# mine\nexport DISCORD_TOKEN = "Bot ${TOKEN}"\nrate_limit=7 # few\nDATABASE_URL=\n# PORT=1`,
  ],
  ["with the token on a line of its own", `${TOKEN}\nRATE_LIMIT=7`],
  ["with the token under its name", `DISCORD_TOKEN=\n${TOKEN}\nRATE_LIMIT=7`],
  ["above the example's empty lines", `${CLEAN}${fs.readFileSync(".env.example")}`],
  ["with an older token above", `DISCORD_TOKEN=old.old.old\n${CLEAN}`],
  ["with curly quotes", `DISCORD_TOKEN=“${TOKEN}”\nRATE_LIMIT=‘7’`],
  ["with angle brackets", `DISCORD_TOKEN=<${TOKEN}>\nRATE_LIMIT=7`],
])(".env saved %s gives the same settings", (_, contents) => {
  expect(fromFile(contents)).toEqual({ ...parseConfig({}, {}), token: TOKEN, rateLimit: 7 });
});

test.each([
  ["a setting without =", "# mine\nDATABASE_URL postgres://db/x", /^Line 2 .* Write it as DATABASE_URL=value/],
  ["a URL alone", "postgres://u:s3cret@db/x", /^Line 1 .* Write it as DATABASE_URL=value/],
  ["a line for Command Prompt", `set DISCORD_TOKEN=${TOKEN}`, /Write it as DISCORD_TOKEN=value/],
  ["the placeholder itself", "DISCORD_TOKEN=<token>", /DISCORD_TOKEN is not valid.* three parts.* npm start setup/],
  ["the public key for a token", `DISCORD_TOKEN=${"ab".repeat(32)}`, /DISCORD_TOKEN is not valid/],
  ["an accent in a code page", iconv.encode("DATA_DIR=/Zoë", "windows-1252"), /^Line 1 .* Save the file as UTF-8/],
  ["UTF-32", iconv.encode(CLEAN, "utf-32le"), /not plain text/],
  ["rich text", `{\\rtf1\\ansi \\cf0 ${CLEAN}}`, /not plain text/],
])(".env with %s gets its cause", (_, contents, cause) => {
  expect(() => fromFile(contents)).toThrow(cause);
});

test("the quotes that Docker keeps are dropped", () => {
  expect(parseConfig({}, { DISCORD_TOKEN: `"${TOKEN}"`, PORT: '""' })).toMatchObject({ token: TOKEN, port: undefined });
});

test("SERVE takes ids as a refusal gives them", () => {
  const ids = ["1300000000000000001", "chat:1300000000000000002", "dm:1300000000000000003"];
  const serve = (SERVE) => parseConfig({}, { SERVE }).serve;
  expect(["", "Everyone", ids.join(", ")].map(serve)).toEqual([[], "everyone", ids]);
});

test("a start names a Postgres without its secrets", () => {
  const config = parseConfig(
    {},
    { DATABASE_URL: "postgres://me:s3cret@db.example:5432/games?password=s3cret&user=a@b" },
  );
  expect(whereGamesAre(config)).toBe("Your games are in Postgres, at db.example:5432/games.");
});

test("the environment wins, unless it is empty", () => {
  expect(parseConfig({ PORT: "1", RATE_LIMIT: "2" }, { PORT: "3", RATE_LIMIT: "" })).toMatchObject({
    port: 3,
    rateLimit: 2,
  });
  expect(parseConfig({}, {})).toMatchObject({ rateLimit: 40, logLevel: "info", port: undefined });
});

test.each([
  ["DISCORD_TOKEN", "“s3cret”"],
  ["SERVE", "s3cret"],
  ["DATABASE_URL", "mysql://u:s3cret@h/d"],
  ["DATABASE_URL", "postgres://u:s3cret#1@h/d"],
  ["DISCORD_GUILD_ID", "s3cret"],
  ["DISCORD_API_URL", "s3cret"],
  ["DISCORD_PUBLIC_KEY", "s3cret"],
  ["PORT", "65536"],
  ["SHARD_COUNT", "0"],
  ["SHARD_IDS", "0-3"],
  ["RATE_LIMIT", "-1"],
  ["LOG_LEVEL", "s3cret"],
])("a bad %s is named with its remedy, and not repeated", (name, value) => {
  expect(() => parseConfig({}, { [name]: value })).toThrow(
    new RegExp(`^${name} is not valid\\. Set it to (?!undefined)(?!.*s3cret)`),
  );
});

test("shards need a count, and one database between them", () => {
  expect(() => parseConfig({}, { SHARD_IDS: "2", SHARD_COUNT: "2" })).toThrow("SHARD_COUNT that is above every id");
  expect(() => parseConfig({}, { SHARD_IDS: "0", SHARD_COUNT: "2" })).toThrow("needs DATABASE_URL");
});

test(".env.example names every setting, and sets none", () => {
  const example = parse(fs.readFileSync(".env.example"));
  expect(Object.keys(example).sort()).toEqual([...SETTING_NAMES, "POSTGRES_PASSWORD"].sort());
  expect(parseConfig(example, {})).toEqual(parseConfig({}, {}));
});
