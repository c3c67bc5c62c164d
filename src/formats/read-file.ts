import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { Refusal } from "../domain/refusal.ts";
import { errorCode } from "../runtime/fatal.ts";
import { isGzip } from "../runtime/gzip.ts";
import { readSpreadsheet } from "./csv/read-spreadsheet.ts";
import { type Incoming, MAX_UNPACKED_BYTES, MIB, type ReadOptions } from "./incoming.ts";
import { readJson } from "./json/read-json.ts";
import { decodeText } from "./text.ts";

const WHAT_FITS = "I can import a spreadsheet saved as CSV, a BG Stats export, or a Cardtable export.";
const SAVE_AS_CSV = "Save the sheet as CSV (or unzip it) and import that.";

const OTHER_KINDS: readonly (readonly [signature: RegExp, explanation: string])[] = [
  [/^(89504e47|ffd8ff|47494638|52494646.{8}57454250|.{8}66747970)/, `This is a picture or a video. ${WHAT_FITS}`],
  [/^25504446/, `This is a PDF. ${WHAT_FITS}`],
  [/^504b0304/, `This is a zip archive or an Excel workbook, which I don't open. ${SAVE_AS_CSV}`],
  [/^d0cf11e0/, `This is an Excel workbook, which I don't open. ${SAVE_AS_CSV}`],
];

/** Reads any file that can be imported, by what is in it and not by its name. */
export async function readFile(upload: Buffer, options: ReadOptions): Promise<Incoming> {
  const bytes = await decompress(upload);
  const signature = bytes.subarray(0, 12).toString("hex");
  const other = OTHER_KINDS.find(([pattern]) => pattern.test(signature));
  if (other) throw new Refusal(other[1]);

  const text = decodeText(bytes);
  if (text === null)
    throw new Refusal(`I can't read this as text. If it is a sheet, save it as CSV UTF-8. ${WHAT_FITS}`);
  if (text.trim() === "") throw new Refusal(`This file is empty. ${WHAT_FITS}`);
  return /^\s*(\{|\[\s*([{["\]]|\d+\s*,))/.test(text) ? readJson(text, options) : readSpreadsheet(text, options);
}

/** Makes a file quick to store. `readFile` reads the result as it would the original. */
export async function compress(upload: Buffer): Promise<Buffer> {
  return isGzip(upload) ? upload : promisify(gzip)(upload, { level: 1 });
}

async function decompress(upload: Buffer): Promise<Buffer> {
  if (!isGzip(upload)) return upload;
  try {
    return await promisify(gunzip)(upload, { maxOutputLength: MAX_UNPACKED_BYTES, chunkSize: MIB });
  } catch (error) {
    throw new Refusal(
      errorCode(error) === "ERR_BUFFER_TOO_LARGE"
        ? `This file unpacks to more than ${MAX_UNPACKED_BYTES / MIB} MiB, the limit for one import.`
        : "This gzip file is damaged or cut off. Download it again.",
    );
  }
}
