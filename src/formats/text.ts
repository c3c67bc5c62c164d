import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { MAX_FILE_BYTES } from "./incoming.ts";

const DETECTION = {
  // A score sheet is nearly all digits, so a longer list makes the detector worse.
  includeEncodings: ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "windows-1252"],
  // This covers the whole of any file that is not gzipped. Reading 100 MiB would hold up play for seconds.
  maxBytes: MAX_FILE_BYTES,
};

/** A file's text without its byte order mark, or null if the detector cannot name its encoding. */
export function decodeText(bytes: Buffer): string | null {
  const { encoding } = chardet.detect(bytes, DETECTION);
  // A large export may have its first accent beyond what the detector read.
  return encoding && iconv.decode(bytes, encoding === "ascii" ? "utf-8" : encoding);
}

/** Pieces that a parser can read without holding up play. None ends in half a character. */
export function* textChunks(text: string): Generator<string> {
  for (const [chunk] of text.matchAll(/.{1,32768}/gsu)) yield chunk;
}
