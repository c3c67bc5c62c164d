import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../src/domain/numbers.ts";
import { playInLoop, round, withBot } from "./measure.ts";
import { seeded } from "./seed.ts";

const PLAYERS = 32;
const AWAY_MS = 8000;
const WATCH_MS = 4000;

/** How long people wait while the database is away, and how soon after it returns all of them are served. */
export async function outages(postgres) {
  const table = {};
  for (const [name, stop, resume] of [
    ["crashed", () => postgres.crash(), () => postgres.boot()],
    ["frozen", () => postgres.signalAll("SIGSTOP"), () => postgres.signalAll("SIGCONT")],
    ["restarted", () => postgres.shutDown(), () => postgres.boot()],
  ]) {
    await withBot(await seeded("postgres", postgres), async ({ join }) => {
      let [isRunning, slowest, backAt, lastFailure] = [true, 0, Number.POSITIVE_INFINITY, 0];
      const firstServed = new Map();
      const playing = playInLoop(
        range(1, PLAYERS).map((number) => join(`P${number}`)),
        (reply, player) => {
          const now = performance.now();
          slowest = Math.max(slowest, reply.exchange.latency);
          if (reply.isPrivate) lastFailure = now;
          else if (now > backAt && !firstServed.has(player)) firstServed.set(player, now);
          return isRunning;
        },
      );
      await sleep(2000);
      await stop();
      await sleep(AWAY_MS);
      await resume();
      backAt = performance.now();
      await sleep(WATCH_MS);
      isRunning = false;
      await playing;
      if (firstServed.size < PLAYERS || lastFailure === 0)
        throw new Error(`The run "${name}" saw no outage, or no recovery`);
      table[name] = {
        "slowest reply ms": round(slowest),
        "all served again after ms": round(Math.max(lastFailure, ...firstServed.values()) - backAt),
      };
    });
  }
  console.table(table);
}
