import { randomInt } from "node:crypto";
import { CATALOGUE } from "./commands/catalogue.ts";
import type { Config } from "./config.ts";
import type { Database } from "./db/database.ts";
import { Router } from "./interactions/router.ts";
import type { Log } from "./runtime/log.ts";
import type { Metrics } from "./runtime/metrics.ts";

/** The router with every command, the real clock and real chance. */
export function createRouter({ hostZone, rateLimit }: Config, database: Database, log: Log, metrics?: Metrics): Router {
  return new Router({
    catalogue: CATALOGUE,
    database,
    clock: () => new Date(),
    chance: randomInt,
    hostZone,
    rateLimit,
    log,
    observe: metrics?.observe,
  });
}
