import { measureMoves, median, medians, round, SERVER, withBot } from "./measure.ts";
import { guessGames, seeded } from "./seed.ts";

const SMALL = "1100000000000000001";
const REPEATS = 9;

/** Each command's time in the large server and in the small one. The first run, which loads code, counts too. */
async function compare(join, commands) {
  const table = {};
  for (const [command, options] of commands) {
    const [large, small] = [[], []];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      for (const [server, times] of [
        [SMALL, small],
        [SERVER, large],
      ]) {
        const reply = await join("P1", "1", server).run(command, options);
        if (reply.isPrivate) throw new Error(`${command} failed: ${reply.text}`);
        times.push(reply.exchange.latency);
      }
    }
    table[`${command} ${Object.keys(options ?? {})}`] = {
      "median ms": round(median(large)),
      "worst ms": round(Math.max(...large)),
      "small server ms": round(median(small)),
      "to small": round(median(large) / median(small), 1),
    };
  }
  console.table(table);
}

export async function records(postgres) {
  const full = await seeded("postgres", postgres, guessGames(SERVER, 10_000, 1_000_000), guessGames(SMALL, 10, 1000));
  await withBot(full, ({ join }) =>
    compare(join, [["/guess stats"], ["/guess leaderboard"], ["/guess leaderboard", { period: "all" }]]),
  );

  const runs = { full: [], empty: [] };
  for (let turn = 0; turn < 3; turn++) {
    for (const [name, settings] of [
      ["full", full],
      ["empty", await seeded("postgres", postgres)],
    ]) {
      runs[name].push(await withBot(settings, (world) => measureMoves(world, 1, { warmUpMs: 3000, measureMs: 5000 })));
    }
  }
  const [inFull, inEmpty] = [medians(runs.full), medians(runs.empty)];
  console.table({
    "a move, 1,000,000 games": { ...inFull, "p50 to empty": round(inFull["p50 ms"] / inEmpty["p50 ms"], 2) },
    "a move, empty": inEmpty,
  });
}
