// From bytes to text. No detector can be sure of a code page from a few names, so that is a question.
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { isolate } from "../domain/isolate.ts";
import { excerpt } from "../domain/refusal.ts";
import { MAX_FILE_BYTES } from "./limits.ts";
import type { Questions } from "./questions.ts";

/** The detector's names, and the decoder's. A gzipped export may have its first accent beyond what the detector reads. */
const UNICODE: Readonly<Record<string, string>> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-16": "utf-16",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
};
const CODE_PAGES = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1257": "Baltic",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  macroman: "Western on a Mac",
  shift_jis: "Japanese",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
};
const DETECTION = { includeEncodings: Object.keys({ ...UNICODE, ...CODE_PAGES }), maxBytes: MAX_FILE_BYTES };
const ACCENT = /[\x80-\xff]/;
const SAMPLE = { window: 65_536, cells: 8, characters: 90 };

/** A file's text without its byte order mark, or null if it is no text. */
export function decodeText(bytes: Buffer, questions: Questions): string | null {
  const found = chardet.detect(bytes, DETECTION).encoding?.toLowerCase();
  if (!found) return null;
  return iconv.decode(bytes, UNICODE[found] ?? askCodePage(bytes, found, questions));
}

function askCodePage(bytes: Buffer, found: string, questions: Questions): string {
  // In Latin-1 each byte is one character, and every code page has these separators at the same bytes.
  const raw = bytes.toString("latin1", 0, MAX_FILE_BYTES);
  const from = Math.max(0, raw.search(ACCENT) - SAMPLE.characters);
  const cells = raw.slice(from, from + SAMPLE.window).split(/[,;\t"\r\n]/);
  // Names are shorter than notes.
  const accented = [...new Set(cells)].filter((cell) => ACCENT.test(cell)).sort((a, b) => a.length - b.length);
  const sample = Buffer.from(accented.slice(0, SAMPLE.cells).join(", "), "latin1");
  const sampleIn = (codePage: string): string => excerpt(iconv.decode(sample, codePage), SAMPLE.characters);
  const options = Object.entries(CODE_PAGES).map(([name, label]) => [name, [label, sampleIn(name)]]);
  return questions.about(raw.split(/[\r\n]/, 1).join()).one({
    name: "encoding",
    label: "Is this spelt right?",
    reason: `“${isolate(sampleIn(found))}”. The file is not Unicode, so I can't be sure.`,
    options: Object.fromEntries(options),
    likeliest: found,
  });
}
