import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder that goes when the run ends. */
export function scratchFolder() {
  return fs.mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), "cardtable-"));
}
