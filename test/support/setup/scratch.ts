import fs from "node:fs";
import { scratchFolder } from "../scratch.ts";

export default function setUp() {
  process.env.TEST_SCRATCH = scratchFolder();
  return () => fs.rmSync(process.env.TEST_SCRATCH, { recursive: true, force: true });
}
