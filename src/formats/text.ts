import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";

const CHUNK_BYTES = 32 * 1024;

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

function detectEncoding(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a byte order mark, UTF-16 shows in the zero half of each digit and delimiter.
  const head = bytes.subarray(0, 512);
  const zeros = (parity: number): number => head.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.abs(even - odd) > head.length / 8) return odd > even ? "utf-16le" : "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}

/** A text file in pieces, whatever it was saved as, without its byte order mark. */
export function* textChunks(bytes: Buffer): Generator<string> {
  const encoding = detectEncoding(bytes);
  const decoder = iconv.getDecoder(encoding);
  const strayMark = encoding === "windows-1252" && bytes.subarray(0, 3).toString() === "\ufeff";
  for (let start = strayMark ? 3 : 0; start < bytes.length; start += CHUNK_BYTES) {
    yield decoder.write(bytes.subarray(start, start + CHUNK_BYTES));
  }
  yield decoder.end() ?? "";
}

export function firstText(bytes: Buffer): string {
  const [first = "", second = ""] = textChunks(bytes);
  return first + second;
}

export function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}
