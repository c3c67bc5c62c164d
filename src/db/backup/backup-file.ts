import fs from "node:fs";
import { pipeline as connect, PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { isGzip } from "../../formats/text.ts";
import { publishPath } from "../../runtime/disk.ts";
import { errorCode, Fatal } from "../../runtime/fatal.ts";
import type { Database } from "../database.ts";
import { type Counters, dump, load, type Rows } from "./dump.ts";

// Gzipped lines of JSON: a header, then `["table",{row}]` for each row, then a last line that counts them.
const FORMAT = "cardtable-backup";
const VERSION = 1;
const BATCH_CHARACTERS = 1_000_000;

const header = z.object({ format: z.literal(FORMAT), version: z.int() });
const footer = z.object({ rows: z.int(), counters: z.record(z.string(), z.int()) });

/** Returns how many rows were written. The file appears only once it is whole. */
export async function writeBackup(database: Database, path: string): Promise<number> {
  const unfinished = `${path}.unfinished`;
  const gzip = createGzip();
  const write = (text: string): Promise<void> =>
    new Promise((resolve, reject) => gzip.write(text, (error) => (error ? reject(error) : resolve())));
  let rows = 0;

  async function produce(): Promise<void> {
    await write(`${JSON.stringify({ format: FORMAT, version: VERSION })}\n`);
    const counters = await dump(database, ({ table, json }) => {
      rows += json.length;
      return write(json.map((row) => `["${table}",${row}]\n`).join(""));
    });
    gzip.end(`${JSON.stringify({ rows, counters })}\n`);
  }

  try {
    const file = fs.createWriteStream(unfinished, { fd: fs.openSync(unfinished, "w", 0o600) });
    await Promise.all([produce(), pipeline(gzip, file)]);
    publishPath(unfinished, path);
    return rows;
  } catch (error) {
    gzip.destroy();
    fs.rmSync(unfinished, { force: true });
    const isDisk = error instanceof Error && "syscall" in error && !("address" in error);
    throw isDisk
      ? new Fatal(`Cannot write ${path} (${errorCode(error)}). Choose a folder that exists and has room.`)
      : error;
  }
}

export function restoreBackup(database: Database, path: string): Promise<void> {
  return load(database, readBackup(path));
}

async function* readBackup(path: string): AsyncGenerator<Rows, Counters> {
  let batch = { table: "", json: [] as string[], characters: 0 };
  let rows = 0;
  let end: z.infer<typeof footer> | undefined;
  let started = false;

  for await (const line of linesOf(path)) {
    if (!started) {
      checkHeader(path, line);
      started = true;
      continue;
    }
    const [, table, json] = /^\["(\w+)",(.*)\]$/s.exec(line) ?? [];
    if (batch.json.length > 0 && (table !== batch.table || batch.characters > BATCH_CHARACTERS)) {
      yield batch;
      batch = { table: "", json: [], characters: 0 };
    }
    end = table ? undefined : parseLine(footer, line);
    if (!table || !json) continue;
    batch.table = table;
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

function checkHeader(path: string, line: string): void {
  const version = parseLine(header, line)?.version;
  if (version === undefined)
    throw new Fatal(`${path} is not a Cardtable backup. Use a file made by "cardtable backup".`);
  if (version > VERSION)
    throw new Fatal(`${path} is a backup of format ${version}, from a later Cardtable. Upgrade first.`);
}

function damagedError(path: string): Fatal {
  return new Fatal(`${path} is cut off or damaged, so nothing was restored. Use another backup.`);
}

async function* linesOf(path: string): AsyncGenerator<string> {
  try {
    const file = await fs.promises.open(path);
    const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0);
    // Browsers and file managers unpack a download unasked, and it is no less a backup for that.
    const unpack = isGzip(buffer) ? createGunzip() : new PassThrough();
    const input = connect(file.createReadStream({ start: 0 }), unpack, () => {});
    // Not readline: it also breaks at U+2028, which JSON leaves bare inside strings.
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
