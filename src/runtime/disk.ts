import fs from "node:fs";
import { dirname, join } from "node:path";

export function syncPath(path: string): void {
  const isFolder = fs.statSync(path).isDirectory();
  if (isFolder && process.platform === "win32") return; // Windows cannot sync a folder.
  const descriptor = fs.openSync(path, isFolder ? "r" : "r+");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Syncs and renames a finished file or folder, so that after a crash `path` is either whole or absent. */
export function publishPath(temporary: string, path: string): void {
  const inside = fs.statSync(temporary).isDirectory() ? fs.readdirSync(temporary, { recursive: true }) : [];
  for (const entry of inside) syncPath(join(temporary, String(entry)));
  syncPath(temporary);
  fs.renameSync(temporary, path);
  syncPath(dirname(path));
}
