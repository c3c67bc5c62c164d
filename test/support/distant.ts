import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A proxy that makes a Postgres on this machine `ms` away, there and back, and counts round trips in a row. */
export class DistantPostgres {
  /** The longest chain so far of requests that were each sent after an answer to the one before. */
  trips = 0;
  sockets = new Set();

  static async start(url, ms) {
    const proxy = new DistantPostgres();
    const { hostname, port } = new URL(url);
    proxy.server = createServer({ noDelay: true }, (client) =>
      proxy.join(client, connect({ host: hostname, port, noDelay: true }), ms / 2),
    );
    await once(proxy.server.listen(0, "127.0.0.1"), "listening");
    proxy.url = Object.assign(new URL(url), { host: `127.0.0.1:${proxy.server.address().port}` }).href;
    return proxy;
  }

  join(client, server, oneWayMs) {
    let asked = 0;
    client.on("data", (data) => {
      const trip = this.trips + 1;
      setTimeout(() => {
        asked = trip;
        server.write(data);
      }, oneWayMs);
    });
    server.on("data", (data) => {
      const trip = asked;
      setTimeout(() => {
        this.trips = Math.max(this.trips, trip);
        client.write(data);
      }, oneWayMs);
    });
    for (const [one, other] of [
      [client, server],
      [server, client],
    ]) {
      this.sockets.add(one);
      one.on("error", () => {}).on("close", () => setTimeout(() => other.destroy(), oneWayMs));
    }
  }

  /** Gives the result of `work`, and how many round trips in a row it took. */
  async count(work) {
    const before = this.trips;
    const result = await work();
    return { result, trips: this.trips - before };
  }

  async stop() {
    for (const socket of this.sockets) socket.destroy();
    await once(this.server.close(), "close");
  }
}
