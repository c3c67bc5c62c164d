// Lengthens a started bot's deadlines, except for those that TEST_REAL_DEADLINES names.
import { DEADLINES_MS } from "../../../dist/runtime/deadline.js";

const real = process.env.TEST_REAL_DEADLINES?.split(",") ?? [];
for (const name in DEADLINES_MS) if (!real.includes(name)) DEADLINES_MS[name] = 600_000;
