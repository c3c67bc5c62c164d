import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { Hono } from "hono";
import { type Database, ping } from "../db/database.ts";
import { DEADLINES_MS, withDeadline } from "../runtime/deadline.ts";
import { errorCode, Fatal } from "../runtime/fatal.ts";
import { describeError, type Log } from "../runtime/log.ts";
import type { Metrics } from "../runtime/metrics.ts";

/** Longer than load balancers keep a connection, so that none sends a request down one that is just closing. */
const KEEP_ALIVE_MS = 75_000;

export interface ServerSettings {
  readonly host: string;
  readonly port: number;
  readonly database: Database;
  readonly metrics: Metrics;
  readonly isConnected: () => boolean;
  readonly interactions: Hono | undefined;
  readonly log: Log;
}

/** Serves health and metrics, and in `http` mode the interactions too. */
export async function startServer({
  host,
  port,
  database,
  metrics,
  isConnected,
  interactions,
  log,
}: ServerSettings): Promise<{ stop(): Promise<void> }> {
  const app = new Hono()
    .get("/healthz", (c) => c.text("ok"))
    .get("/readyz", (c) => {
      if (!isConnected()) return c.text("not connected to Discord", 503);
      if (database.isDiskLow()) return c.text("the database's disk is almost full", 503);
      return withDeadline(DEADLINES_MS.readinessCheck, ping(database.moveDb)).then(
        () => c.text("ok"),
        () => c.text("the database is not answering", 503),
      );
    })
    .get("/metrics", async (c) =>
      c.body(await metrics.registry.metrics(), 200, { "Content-Type": metrics.registry.contentType }),
    )
    .onError((error, c) => {
      log.warn({ error: describeError(error) }, "An HTTP request failed");
      return c.text("The request failed.", 500);
    });
  if (interactions) app.route("/", interactions);

  // discord.js goes on using the global Request and Response, so they must not be swapped.
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new Fatal(
      `Cannot listen on ${host}:${port} (${errorCode(error)}). Change HOST or PORT, or stop what is using them.`,
    );
  });
  log.info({ port: (server.address() as AddressInfo).port }, "Listening");

  return {
    async stop() {
      // A connection that is busy now would otherwise stay open for its whole keep-alive.
      const closing = setInterval(() => server.closeIdleConnections(), 50);
      await once(server.close(), "close");
      clearInterval(closing);
    },
  };
}
