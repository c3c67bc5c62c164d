import { gunzipSync } from "node:zlib";
import { Refusal } from "../domain/refusal.ts";
import { errorCode } from "../runtime/fatal.ts";
import { isGzip } from "../runtime/gzip.ts";
import { readCsv } from "./csv/read-csv.ts";
import { Incoming, type ReadFile, type ReadOptions } from "./incoming.ts";
import { MAX_UNPACKED_BYTES, MIB } from "./limits.ts";
import { readSheet } from "./sheet/read-sheet.ts";
import { decodeText } from "./text.ts";

type Reader = (options: ReadOptions, incoming: Incoming) => unknown;

const WHAT_FITS = "I can import a spreadsheet (.xlsx or CSV), a BG Stats export, or a Cardtable export.";

const ZIP = /^504b0304/;
const OTHER_KINDS: readonly (readonly [signature: RegExp, explanation: string])[] = [
  [/^(89504e47|ffd8ff|47494638|52494646.{8}57454250|.{8}66747970)/, `This is a picture or a video. ${WHAT_FITS}`],
  [/^25504446/, `This is a PDF. ${WHAT_FITS}`],
  [/^d0cf11e0/, "This is an old Excel workbook, or one with a password. Save it as .xlsx or CSV, without a password."],
];

/** Reads any file that can be imported, by what is in it and not by its name. It belongs in the worker. */
export async function readFile(upload: Buffer, options: ReadOptions): Promise<ReadFile> {
  const incoming = new Incoming(options.answers);
  const read = await openByKind(decompress(upload), incoming);
  await read(options, incoming);
  return { games: incoming.games, findings: { ...incoming.findings, nameKeys: incoming.nameKeys } };
}

/** The reader that it gives no longer holds the file's text. Those of workbooks and JSON load when they are needed. */
async function openByKind(bytes: Buffer, incoming: Incoming): Promise<Reader> {
  const signature = bytes.subarray(0, 12).toString("hex");
  if (ZIP.test(signature)) return (await import("./xlsx/read-workbook.ts")).readWorkbook.bind(null, bytes);
  const other = OTHER_KINDS.find(([pattern]) => pattern.test(signature));
  if (other) throw new Refusal(other[1]);

  const decoded = decodeText(bytes, incoming.questions);
  if (decoded === null)
    throw new Refusal(`I can't read this as text. If it is a sheet, save it as CSV UTF-8. ${WHAT_FITS}`);
  const text = decoded.trim();
  if (text === "") throw new Refusal(`This file is empty. ${WHAT_FITS}`);
  if (/^<[?!a-z]/i.test(text) && text.endsWith(">")) throw new Refusal(`This is XML or a web page. ${WHAT_FITS}`);
  const isJson = /^(\{|\[\s*([{["\]]|\d+\s*,))/.test(text);
  if (!isJson) return readSheet.bind(null, readCsv(decoded));
  const { parseJson, readJson } = await import("./json/read-json.ts");
  return readJson.bind(null, parseJson(decoded));
}

function decompress(upload: Buffer): Buffer {
  if (!isGzip(upload)) return upload;
  try {
    // The file ends in its unpacked size. One chunk of that size saves a copy of the whole.
    const chunkSize = Math.min(upload.readUInt32LE(upload.length - 4), MAX_UNPACKED_BYTES) + MIB;
    return gunzipSync(upload, { maxOutputLength: MAX_UNPACKED_BYTES, chunkSize });
  } catch (error) {
    throw new Refusal(
      errorCode(error) === "ERR_BUFFER_TOO_LARGE"
        ? `This file unpacks to more than ${MAX_UNPACKED_BYTES / MIB} MiB, the limit for one import.`
        : "This gzip file is damaged or cut off. Download it again.",
    );
  }
}
