// The embedded engine's files: who may use them, and where the first ones come from.
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { diskError, publishPath } from "../../runtime/disk.ts";
import { errorCode, Fatal } from "../../runtime/fatal.ts";

/** The Postgres inside the pinned PGlite. Its files cannot be opened by any other major version. */
const EMBEDDED_MAJOR = "19";

export const EMPTY_DATABASE = fileURLToPath(
  new URL(`../../../assets/empty-postgres-${EMBEDDED_MAJOR}.tar.br`, import.meta.url),
);

export function databaseFolder(dataDir: string): string {
  return join(dataDir, "postgres");
}

export function hasEmbeddedDatabase(dataDir: string): boolean {
  return fs.existsSync(databaseFolder(dataDir));
}

/** Postgres never writes this file again. */
export function databaseMadeAt(dataDir: string): Date | undefined {
  return fs.statSync(join(databaseFolder(dataDir), "PG_VERSION"), { throwIfNoEntry: false })?.mtime;
}

/** PGlite has no lock, and two processes on one folder lose writes. The system frees this one even after kill -9. */
export async function lockFolder(dataDir: string): Promise<number> {
  const { tryLock } = await import("fs-native-extensions").catch(() => {
    throw new Fatal(
      `The embedded database cannot run on this system (${process.platform} ${process.arch}), because the addon that locks its folder did not load. It has no build for Alpine or 32-bit machines. Set DATABASE_URL to a Postgres server.`,
    );
  });
  let lock: number;
  try {
    fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    // Windows refuses to lock a file that is open only for appending.
    lock = fs.openSync(join(dataDir, "lock"), "a+");
    if (tryLock(lock)) return lock;
  } catch (error) {
    throw diskError(dataDir, errorCode(error));
  }
  fs.closeSync(lock);
  throw new Fatal(`Another Cardtable process is using ${dataDir}. Stop it first, or set DATA_DIR to another folder.`);
}

/** Works in a temporary folder, because a database whose creation was interrupted never opens. */
export async function unpackEmptyDatabase(folder: string): Promise<void> {
  const { extract } = await import("tar");
  const unfinished = `${folder}.new`;
  const discard = (): void => fs.rmSync(unfinished, { recursive: true, force: true });
  const archive = fs.realpathSync(EMPTY_DATABASE); // A broken installation must not pass for a bad disk.
  try {
    discard();
    fs.mkdirSync(unfinished, { mode: 0o700 });
    await extract({ file: archive, cwd: unfinished, strict: true, noMtime: true });
    publishPath(unfinished, folder);
  } catch (error) {
    discard();
    throw diskError(folder, errorCode(error));
  }
}

/** Without this file PGlite would make a new database on top of the old one. */
export function checkVersion(folder: string): void {
  let major: string;
  try {
    major = fs.readFileSync(join(folder, "PG_VERSION"), "utf8").trim();
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw diskError(folder, errorCode(error));
    throw new Fatal(
      `${folder} has no PG_VERSION file, so it is not a whole database. If you copied it here, copy all of it. Otherwise check DATA_DIR.`,
    );
  }
  if (major !== EMBEDDED_MAJOR) {
    throw new Fatal(
      `${folder} was written by Postgres ${major}, and this Cardtable embeds ${EMBEDDED_MAJOR}. Run "cardtable backup" with the version that wrote it, then "cardtable restore" into a new DATA_DIR.`,
    );
  }
}
