import iconv from "iconv-lite";
import { chardet } from "jschardet";

const DETECTION = {
  // A score sheet is nearly all digits, so a longer list makes the detector worse.
  includeEncodings: ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "windows-1252"],
  // The only accent in a file may be in its last row.
  maxBytes: Number.MAX_SAFE_INTEGER,
};

/** A file's text without its byte order mark, or null if the detector cannot name its encoding. */
export function decodeText(bytes: Buffer): string | null {
  const { encoding } = chardet.detect(bytes, DETECTION);
  return encoding && iconv.decode(bytes, encoding);
}

/** Pieces that a parser can read without holding up play. None ends in half a character. */
export function* textChunks(text: string): Generator<string> {
  for (const [chunk] of text.matchAll(/.{1,32768}/gsu)) yield chunk;
}
