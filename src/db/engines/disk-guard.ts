// Postgres cannot survive a full disk, so the embedded engine stops writing while there is still room.
import fs from "node:fs";
import type { PGlite } from "@electric-sql/pglite";
import { DISK_FULL } from "../database.ts";

/** Large work stops first, so that an import cannot take the room that play needs. A log file alone takes 16 MiB. */
export const RESERVE_BYTES = { jobs: 64 * 2 ** 20, play: 32 * 2 ** 20 };

/** A delete is let through, since it can only make room. */
const MAY_GROW = /^\s*(insert|update|with)\b/;

class DiskLow extends Error {
  readonly code = DISK_FULL;
}

export function hasRoom(folder: string, bytes: number): boolean {
  const { bavail, bsize } = fs.statfsSync(folder);
  return bavail * bsize >= bytes;
}

/** A client for drizzle that refuses writes and transactions while less than `reserve` is free. */
export function guardDisk(client: PGlite, folder: string, reserve: number): PGlite {
  const guarded: Pick<PGlite, "query" | "transaction"> = {
    query: (text, ...rest) =>
      MAY_GROW.test(text) && !hasRoom(folder, reserve) ? Promise.reject(new DiskLow()) : client.query(text, ...rest),
    transaction: (work) => (hasRoom(folder, reserve) ? client.transaction(work) : Promise.reject(new DiskLow())),
  };
  return guarded as PGlite;
}
