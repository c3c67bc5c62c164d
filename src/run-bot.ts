import { once } from "node:events";
import { startChores } from "./chores.ts";
import type { Config } from "./config.ts";
import { createRouter } from "./create-router.ts";
import type { DailyBackups } from "./db/backup/daily-backups.ts";
import type { Database } from "./db/database.ts";
import { DEADLINES_MS, withDeadline } from "./runtime/deadline.ts";
import { Fatal } from "./runtime/fatal.ts";
import { describeError, type Log, sayIfSlow } from "./runtime/log.ts";
import { Metrics } from "./runtime/metrics.ts";
import { stopSignal } from "./runtime/stop-signal.ts";
import { setUpApplication } from "./transports/discord/application.ts";
import { type Gateway, startGateway } from "./transports/gateway/gateway.ts";
import { interactionsEndpoint } from "./transports/http.ts";
import { healthRoutes, metricsRoutes, startServer } from "./transports/server.ts";

const DEFAULT_HTTP_PORT = 8080;

/** Serves Discord until the process is asked to stop, and then finishes what is in flight. */
export async function runBot(
  mode: "gateway" | "http",
  config: Config,
  database: Database,
  backups: DailyBackups | undefined,
  log: Log,
): Promise<void> {
  const { host, metricsPort } = config;
  const port = config.port ?? (mode === "http" ? DEFAULT_HTTP_PORT : undefined);
  if (port && port === metricsPort) {
    throw new Fatal(
      `METRICS_PORT must differ from PORT (${port}), so that the metrics are not published with the bot.`,
    );
  }
  const application = await sayIfSlow(log, "Waiting for Discord…", setUpApplication(config, mode, log));
  const metrics = metricsPort === undefined ? undefined : new Metrics();
  const { operator, commandIds } = application;
  const router = createRouter(config, database, log, { operator, commandIds, metrics });

  let gateway: Gateway | undefined;
  const routes = healthRoutes(database, () => mode === "http" || Boolean(gateway?.isConnected()));
  if (mode === "http") routes.route("/", interactionsEndpoint(router, application, config));
  // Ports are opened first, so that restarts over a busy port do not use up Discord's daily limit on logins.
  const server = port === undefined ? undefined : await startServer(routes, { host, port, setting: "PORT" }, log);
  const metricsServer =
    metrics &&
    (await startServer(metricsRoutes(metrics), { host, port: Number(metricsPort), setting: "METRICS_PORT" }, log));
  if (mode === "gateway") {
    gateway = await sayIfSlow(log, "Logging in to Discord…", startGateway(router, application, config, log));
  }
  const stopped = once(stopSignal(), "abort");
  const stopChores = startChores({ config, database, router, backups, log });
  // discord.js builds its own objects from each event, and one payload that it chokes on must not end the bot.
  process.on("unhandledRejection", (error) => log.error({ error: describeError(error) }, "Unhandled rejection"));
  log.info("Ready");

  try {
    await Promise.race([stopped, ...(gateway ? [gateway.failure] : [])]);
  } finally {
    log.info("Stopping");
    const finish = async (): Promise<void> => {
      await Promise.all([gateway?.stop(), server?.stop(), metricsServer?.stop()]);
      await Promise.all([router.drain(), stopChores()]);
    };
    await withDeadline(DEADLINES_MS.shutdown, finish()).catch(() => log.warn("Stopped with work unfinished"));
  }
}
