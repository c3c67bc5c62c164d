// A test waits for what it expects, however slow the machine is. The benchmarks keep the real deadlines.
import { DEADLINES_MS } from "../../../src/runtime/deadline.ts";
import { Exchange } from "../discord/exchange.ts";
import { Cardtable, preload } from "../process.ts";
import { REAL_DEADLINES_MS } from "../real-deadlines.ts";

for (const name in REAL_DEADLINES_MS) DEADLINES_MS[name] = 600_000;
Exchange.firstAnswerMs = Number.POSITIVE_INFINITY;
Cardtable.nodeOptions = [
  ...preload("long-deadlines.js"),
  ...process.execArgv.filter((option) => option === "--liftoff-only"),
];
