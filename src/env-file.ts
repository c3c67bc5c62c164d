// The `.env` in the working folder, as people save it.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { userInfo } from "node:os";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parse } from "dotenv";
import { errorCode, Fatal } from "./runtime/fatal.ts";

const ENV_FILE = ".env";
/** Notepad and TextEdit add the ending, and then hide it. */
const ENV_FILE_FROM_EDITOR = ".env.txt";
const OWNER_ONLY = 0o600;
const BARE_TOKEN = /^(Bot )?[\w-]{6,}\.[\w-]{6,}\.[\w-]{6,}$/;

export type Variables = Readonly<Record<string, string | undefined>>;

export interface EnvFile {
  readonly name: string;
  readonly lines: readonly string[];
}

/** Without the quotes or angle brackets that an editor, an example or Docker leaves around it. */
export function bareValue(text = ""): string {
  return text
    .trim()
    .replace(/^["'“”„‘’«<](.*)["'“”‘’»>]$/, "$1")
    .trim();
}

export function findEnvFile(): EnvFile {
  const file = readEnvFile(ENV_FILE);
  if (hasToken(file)) return file;
  const fromEditor = readEnvFile(ENV_FILE_FROM_EDITOR);
  if (!file.lines.some(setsSomething)) return fromEditor.lines.some(setsSomething) ? fromEditor : file;
  if (!hasToken(fromEditor)) return file;
  throw new Fatal(
    `The token is in ${fromEditor.name}, but ${file.name} has settings too. Put them all in one of the two.`,
  );
}

function hasToken({ lines }: EnvFile): boolean {
  return lines.map(readLine).some((entry) => entry?.[0] === "DISCORD_TOKEN" && entry[1] !== "");
}

export function readEnvFile(name: string): EnvFile {
  let text: string;
  try {
    // This follows a byte order mark, as PowerShell saves UTF-16.
    text = legacyHookDecode(fs.readFileSync(name));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return { name, lines: [] };
    throw new Fatal(`Cannot read ${name} (${errorCode(error)}). Make it a file that this user can read.`);
  }
  if (text.includes("\0") || text.startsWith("{\\rtf")) {
    throw new Fatal(`${name} is not plain text. Save it as plain text, in UTF-8.`);
  }
  return { name, lines: text.split(/\r\n?|\n/) };
}

/** Of several lines for one setting, the last that has a value counts. */
export function variablesIn({ name: file, lines }: EnvFile, names: readonly string[]): Variables {
  const looksLikeSetting = new RegExp(`\\b(${names.join("|")})\\b|postgres(ql)?://`, "i");
  const variables: Record<string, string> = {};
  for (const [index, line] of lines.entries()) {
    const where = `Line ${index + 1} of ${file}`;
    const [name, value] = readLine(line) ?? [];
    // dotenv skips a line that it cannot read. A lost DATABASE_URL would quietly start an empty database.
    if (!name && setsSomething(line) && looksLikeSetting.test(line)) {
      const meant = looksLikeSetting.exec(line)?.[1]?.toUpperCase() ?? "DATABASE_URL";
      throw new Fatal(`${where} cannot be read. Write it as ${meant}=value.`);
    }
    if (!name || !value || !names.includes(name)) continue;
    if (value.includes("\ufffd")) throw new Fatal(`${where} is not in UTF-8. Save the file as UTF-8.`);
    variables[name] = value;
  }
  return variables;
}

function readLine(line: string): [name: string, value: string] | undefined {
  if (BARE_TOKEN.test(bareValue(line))) return ["DISCORD_TOKEN", bareValue(line)];
  const [entry] = Object.entries(parse(line));
  return entry && [entry[0].toUpperCase(), bareValue(entry[1])];
}

function setsSomething(line: string): boolean {
  return !/^\s*(#|$)/.test(line) && readLine(line)?.[1] !== "";
}

export function withoutToken({ name, lines }: EnvFile): EnvFile {
  const isToken = (line: string): boolean =>
    readLine(line)?.[0] === "DISCORD_TOKEN" || /^[^#]*\bDISCORD_TOKEN\b/i.test(line);
  return { name, lines: lines.map((line) => (isToken(line) ? "" : line)) };
}

/** Writes `.env` with the file's other lines. It is closed to other users before the token is in it. */
export function saveToken(file: EnvFile, token: string): void {
  const others = withoutToken(file).lines.join("\n");
  const text = `${others.trim()}\nDISCORD_TOKEN=${token}\n`;
  try {
    fs.appendFileSync(ENV_FILE, "", { mode: OWNER_ONLY });
    fs.chmodSync(ENV_FILE, OWNER_ONLY);
    // Windows has access lists in place of modes.
    if (process.platform === "win32") {
      spawnSync("icacls", [ENV_FILE, "/inheritance:r", "/grant:r", `${userInfo().username}:F`]);
    }
    fs.writeFileSync(ENV_FILE, text.trimStart());
  } catch (error) {
    throw new Fatal(
      `Cannot write ${ENV_FILE} (${errorCode(error)}). Run this in a folder that this user can write to.`,
    );
  }
}
