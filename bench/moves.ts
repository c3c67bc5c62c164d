import { join } from "node:path";
import { scratchFolder } from "../test/support/scratch.ts";
import { measureMoves, median, medians, round, SERVER, withBot } from "./measure.ts";
import { guessGames, seeded } from "./seed.ts";

const PLAYERS = 256;
const STORED_GAMES = 100_000;
const FLOOR = { main: join(import.meta.dirname, "floor.js") };

export async function moves(postgres) {
  const run = (settings, players, options) =>
    withBot(
      settings,
      async (world) => ({ ...(await measureMoves(world, players)), "start ms": round(world.startMs) }),
      options,
    );
  const stored = (engine, scale) => seeded(engine, postgres, guessGames(SERVER, PLAYERS * scale, STORED_GAMES * scale));

  // In turns, so that a machine which slows down does so for both.
  const [floors, bots] = [[], []];
  for (let turn = 0; turn < 3; turn++) {
    floors.push(await run({}, PLAYERS, FLOOR));
    bots.push(await run(await stored("postgres", 1), PLAYERS));
  }
  const ratios = bots.map((bot, turn) => round(bot["answers/s"] / floors[turn]["answers/s"], 2));
  console.log(`Postgres to floor: median ${median(ratios)} of ${ratios.join(", ")}`);

  const floor = medians(floors);
  const toFloor = (row) => ({ ...row, "to floor": round(row["answers/s"] / floor["answers/s"], 2) });
  console.table({
    "floor, 256 players": floor,
    "Postgres, 256 players": { ...medians(bots), "to floor": median(ratios) },
    "Postgres, ten times both": toFloor(await run(await stored("postgres", 10), PLAYERS * 10)),
    "embedded, 256 players": toFloor(await run(await stored("embedded", 1), PLAYERS)),
    "floor, alone": await run({}, 1, FLOOR),
    "Postgres, alone": await run(await stored("postgres", 1), 1),
    "embedded, first start, alone": await run({ DATA_DIR: scratchFolder() }, 1),
  });
}
