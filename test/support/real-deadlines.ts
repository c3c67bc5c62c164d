import { DEADLINES_MS } from "../../src/runtime/deadline.ts";

/** As they were before setup/deadlines.ts lengthened them. */
export const REAL_DEADLINES_MS = { ...DEADLINES_MS };
