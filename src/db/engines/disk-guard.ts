// Postgres cannot survive a full disk, so the embedded engine stops writing while there is still room.
import fs from "node:fs";
import type { PGlite, Transaction } from "@electric-sql/pglite";
import { DISK_FULL } from "../database.ts";

/** Large work stops first, so that an import cannot take the room that play needs. A log file alone takes 16 MiB. */
export const RESERVE_BYTES = { jobs: 64 * 2 ** 20, play: 32 * 2 ** 20, erasures: 2 ** 20 };

/** A delete is let through, since it can only make room. */
const MAY_GROW = /^\s*(insert|update|with)\b/;

class DiskLow extends Error {
  readonly code = DISK_FULL;
}

export function hasRoom(folder: string, bytes: number): boolean {
  const { bavail, bsize } = fs.statfsSync(folder);
  return bavail * bsize >= bytes;
}

/** A client for drizzle that refuses writes while less than `reserve` is free. */
export function guardDisk<Client extends PGlite | Transaction>(
  client: Client,
  folder: string,
  reserve: number,
): Client {
  const guarded: Pick<PGlite, "query" | "transaction"> = {
    query: (text, ...rest) =>
      MAY_GROW.test(text) && !hasRoom(folder, reserve) ? Promise.reject(new DiskLow()) : client.query(text, ...rest),
    transaction: (work) => (client as PGlite).transaction((tx) => work(guardDisk(tx, folder, reserve))),
  };
  return guarded as Client;
}
