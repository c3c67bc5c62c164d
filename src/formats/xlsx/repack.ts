import { Unzip, UnzipInflate, zipSync } from "fflate";
import { Refusal } from "../../domain/refusal.ts";
import { formatCount } from "../../domain/text.ts";
import { MIB } from "../limits.ts";

const MAX_WORKBOOK_BYTES = 50 * MIB;
/** Deflate packs a thousandfold at best, so one slice cannot overshoot the limit by much. */
const SLICE_BYTES = 4096;
const MAX_CELLS = 10_000_000;
const PLACE = /<(?:\w+:)?(?:row|c)\s[^<>]*?(?<=\s)r\s*=\s*["']([^"'<>]*)["'][^<>]*>/g;

/**
 * A workbook's XML in a zip that is safe to hand to the library, which would unpack any amount. The bytes are
 * counted as they come, because the sizes that a zip states may be false.
 */
export function repack(bytes: Buffer): Buffer {
  const parts = new Map<string, Uint8Array[]>();
  let unpacked = 0;
  const unzip = new Unzip((file) => {
    if (!/\.(xml|rels)$/.test(file.name)) return;
    parts.set(file.name, []);
    file.ondata = (error, chunk) => {
      if (error) throw error;
      unpacked += chunk.length;
      parts.get(file.name)?.push(chunk);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  try {
    for (let at = 0; at < bytes.length && unpacked <= MAX_WORKBOOK_BYTES; at += SLICE_BYTES)
      unzip.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
  } catch {
    throw damaged();
  }
  if (unpacked > MAX_WORKBOOK_BYTES)
    throw new Refusal(
      `This workbook unpacks to more than ${MAX_WORKBOOK_BYTES / MIB} MiB, the limit. Save its sheet as CSV.`,
    );
  if (!parts.has("xl/workbook.xml"))
    throw new Refusal("This is a zip archive, but no Excel workbook. Unzip it, or save the sheet as .xlsx or CSV.");

  const files = [...parts].map(([name, chunks]) => [name, prepare(Buffer.concat(chunks))]);
  const { buffer, byteOffset, length } = zipSync(Object.fromEntries(files), { level: 0 });
  return Buffer.from(buffer, byteOffset, length);
}

function prepare(part: Buffer): Buffer {
  if (!part.includes("sheetData")) return part;
  const xml = String(part);
  checkExtent(xml);
  // The library reads `#REF!` as an empty cell, which would take a player out of a game without a word.
  return xml.includes(' t="e"') ? Buffer.from(xml.replaceAll(' t="e"', ' t="str"')) : part;
}

/** The library fills in every cell up to the farthest one, so one stray cell could make billions. */
function checkExtent(worksheet: string): void {
  let [rows, columns] = [1, 1];
  for (const [tag, place = ""] of worksheet.matchAll(PLACE)) {
    const [, letters = "", digits] = /^([A-Z]{0,3})(\d{1,7})$/.exec(place) ?? [];
    if (!digits) throw damaged();
    // A cell or a row that has only a format closes itself, and is not filled in.
    if (tag.endsWith("/>") || !letters) continue;
    rows = Math.max(rows, Number(digits));
    columns = Math.max(
      columns,
      [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  if (rows * columns > MAX_CELLS) {
    throw new Refusal(
      `A sheet of this workbook reaches to row ${formatCount(rows)} and column ${formatCount(columns)}, and the limit is ${formatCount(MAX_CELLS)} cells. Delete what stands far from the games.`,
    );
  }
}

export function damaged(): Refusal {
  return new Refusal("This workbook is damaged or cut off. Open it, and save it again as .xlsx or CSV.");
}
