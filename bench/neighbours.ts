import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../src/domain/numbers.ts";
import { MAX_GAMES } from "../src/formats/limits.ts";
import { snowflake } from "../test/support/discord/loopback.ts";
import { DistantPostgres } from "../test/support/distant.ts";
import { scoreLog } from "../test/support/long-log.ts";
import { middleButton } from "../test/support/play.ts";
import { canRunUnder, onSmallDisk } from "../test/support/process.ts";
import * as loads from "./loads.ts";
import { memoryWithWorkers, quantile, round, SERVER, withBot } from "./measure.ts";
import { seeded, skipDailyBackup } from "./seed.ts";

const GOAL_MS = { postgres: 500, embedded: 1000 };
/** These change a full log in one transaction. The embedded engine then answers others late, but within Discord's 3 s. */
const HOLDS_EMBEDDED = ["/privacy delete", "import, rename, merge, undo", "a disk that fills"];
const NEIGHBOURS = 6;
/** That keeps each of them within the rate limit. */
const PAUSE_MS = 300;

/** Runs a load while people in another server play, and gives the times of their moves. */
export async function besideNeighbours(world, load) {
  const [server, times] = [snowflake(), []];
  let [isWorking, peak] = [true, 0];
  const play = async (member, index) => {
    await sleep((index * PAUSE_MS) / NEIGHBOURS);
    for (let board = await member.run("/guess start"); isWorking; await sleep(PAUSE_MS)) {
      board = await member.press(board, board.labels.includes("Play again") ? "Play again" : middleButton(board));
      if (board.isPrivate) throw new Error(`A move failed: ${board.text}`);
      times.push(board.exchange.latency);
      peak = Math.max(peak, memoryWithWorkers(world.bot));
    }
  };
  const playing = Promise.all(
    range(1, NEIGHBOURS).map((number) => play(world.join("Ben", snowflake(), server), number)),
  );
  const working = sleep(1000)
    .then(() => load(world))
    .finally(() => {
      isWorking = false;
    });
  const [outcome] = await Promise.all([working, playing]);
  const p99 = round(quantile(times, 0.99));
  const figures = { moves: times.length, "p50 ms": round(quantile(times, 0.5)), "p99 ms": p99 };
  return { ...figures, "worst ms": round(Math.max(...times)), "peak MB": peak, outcome };
}

async function run(settings, load, options) {
  skipDailyBackup(settings, new Date());
  const asShipped = { ...settings, RATE_LIMIT: "", PORT: "0" };
  return withBot(asShipped, (world) => besideNeighbours({ ...world, settings }, load), options);
}

/** `NEIGHBOURS_ONLY` is a pattern for the rows to run. */
export async function neighbours(postgres) {
  const table = {};
  const only = new RegExp(process.env.NEIGHBOURS_ONLY ?? "");
  for (const engine of ["embedded", "postgres"]) {
    const isEmbedded = engine === "embedded";
    const empty = () => seeded(engine, postgres);
    const logOf = (games) => seeded(engine, postgres, scoreLog(SERVER, games));
    const onFillingDisk = onSmallDisk("400m", 'exec "$@"');
    const rows = {
      "standings and adds": async () => run(await logOf(15_000), loads.standingsAndAdds),
      "22 exports": async () => run(await logOf(MAX_GAMES), loads.manyExports),
      "12 previews": async () => run(await empty(), loads.previews),
      "/privacy delete": async () => run(await logOf(MAX_GAMES), loads.erase),
      "import, rename, merge, undo": async () => run(await empty(), loads.largeChanges),
      "a mix, 90 a second": async () => run(await empty(), loads.mix(90)),
      "a mix, 360 a second": async () => run(await empty(), loads.mix(360)),
      "a locked row": !isEmbedded && (async () => run(await empty(), loads.lockedRow)),
      "a disk that fills":
        isEmbedded &&
        canRunUnder(onFillingDisk) &&
        (async () => run(await empty(), loads.fillDisk, { under: onFillingDisk })),
      "a database 80 ms away": !isEmbedded && (async () => fromAfar(await empty())),
    };
    for (const [name, measure] of Object.entries(rows)) {
      const row = `${engine}: ${name}`;
      if (!measure || !only.test(row)) continue;
      table[row] = await measure();
      const hasGoal = !(isEmbedded && HOLDS_EMBEDDED.includes(name));
      if (hasGoal && table[row]["p99 ms"] > GOAL_MS[engine]) process.exitCode = 1;
      console.log(`${row}: ${JSON.stringify(table[row])}`);
    }
  }
  console.table(table);
}

async function fromAfar(settings) {
  const proxy = await DistantPostgres.start(settings.DATABASE_URL, 80);
  return run({ ...settings, DATABASE_URL: proxy.url }, loads.evening).finally(() => proxy.stop());
}
