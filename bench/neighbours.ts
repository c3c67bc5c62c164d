import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../src/domain/numbers.ts";
import { query, withDatabase } from "../test/support/databases.ts";
import { snowflake } from "../test/support/discord/loopback.ts";
import { DistantPostgres } from "../test/support/distant.ts";
import { scoreLog } from "../test/support/long-log.ts";
import { middleButton } from "../test/support/play.ts";
import { canRunUnder, onSmallDisk } from "../test/support/process.ts";
import * as loads from "./loads.ts";
import { memoryWithWorkers, quantile, round, SERVER, withBot } from "./measure.ts";
import { copyOf, seeded, skipDailyBackup } from "./seed.ts";

const GOAL_MS = 500;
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
  if (p99 > GOAL_MS) process.exitCode = 1;
  const figures = { moves: times.length, "p50 ms": round(quantile(times, 0.5)), "p99 ms": p99 };
  return { ...figures, "worst ms": round(Math.max(...times)), goal: p99 <= GOAL_MS, "peak MB": peak, outcome };
}

async function run(settings, load, options) {
  skipDailyBackup(settings, new Date());
  const asShipped = { ...settings, RATE_LIMIT: "", PORT: "0" };
  return withBot(asShipped, (world) => besideNeighbours({ ...world, settings }, load), options);
}

const RECORD_OF_P1 = `
  select count(*)::int as games, (count(*) filter (where 1 = any(winners)))::int as wins,
    (count(*) filter (where 1 = any(winners) and cardinality(winners) > 1))::int as shared from games`;

/** `NEIGHBOURS_ONLY` is a pattern for the rows to run. */
export async function neighbours(postgres) {
  const table = {};
  const only = new RegExp(process.env.NEIGHBOURS_ONLY ?? "");
  for (const engine of ["embedded", "postgres"]) {
    const isEmbedded = engine === "embedded";
    let longLog;
    const empty = () => seeded(engine, postgres);
    const long = async () => {
      longLog ??= await seeded(engine, postgres, scoreLog(SERVER, 100_000, 5000));
      return copyOf(longLog, postgres);
    };
    const onFillingDisk = onSmallDisk("400m", 'exec "$@"');
    const rows = {
      standings: async () => run(await long(), loads.standings(isEmbedded ? 1 : 4)),
      "standings and adds": async () => run(await long(), loads.standings(4, { writes: true })),
      "22 exports": async () => run(await long(), loads.manyExports),
      "12 previews": async () => run(await empty(), loads.previews),
      "/privacy delete": async () => run(await long(), loads.erase),
      "rename, import, merge, undo": async () => run(await long(), loads.largeChanges),
      "a mix, 90 a second": async () => run(await empty(), loads.mix(90)),
      "a mix, 360 a second": async () => run(await empty(), loads.mix(360)),
      "a locked row": !isEmbedded && (async () => run(await empty(), loads.lockedRow)),
      "a disk that fills":
        isEmbedded &&
        canRunUnder(onFillingDisk) &&
        (async () => run(await empty(), loads.fillDisk, { under: onFillingDisk })),
      "a database 80 ms away": !isEmbedded && (async () => fromAfar(await empty())),
      "1,000,000 games": async () => {
        const settings = await seeded(engine, postgres, scoreLog(SERVER, 1_000_000, 5000));
        const [expected] = await withDatabase(settings, (database) => query(database, RECORD_OF_P1));
        return run(settings, loads.hugeLog(expected));
      },
    };
    for (const [name, measure] of Object.entries(rows)) {
      const row = `${engine}: ${name}`;
      if (!measure || !only.test(row)) continue;
      table[row] = await measure();
      console.log(`${row}: ${JSON.stringify(table[row])}`);
    }
  }
  console.table(table);
}

async function fromAfar(settings) {
  const proxy = await DistantPostgres.start(settings.DATABASE_URL, 80);
  return run({ ...settings, DATABASE_URL: proxy.url }, loads.evening).finally(() => proxy.stop());
}
