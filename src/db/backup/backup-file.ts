import { createHash } from "node:crypto";
import fs from "node:fs";
import { pipeline as connect, PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { publishPath } from "../../runtime/disk.ts";
import { errorCode, Fatal } from "../../runtime/fatal.ts";
import { isGzip } from "../../runtime/gzip.ts";
import type { Database } from "../database.ts";
import { type Counters, dump, load, migrationScripts, type RestoredRows } from "./dump.ts";

// Gzipped lines of JSON: a header, then `["table",{row}]` for each row, then a last line that counts them.
const FORMAT = "cardtable-backup";
const VERSION = 2;
/** Format 1 does not say which tables it has. They are those of this many migrations, or fit into them. */
const MIGRATIONS_OF_FORMAT_1 = 6;
const BATCH_CHARACTERS = 1_000_000;

const header = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  migrations: z.int().min(1).default(MIGRATIONS_OF_FORMAT_1),
});
const row = z.record(z.string(), z.unknown());
const footer = z.object({ rows: z.int(), counters: z.record(z.string(), z.int()) });

/**
 * Returns how many rows were written. The file appears only once it is whole, and not at all if its digest is
 * `unlessDigest`.
 */
export async function writeBackup(
  database: Database,
  path: string,
  unlessDigest?: string,
): Promise<number | undefined> {
  const unfinished = `${path}.unfinished`;
  const gzip = createGzip();
  const write = (text: string): Promise<void> =>
    new Promise((resolve, reject) => gzip.write(text, (error) => (error ? reject(error) : resolve())));
  let rows = 0;

  async function produce(): Promise<void> {
    await write(`${JSON.stringify({ format: FORMAT, version: VERSION, migrations: migrationScripts().length })}\n`);
    const counters = await dump(database, ({ table, json }) => {
      rows += json.length;
      return write(json.map((each) => `["${table}",${each}]\n`).join(""));
    });
    gzip.end(`${JSON.stringify({ rows, counters })}\n`);
  }

  try {
    const file = fs.createWriteStream(unfinished, { fd: fs.openSync(unfinished, "w", 0o600) });
    await Promise.all([produce(), pipeline(gzip, file)]);
    if (unlessDigest && unlessDigest === (await digestOfBackup(unfinished))) return undefined;
    publishPath(unfinished, path);
    return rows;
  } catch (error) {
    gzip.destroy();
    const isDisk = error instanceof Error && "syscall" in error && !("address" in error);
    throw isDisk
      ? new Fatal(`Cannot write ${path} (${errorCode(error)}). Choose a folder that exists and has room.`)
      : error;
  } finally {
    fs.rmSync(unfinished, { force: true });
  }
}

/** Equal for backups of the same data. Receipts come and go without a change. Undefined for a damaged file. */
export async function digestOfBackup(path: string): Promise<string | undefined> {
  const digest = createHash("sha256");
  try {
    for await (const line of linesOf(path)) {
      if (line.startsWith("[") && !line.startsWith('["receipts"')) digest.update(line);
    }
    return digest.digest("hex");
  } catch {
    return undefined;
  }
}

export async function restoreBackup(database: Database, path: string, hostZone: string): Promise<void> {
  const lines = linesOf(path);
  try {
    const first = await lines.next();
    if (first.done) throw damagedError(path);
    await load(database, readHeader(path, first.value).migrations, readRows(path, lines), hostZone);
  } finally {
    await lines.return(undefined);
  }
}

async function* readRows(path: string, lines: AsyncIterable<string>): AsyncGenerator<RestoredRows, Counters> {
  let batch: (RestoredRows & { json: string[]; characters: number }) | undefined;
  let rows = 0;
  let end: z.infer<typeof footer> | undefined;

  for await (const line of lines) {
    const [, table, json] = /^\["(\w+)",(.*)\]$/s.exec(line) ?? [];
    const columns = json ? Object.keys(parseLine(row, json) ?? {}) : [];
    const fits = table === batch?.table && columns.join() === batch?.columns.join();
    if (batch && (!fits || batch.characters > BATCH_CHARACTERS)) {
      yield batch;
      batch = undefined;
    }
    end = table ? undefined : parseLine(footer, line);
    // A damaged row is not counted, so the count in the last line shows it.
    if (!table || !json || columns.length === 0) continue;
    batch ??= { table, columns, json: [], characters: 0 };
    batch.json.push(json);
    batch.characters += json.length;
    rows++;
  }
  if (end?.rows !== rows) throw damagedError(path);
  return end.counters;
}

function parseLine<T>(schema: z.ZodType<T>, line: string): T | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function readHeader(path: string, line: string): z.infer<typeof header> {
  const read = parseLine(header, line);
  if (!read) throw new Fatal(`${path} is not a Cardtable backup. Use a file made by "cardtable backup".`);
  if (read.version > VERSION || read.migrations > migrationScripts().length) {
    throw new Fatal(`${path} is a backup from a later Cardtable. Upgrade first.`);
  }
  return read;
}

function damagedError(path: string): Fatal {
  return new Fatal(`${path} is cut off or damaged, so nothing was restored. Use another backup.`);
}

async function* linesOf(path: string): AsyncGenerator<string> {
  try {
    const file = await fs.promises.open(path);
    const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0);
    // Browsers and file managers often unpack a download, so a plain file is read too.
    const unpack = isGzip(buffer) ? createGunzip() : new PassThrough();
    const input = connect(file.createReadStream({ start: 0 }), unpack, () => {});
    // readline cannot be used, because it also breaks lines at U+2028, which JSON does not escape.
    let rest = "";
    for await (const chunk of input.setEncoding("utf8") as AsyncIterable<string>) {
      const [first, ...others] = chunk.split("\n");
      const lines = [rest + first, ...others];
      rest = lines.pop() ?? "";
      yield* lines;
    }
    if (rest) yield rest;
  } catch (error) {
    const code = errorCode(error);
    throw code?.startsWith("Z_")
      ? damagedError(path)
      : new Fatal(`Cannot read ${path} (${code}). Check the file's name.`);
  }
}
