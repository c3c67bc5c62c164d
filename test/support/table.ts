import { randomInt } from "node:crypto";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { CATALOGUE } from "../../src/commands/catalogue.ts";
import { parseConfig } from "../../src/config.ts";
import { Access } from "../../src/interactions/access.ts";
import { Router } from "../../src/interactions/router.ts";
import { createLog } from "../../src/runtime/log.ts";
import { setUpApplication } from "../../src/transports/discord/application.ts";
import { startGateway } from "../../src/transports/gateway/gateway.ts";
import { emptyDatabase, open } from "./databases.ts";
import { LoopbackDiscord, snowflake } from "./discord/loopback.ts";
import { MANAGE_SERVER, Member } from "./discord/member.ts";

/**
 * The whole bot in this process, logged in to a loopback Discord, with a clock and a deck that the test holds.
 * Each test gets a new server with Ana, Ben and Cara in it, and Mod, who manages it.
 * `prepare` is given the database's settings and the loopback before the bot opens it.
 */
export function useTable(
  engine,
  { catalogue = CATALOGUE, rateLimit = 0, serve = "everyone", logLevel = "error", prepare = async () => {} } = {},
) {
  let draws = [];
  const table = {
    logged: [],
    /** The next card that is drawn. */
    stack(suit, number) {
      draws = [suit - 1, number - 1];
    },
    at(time) {
      table.now = new Date(time);
    },
    join: (name, options) => new Member(table.discord, table.guildId, name, options),
    newServer: () => new Member(table.discord, snowflake(), "Owner", { permissions: MANAGE_SERVER }),
  };

  beforeAll(async () => {
    table.discord = await LoopbackDiscord.start();
    table.discord.channels.clock = () => table.now;
    const settings = await emptyDatabase(engine);
    table.settings = settings;
    await prepare(settings, table.discord);
    table.database = await open(settings);
    const log = createLog(logLevel, { write: (line) => table.logged.push(line) });
    const chance = (limit) => draws.shift() ?? randomInt(limit);
    const config = parseConfig({}, table.discord.settings);
    const application = await setUpApplication(config, "gateway", log);
    table.router = new Router({
      catalogue,
      database: table.database,
      clock: () => table.now,
      chance,
      hostZone: "UTC",
      rateLimit,
      access: new Access(table.database.moveDb, application.operator, serve),
      commandIds: application.commandIds,
      log,
    });
    table.gateway = await startGateway(table.router, application, config, log);
  });
  beforeEach(() => {
    draws = [];
    table.at("2021-08-31T13:37:00Z");
    table.guildId = snowflake();
    const [ana, ben, cara] = ["Ana", "Ben", "Cara"].map((name) => table.join(name));
    Object.assign(table, { ana, ben, cara, mod: table.join("Mod", { permissions: MANAGE_SERVER }) });
  });
  afterEach(async () => {
    await table.router.drain();
    expect([...table.discord.rejections.splice(0), ...table.logged.splice(0)]).toEqual([]);
  });
  afterAll(async () => {
    await table.gateway.stop();
    await table.discord.stop();
    await table.database.close();
  });
  return table;
}

/** Sends an interaction again, and waits until the bot has dealt with it. */
export async function redeliver({ discord, router }, { exchange }) {
  await router.drain();
  const calls = discord.calls;
  discord.send(exchange.payload);
  await expect.poll(() => discord.calls).toBeGreaterThan(calls);
}
