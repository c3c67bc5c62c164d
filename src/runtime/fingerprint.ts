import { createHash } from "node:crypto";

export const FINGERPRINT_LENGTH = 8;

/** Stands for a text where there is no room for it, as in a custom id. */
export function fingerprint(text: string): string {
  const normalized = text.replace(/\r\n?/g, "\n").trim();
  return createHash("sha256").update(normalized).digest("base64url").slice(0, FINGERPRINT_LENGTH);
}
