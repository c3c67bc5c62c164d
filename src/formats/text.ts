import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { MAX_FILE_BYTES } from "./limits.ts";

const CODE_PAGE = "windows-1252";
const DETECTION = {
  // A score sheet is nearly all digits, so a longer list makes the detector worse.
  includeEncodings: ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", CODE_PAGE],
  // This covers the whole of any file that is not gzipped. Reading 100 MiB would take seconds.
  maxBytes: MAX_FILE_BYTES,
};

/** A file's text without its byte order mark, or null if the detector cannot name its encoding. */
export function decodeText(bytes: Buffer): { text: string; isUnicode: boolean } | null {
  const { encoding } = chardet.detect(bytes, DETECTION);
  if (!encoding) return null;
  // A large export may have its first accent beyond what the detector read.
  const text = iconv.decode(bytes, encoding === "ascii" ? "utf-8" : encoding);
  return { text, isUnicode: encoding.toLowerCase() !== CODE_PAGE };
}
