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

export function healthRoutes(database: Database, isConnected: () => boolean): Hono {
  return new Hono()
    .get("/healthz", (c) => c.text("ok"))
    .get("/readyz", (c) => {
      if (!isConnected()) return c.text("not connected to Discord", 503);
      if (database.isDiskLow()) return c.text("the database's disk is almost full", 503);
      return withDeadline(DEADLINES_MS.readinessCheck, ping(database.moveDb)).then(
        () => c.text("ok"),
        () => c.text("the database is not answering", 503),
      );
    });
}

export function metricsRoutes({ registry }: Metrics): Hono {
  return new Hono().get("/metrics", async (c) =>
    c.body(await registry.metrics(), 200, { "Content-Type": registry.contentType }),
  );
}

interface Address {
  readonly host: string;
  readonly port: number;
  /** The setting that gave the port. */
  readonly setting: string;
}

export async function startServer(
  app: Hono,
  { host, port, setting }: Address,
  log: Log,
): Promise<{ stop(): Promise<void> }> {
  app.onError((error, c) => {
    log.warn({ error: describeError(error) }, "An HTTP request failed");
    return c.text("The request failed.", 500);
  });

  // discord.js goes on using the global Request and Response, so they must not be swapped.
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new Fatal(
      `Cannot listen on ${host}:${port} (${errorCode(error)}). Change HOST or ${setting}, or stop what is using them.`,
    );
  });
  log.info({ port: (server.address() as AddressInfo).port }, `Listening on ${setting}`);

  return {
    async stop() {
      // A connection that is busy now would otherwise stay open for its whole keep-alive.
      const closing = setInterval(() => server.closeIdleConnections(), 50);
      await once(server.close(), "close");
      clearInterval(closing);
    },
  };
}
