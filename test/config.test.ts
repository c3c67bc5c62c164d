import fs from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { parseConfig, readEnvFile, SETTING_NAMES } from "../src/config.ts";
import { scratchFolder } from "./support/scratch.ts";

function fromFile(contents) {
  const path = join(scratchFolder(), ".env");
  fs.writeFileSync(path, contents);
  return parseConfig(readEnvFile(path), {});
}

const CLEAN = "DISCORD_TOKEN=a.b-c\nRATE_LIMIT=7\n";

test.each([
  ["with a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["by PowerShell", iconv.encode(CLEAN, "utf16le", { addBOM: true })],
  [
    "with quotes, spaces and comments",
    '# mine\nexport DISCORD_TOKEN = "Bot a.b-c"\nrate_limit=7 # few\nDATABASE_URL=\n# PORT=1',
  ],
])(".env saved %s gives the same settings", (_, contents) => {
  expect(fromFile(contents)).toEqual({ ...parseConfig({}, {}), token: "a.b-c", rateLimit: 7 });
});

test("a line that dotenv would skip is an error, not an unset setting", () => {
  expect(() => fromFile("DATABASE_URL postgres://db/x")).toThrow("The line with DATABASE_URL");
});

test("a file that is not text is an error", () => {
  expect(() => fromFile(iconv.encode(CLEAN, "utf-32le"))).toThrow("Save it as UTF-8");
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
  const example = readEnvFile(".env.example");
  expect(Object.keys(example).sort()).toEqual([...SETTING_NAMES, "POSTGRES_PASSWORD"].sort());
  expect(parseConfig(example, {})).toEqual(parseConfig({}, {}));
});
