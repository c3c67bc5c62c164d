import { withSql } from "../test/support/databases.ts";
import { scoreLog } from "../test/support/long-log.ts";
import { measureMoves, median, medians, round, SERVER, timed, withBot } from "./measure.ts";
import { guessGames, runSql, seeded } from "./seed.ts";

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

const READS = [
  ["/scores list"],
  ["/scores list", { player: "P7" }],
  ["/scores list", { game: "Azul" }],
  ["/scores standings"],
  ["/scores standings", { by: "rating" }],
  ["/scores standings", { game: "Azul" }],
  ["/scores stats"],
  ["/scores stats", { versus: "P7" }],
];
const ADD = ["/scores add", { player1: "me 4 15 1", player2: "P2 = 3" }];
const RECORD = ["/scores record", { game: "Azul", players: "me 71, P2 64, P3 50" }];

/** How many rows of `games` Postgres itself counts as read, by scans and through indexes, for one of each read. */
async function rowsRead(settings, server) {
  const total = () =>
    withSql(settings.DATABASE_URL, async (sql) => {
      // A connection reports its counts when it closes.
      while ((await sql`select from pg_stat_activity where application_name = 'cardtable'`).length > 0)
        await sql`select pg_sleep(0.1)`;
      const [{ rows }] = await sql`
        select (seq_tup_read + (select sum(idx_tup_read) from pg_stat_user_indexes i where i.relid = t.relid))::int as rows
        from pg_stat_user_tables t where relname = 'games'`;
      return rows;
    });
  const before = await total();
  await withBot(settings, async ({ join }) => {
    for (const [command, options] of READS) await join("P1", "1", server).run(command, options);
  });
  return (await total()) - before;
}

/** Each command runs just after a game is added, and then again. The first add reads the log into memory. */
async function aroundWrites(join) {
  const member = join("P1", "1");
  const time = async (command) => {
    const { ms, result } = await timed(() => member.run(...command));
    if (result.isPrivate) throw new Error(`${command[0]} failed: ${result.text}`);
    return ms;
  };
  console.log(`The first command after a start: ${round(await time(ADD))} ms`);
  const table = {};
  for (const command of [...READS, ADD, RECORD]) {
    const [afterWrite, again] = [[], []];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      await time(ADD);
      afterWrite.push(await time(command));
      again.push(await time(command));
    }
    table[`${command[0]} ${Object.keys(command[1] ?? {})}`] = {
      "again, median ms": round(median(again)),
      "again, worst ms": round(Math.max(...again)),
      "after a write, median ms": round(median(afterWrite)),
      "after a write, worst ms": round(Math.max(...afterWrite)),
    };
  }
  console.table(table);
}

export async function log(postgres) {
  for (const players of [30, 5000]) {
    console.log(`${players} players`);
    const long = await seeded("postgres", postgres, scoreLog(SERVER, 100_000, players));
    await withBot(long, ({ join }) => aroundWrites(join));
  }
  const settings = await seeded("postgres", postgres, scoreLog(SERVER, 100_000), scoreLog(SMALL, 100));
  const read = async () => ({
    "large server": await rowsRead(settings, SERVER),
    "small server": await rowsRead(settings, SMALL),
  });
  const before = await read();
  await runSql(settings, scoreLog("1100000000000000002", 100_000));
  console.table({ "rows read": before, "rows read, with 100,000 more games in a third server": await read() });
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
