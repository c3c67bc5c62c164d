// Someone who is erased has still seen the daily card, so a fingerprint of their try is kept while it can be dealt.
import { eq, type SQL, sql } from "drizzle-orm";
import { erasedTries } from "../schema.ts";

/** It takes `place_id` and `day` from the row, so that no two of a person's fingerprints are alike. */
export function fingerprintOf(userId: string): SQL<string> {
  return sql`encode(sha256(convert_to(concat_ws(' ', ${userId}::text, place_id, day), 'UTF8')), 'hex')`;
}

export function isErasedTryOf(userId: string): SQL {
  return eq(erasedTries.fingerprint, fingerprintOf(userId));
}
