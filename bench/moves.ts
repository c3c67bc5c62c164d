import { join } from "node:path";
import { scratchFolder } from "../test/support/scratch.ts";
import { measureMoves, median, medians, round, SERVER, withBot } from "./measure.ts";
import { guessGames, seeded } from "./seed.ts";

const PLAYERS = 256;
const STORED_GAMES = 100_000;
const FLOOR = { main: join(import.meta.dirname, "floor.js") };
const SAME_MESSAGES = { main: join(import.meta.dirname, "same-messages.js") };
const TURNS = 7;

export async function moves(postgres) {
  const run = (settings, players, options) =>
    withBot(
      settings,
      async (world) => ({ ...(await measureMoves(world, players)), "start ms": round(world.startMs) }),
      options,
    );
  const stored = (engine, scale) => seeded(engine, postgres, guessGames(SERVER, PLAYERS * scale, STORED_GAMES * scale));

  // In turns, so that a machine which slows down does so for all.
  const [floors, replays, bots] = [[], [], []];
  for (let turn = 0; turn < TURNS; turn++) {
    floors.push(await run({}, PLAYERS, FLOOR));
    replays.push(await run({}, PLAYERS, SAME_MESSAGES));
    bots.push(await run(await stored("postgres", 1), PLAYERS));
  }
  const ratiosOf = (rows) => rows.map((row, turn) => round(row["answers/s"] / floors[turn]["answers/s"], 2));
  const ratios = ratiosOf(bots);
  console.log(`Postgres to floor: median ${median(ratios)} of ${ratios.join(", ")}`);

  const floor = medians(floors);
  const toFloor = (row) => ({ ...row, "to floor": round(row["answers/s"] / floor["answers/s"], 2) });
  console.table({
    "floor, 256 players": floor,
    "floor with the same messages": { ...medians(replays), "to floor": median(ratiosOf(replays)) },
    "Postgres, 256 players": { ...medians(bots), "to floor": median(ratios) },
    "Postgres, ten times both": toFloor(await run(await stored("postgres", 10), PLAYERS * 10)),
    "embedded, 256 players": toFloor(await run(await stored("embedded", 1), PLAYERS)),
    "floor, alone": await run({}, 1, FLOOR),
    "Postgres, alone": await run(await stored("postgres", 1), 1),
    "embedded, first start, alone": await run({ DATA_DIR: scratchFolder() }, 1),
  });
}
