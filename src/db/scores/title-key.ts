import { createHash } from "node:crypto";
import { nameKey } from "../../domain/text.ts";

/** Equal for titles that match as names do. It is a digest, because a title is too long for a custom id. */
export function titleKey(title: string): string {
  return createHash("sha256").update(nameKey(title)).digest().toString("base64url", 0, 9);
}
