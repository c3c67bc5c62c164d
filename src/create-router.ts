import { randomInt } from "node:crypto";
import { CATALOGUE } from "./commands/catalogue.ts";
import type { Config } from "./config.ts";
import type { Database } from "./db/database.ts";
import { Access, type Operator } from "./interactions/access.ts";
import type { CommandIds } from "./interactions/replies/command-links.ts";
import { Router } from "./interactions/router.ts";
import { pictures } from "./pictures/pictures.ts";
import type { Log } from "./runtime/log.ts";
import type { Metrics } from "./runtime/metrics.ts";

/** What the bot has, and the console has not. */
interface Online {
  readonly operator: Operator;
  readonly commandIds: CommandIds;
  readonly metrics: Metrics | undefined;
}

/** The router with every command, the real clock and real chance. */
export function createRouter(config: Config, database: Database, log: Log, online?: Online): Router {
  if (!pictures) {
    log.warn(
      `The picture library (@napi-rs/canvas) cannot load on this system (${process.platform} ${process.arch}), so replies are text only. If it was installed on another system, run "npm ci" here.`,
    );
  }
  return new Router({
    catalogue: CATALOGUE,
    database,
    clock: () => new Date(),
    chance: randomInt,
    hostZone: config.hostZone,
    rateLimit: config.rateLimit,
    access: online && new Access(database.moveDb, online.operator, config.serve),
    commandIds: online?.commandIds,
    log,
    observe: online?.metrics?.observe,
  });
}
