import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { COLOURS } from "../src/domain/lost-cities/expedition.ts";
import { Match } from "../src/domain/lost-cities/match.ts";
import { range } from "../src/domain/numbers.ts";
import { formatCount } from "../src/domain/text.ts";
import { MAX_GAMES } from "../src/formats/limits.ts";
import { withSql } from "../test/support/databases.ts";
import { scoreLog } from "../test/support/long-log.ts";
import { preview } from "../test/support/play.ts";
import { workbook } from "../test/support/read.ts";
import { beside, expectText, medians, round, SERVER, timed, withBot } from "./measure.ts";
import { guessGames, seeded } from "./seed.ts";

const GAMES = range(1, MAX_GAMES);
const COUNT = formatCount(MAX_GAMES);
const FLOOR_COLUMNS =
  "id, place_id, uid, state, title_id, played_at, written_at, note, is_as_imported, was_shared, entered_at, entered_by";
const playedAt = (game) => new Date(1.3e12 + game * 3.6e6);
const players = (game) => [`Ana${game % 15}a`, `Ben${game % 14}b`];

function spreadsheet(count = MAX_GAMES) {
  const rows = range(1, count).map((game) => {
    const [first, second] = players(game);
    return [
      playedAt(game).toLocaleDateString("de"),
      `Title ${game % 20}x`,
      first,
      (game % 200) - 50,
      second,
      game % 97,
      "a close game, and a long one",
    ].join(";");
  });
  return ["Date;Game;Player 1;Score 1;Player 2;Score 2;Notes", ...rows].join("\r\n");
}

function rowAPlayer() {
  const rows = GAMES.flatMap((game) =>
    players(game).map((name, seat) => [playedAt(game), "Azul", name, (game * (seat + 3)) % 97]),
  );
  return workbook({ Games: [["Date", "Game", "Player", "Score"], ...rows] });
}

function bgStats() {
  const plays = GAMES.map((game) => ({
    uuid: `play-${game}`,
    gameRefId: game % 300,
    playDate: playedAt(game).toISOString().slice(0, 19).replace("T", " "),
    playerScores: range(0, 2).map((seat) => ({
      playerRefId: (game + seat) % 30,
      score: `${game % 97}+${seat}`,
      winner: seat === 2,
    })),
  }));
  const list = (count, noun) => range(0, count - 1).map((id) => ({ id, name: `${noun} ${id}x` }));
  return gzipSync(JSON.stringify({ games: list(300, "Game"), players: list(30, "Player"), plays }));
}

/** Three expeditions each, with cards that follow from the seed, so that hands vary as real ones do. */
function dealtRound(seed) {
  const bits = createHash("sha256").update(seed).digest();
  const expedition = (colour, seat) => {
    const cards = range(2, 10).filter((card) => bits[(colour * 9 + card) % bits.length] % 2 === seat);
    return [COLOURS[colour], "w".repeat(bits[colour] % 2), ...cards].filter(Boolean).join(" ");
  };
  return [0, 1].map((seat) =>
    range(2 * seat, 2 * seat + 2)
      .map((colour) => expedition(colour, seat))
      .join("\n"),
  );
}

/** The heaviest kind of file: every game a three-round match with all its cards. */
function matches() {
  const games = GAMES.map((game) => {
    const match = { colours: 5, rounds: range(1, 3).map((number) => dealtRound(`${game} ${number}`)) };
    const { totals } = Match.fromCells(match.colours, match.rounds);
    return {
      id: `game-${game}`,
      playedAt: playedAt(game),
      enteredAt: playedAt(game),
      seats: players(game).map((name, seat) => ({ player: { name }, score: totals[seat] })),
      match,
    };
  });
  return gzipSync(JSON.stringify({ format: "cardtable-scores", version: 1, games }));
}

/** The least that an import must do: parse the file, and copy its rows into the same tables, with their indexes. */
async function floorMs(postgres, file) {
  const { DATABASE_URL } = await seeded("postgres", postgres, [
    "insert into titles (place_id, name, lowest_wins) select 'floor', n, false from generate_series(1, 20) n",
    "insert into players (place_id, name) select 'floor', n from generate_series(1, 30) n",
  ]);
  const copy = async (tx, target, lines) =>
    pipeline(Readable.from([lines.join("\n")]), await tx.unsafe(`copy ${target} from stdin`).writable());
  return withSql(DATABASE_URL, async (sql) => {
    await sql`select`;
    const { ms } = await timed(() => {
      const rows = parse(file, { delimiter: ";", from: 2 });
      const games = rows.map((row, at) => {
        const time = playedAt(at).toISOString();
        return [at + 1, "floor", `row-${at}`, "logged", 1 + (at % 20), time, time, row[6], true, true, time, 1].join(
          "\t",
        );
      });
      const seats = rows.flatMap((row, at) =>
        [1, 2].map((seat) => [at + 1, seat, 15 * (seat - 1) + 1 + (at % 15), row[1 + 2 * seat], false].join("\t")),
      );
      return sql.begin(async (tx) => {
        await copy(tx, `games (${FLOOR_COLUMNS})`, games);
        await copy(tx, "seats (game_id, position, player_id, score, is_named_winner)", seats);
      });
    });
    return ms;
  });
}

/** Each run has a new database and a bot that has just started. */
export async function importFloor(postgres) {
  const table = {};
  for (const count of [1500, 15_000, MAX_GAMES]) {
    const file = spreadsheet(count);
    const runs = [];
    for (const _ of range(1, 5)) {
      const floor = await floorMs(postgres, file);
      await withBot(await seeded("postgres", postgres), async (world) => {
        const ana = world.join("Ana");
        await ana.run("/help");
        const { previewMs, importMs } = await timeImport(ana, file, count);
        runs.push({
          "floor s": round(floor / 1000, 2),
          "preview s": round(previewMs / 1000, 2),
          "import s": round(importMs / 1000, 2),
          "times the floor": round((previewMs + importMs) / floor, 1),
        });
      });
    }
    table[formatCount(count)] = medians(runs);
  }
  console.table(table);
}

async function timeImport(member, file, count) {
  const shown = await timed(async () => expectText(await preview(member, file), `${formatCount(count)} new games`));
  const done = await timed(async () =>
    expectText(await member.press(shown.result, "Import"), `Imported ${formatCount(count)}`),
  );
  return { previewMs: shown.ms, importMs: done.ms };
}

export async function imports(postgres) {
  const files = { CSV: spreadsheet(), workbook: await rowAPlayer(), "BG Stats": bgStats(), matches: matches() };
  const table = {};
  for (const engine of ["postgres", "embedded"]) {
    for (const [kind, file] of Object.entries(files)) {
      await withBot(await seeded(engine, postgres), async (world) => {
        const ana = world.join("Ana");
        await beside(world, () => ana.run("/help"));
        const figures = await beside(world, async () => {
          const { previewMs, importMs } = await timeImport(ana, file, MAX_GAMES);
          return { "preview s": round(previewMs / 1000, 1), "import s": round(importMs / 1000, 1) };
        });
        const exported = await beside(world, () =>
          timed(async () =>
            expectText(await ana.run("/scores export", { format: kind === "CSV" ? "csv" : "json" }), `${COUNT} games`),
          ),
        );
        const again = await beside(world, () =>
          timed(async () => expectText(await preview(ana, file), `${COUNT} already known`)),
        );
        table[`${engine}, ${kind}`] = {
          ...figures,
          "again s": round(again.ms / 1000, 1),
          "again peak MB": again["peak MB"],
          "export s": round(exported.ms / 1000, 1),
          "slowest move in export ms": exported["slowest move ms"],
          "export peak MB": exported["peak MB"],
        };
      });
    }
  }
  console.table(table);

  // A starting bot writes the day's backup at once.
  await withBot(
    await seeded("embedded", postgres, scoreLog(SERVER, MAX_GAMES), guessGames(SERVER, 100, 100_000)),
    async (world) => {
      const backup = await beside(world, () => timed(() => world.bot.says("Wrote the daily backup")));
      console.log(
        `daily backup of ${COUNT} games and 100,000 card games: slowest move ${backup["slowest move ms"]} ms`,
      );
    },
  );
}
