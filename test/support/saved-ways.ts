import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";

const CLEAN = "Date,Zoë,René’s dad\n2021-08-31,32,-12\n2021-09-01,-5,40\n";
const semicolons = CLEAN.replaceAll(",", ";");
const dated = (first, second) => CLEAN.replace("2021-08-31", first).replace("2021-09-01", second);

/** One small log, as people and their programs save it. */
export const SAVED_WAYS = {
  "with commas": CLEAN,
  "with semicolons": semicolons,
  "with tabs": CLEAN.replaceAll(",", "\t"),
  "with a BOM": `\ufeff${CLEAN}`,
  "in UTF-16": iconv.encode(CLEAN.replaceAll(",", "\t"), "utf16le", { addBOM: true }),
  "in UTF-16 big-endian": iconv.encode(CLEAN, "utf16be", { addBOM: true }),
  "in UTF-16 without a BOM": iconv.encode(CLEAN, "utf16le"),
  "in Windows-1252": iconv.encode(semicolons, "windows-1252"),
  "with decomposed accents": CLEAN.normalize("NFD"),
  "with CRLF": CLEAN.replaceAll("\n", "\r\n"),
  "with CR": CLEAN.replaceAll("\n", "\r"),
  "with a sep line": `sep=;\n${semicolons}`,
  "with a title": `Lost Cities, our games;;\nSince 2021\n\n${semicolons}`,
  "with blank and trailing rows": `\n${CLEAN.replaceAll("\n", "\n\n")},,\n,,\n`,
  "with every cell quoted and padded": CLEAN.replace(/[^,\n]+/g, '" $& "'),
  "with the date last, in capitals": "Zoë,René’s dad,DATE\n32,-12,2021-08-31\n-5,40,2021-09-01",
  "with pairs of columns, shuffled":
    "score 2,PLAYER 1,date,Player 2,Score 1\n-12,Zoë,2021-08-31,René’s dad,32\n40,zoë,2021-09-01,René’s dad,-5",
  "with notes over several lines":
    'Date,Notes,Zoë,René’s dad,Winner\n2021-08-31,"close,\nvery ""close""",32,-12,Zoë\n2021-09-01,,-5,40,René',
  "newest first": "Date,Zoë,René’s dad\n2021-09-01,-5,40\n2021-08-31,32,-12",
  "with dotted dates": dated("31.08.2021", "01.09.2021"),
  "with American dates": dated("8/31/2021", "9/1/2021"),
  "with month names": dated("31 Aug 2021", "1 Sep 2021"),
  "with a typographic minus": CLEAN.replace(/,-/g, ",−"),
  "with 32.0": CLEAN.replace(/,(-?\d+)/g, ",$1.0"),
  "with 32,0": semicolons.replace(/;(-?\d+)/g, ";$1,0"),
  gzipped: gzipSync(CLEAN),
};
