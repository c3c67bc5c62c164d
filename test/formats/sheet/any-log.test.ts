import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { outcomeOf, withWinner } from "../../../src/domain/log/outcome.ts";
import { range, sum } from "../../../src/domain/numbers.ts";
import { read, readAnswering, workbook } from "../../support/read.ts";

// The reader knows the words of the first three languages, and none of the last.
const LANGUAGES = [
  "Date,Game,Game no,Round,Player,Opponent,Players,Score,Total,Winner,Loser,Rank,Result,id,Minutes,Location",
  "Datum,Spiel,Partie Nr,Runde,Spieler,Gegner,Names,Punkte,Summe,Sieger,Verlierer,Platz,Ergebnis,Nr,Dauer,Ort",
  "Fecha,Juego,Partida nº,Ronda no,Jugador,Rival,Jugadores,Puntos,Total,Ganador,Perdedor,Puesto,Resultado,Nº,Minutos,Lugar",
  "Pvm,Peli,Ottelu,Kierros,Pelaaja,Vastustaja,Pelaajat,Pisteet,Yhteensä,Voittaja,Häviäjä,Sija,Tulos,Rivi,Kesto,Paikka",
].map((words) => {
  const keys =
    "date title number round player opponent players score total winner loser rank result id minutes location";
  return Object.fromEntries(keys.split(" ").map((key, at) => [key, words.split(",")[at]]));
});
const NAMES = ["Ida", "Tom", "Zoë", "Gran", "Max", "Łucja", "小明"];

const best = ({ seats }) => seats.reduce((top, seat) => (seat.score > top.score ? seat : top));
const placeOf = (game, seat) => 1 + game.seats.filter(({ score }) => score > seat.score).length;
const each = (game, value) => NAMES.map((name) => game.seats.filter((seat) => seat.name === name).map(value)[0]);
const named = (role) => NAMES.map((name) => [name, role]);
const rowAGame = (cellsOf) => (game) => [{ seat: game.seats[0], cells: cellsOf(game) }];

/**
 * Each layout has its columns with their roles, and a game's rows. `keeps` is what it says of a seat, `said` the true
 * answers, and `seats` the only number of players that it fits.
 */
const LAYOUTS = {
  "a column a player": { columns: () => named("score"), rows: rowAGame((game) => each(game, ({ score }) => score)) },
  places: {
    columns: () => named("score"),
    rows: rowAGame((game) => each(game, (seat) => placeOf(game, seat))),
    keeps: "place",
    said: { numbers: "places" },
  },
  marks: {
    columns: () => named("mark"),
    rows: rowAGame((game) => each(game, (seat) => (seat === best(game) ? "W" : "L"))),
    keeps: "win",
  },
  "a row a round": {
    columns: (words) => [[words.round, "round"], ...named("score")],
    rows: (game) =>
      [1, 2].map((round) => ({
        seat: game.seats[0],
        cells: [round, ...each(game, ({ rounds }) => rounds[round - 1])],
      })),
    said: { rows: "round" },
  },
  "names and scores": {
    columns: (words) =>
      range(1, 4).flatMap((seat) => [
        [`${words.player} ${seat}`, "name"],
        [`${words.score} ${seat}`, "score"],
      ]),
    rows: rowAGame(({ seats }) => range(0, 3).flatMap((at) => [seats[at]?.name, seats[at]?.score])),
  },
  "winner and loser": {
    columns: (words) => [
      [words.winner, "winnerName"],
      [words.loser, "loserName"],
    ],
    rows: rowAGame((game) => [best(game).name, game.seats.find((seat) => seat !== best(game)).name]),
    keeps: "win",
    seats: 2,
  },
  doubles: {
    columns: (words) => [
      ...range(1, 4).map((seat) => [`${words.player} ${seat}`, seat < 3 ? "team1" : "team2"]),
      ...[1, 2].map((team) => [`${words.score} ${team}`, "score"]),
    ],
    rows: rowAGame(({ seats }) => [...seats.map(({ name }) => name), seats[0].score, seats[2].score]),
    seats: 4,
    hasTeams: true,
  },
  "all in one cell": {
    columns: (words) => [
      [words.players, "name"],
      [words.score, "score"],
    ],
    rows: rowAGame(({ seats }) => [
      seats.map(({ name }) => name).join(", "),
      seats.map(({ score }) => score).join(", "),
    ]),
    said: { several: "rivals" },
  },
  "a row a player": {
    columns: (words) => [
      [words.player, "name"],
      [words.score, "score"],
    ],
    rows: ({ seats }) => seats.map((seat) => ({ seat, cells: [seat.name, seat.score] })),
    said: { rows: "player" },
  },
  "both sides": {
    columns: (words) => [
      [words.player, "name"],
      [words.score, "score"],
      [words.opponent, "name"],
      [`${words.opponent} ${words.score}`, "score"],
    ],
    rows: ({ seats }) =>
      [seats, seats.toReversed()].map((side) => ({
        seat: side[0],
        cells: side.flatMap(({ name, score }) => [name, score]),
      })),
    said: { rows: "side" },
    seats: 2,
  },
};

/** Columns that are no part of the log, and look as if they were. Each gives its heading, and a row's cell. */
const MISLEADING = {
  id: [(words) => words.id, (_, at) => 101 + at],
  minutes: [(words) => words.minutes, (_, at) => 20 + ((at * 37) % 41)],
  pot: [() => "Pot", (_, at) => 150 + ((at * 53) % 90)],
  runningTotal: [(words) => `Ida ${words.total}`, (_, at) => 7 * at * at],
  turnOrder: [(words) => words.rank, ({ game, seat }) => game.seats.indexOf(seat) + 1],
  dealer: [() => "Dealer", ({ game }) => game.seats.at(-1).name],
  bestWord: [(words) => `${words.player} 1 best word`, (_, at) => ["QUARTZ", "JINXED", "WALTZ"][at % 3]],
  wordScore: [(words) => `${words.player} 1 best word ${words.score}`, (_, at) => 40 + ((at * 11) % 30)],
  faction: [() => "Tom faction", (_, at) => ["Cats", "Moles"][at % 2]],
  location: [(words) => words.location, (_, at) => ["Home", "Gran"][at % 2]],
};

const cases = fc.record({
  games: fc.array(
    fc.record({
      daysLater: fc.nat(2),
      title: fc.constantFrom("Lost Cities", "Azul", "7 Wonders"),
      players: fc.shuffledSubarray(NAMES, { minLength: 4, maxLength: 4 }),
      count: fc.integer({ min: 2, max: 4 }),
      scores: fc.noShrink(fc.uniqueArray(fc.integer({ min: -60, max: 150 }), { minLength: 4, maxLength: 4 })),
    }),
    { minLength: 3, maxLength: 9 },
  ),
  words: fc.constantFrom(...LANGUAGES),
  misleading: fc.oneof(fc.subarray(["minutes", "location"]), fc.subarray(Object.keys(MISLEADING), { maxLength: 3 })),
  positions: fc.array(fc.nat(), { minLength: 3, maxLength: 3 }),
  players: fc.oneof(fc.constant(NAMES), fc.subarray(NAMES)),
  isWrittenOnce: fc.boolean(),
  isNewestFirst: fc.boolean(),
  savedAs: fc.constantFrom(",", ",", ";", "\t", "xlsx"),
});

function logOf({ games }, { seats: count, hasTeams }) {
  return games.map(({ title, players, scores, ...game }, at) => {
    // The first steps are whole days, so that the order of the rows shows.
    const days = Math.min(at, 2) + sum(games.slice(0, at + 1).map(({ daysLater }) => daysLater));
    const seats = players.slice(0, count ?? game.count).map((name, seat) => {
      const score = scores[hasTeams ? seat - (seat % 2) : seat];
      return {
        name,
        score,
        rounds: [score - 9 * seat, 9 * seat],
        team: hasTeams ? String(1 + Math.floor(seat / 2)) : null,
      };
    });
    return { day: new Date(Date.UTC(2022, 2, 1 + days)).toISOString().slice(0, 10), title, number: at + 1, seats };
  });
}

/** Gives the file, and each column's true role by its heading. */
async function write(layout, log, { words, misleading, positions, isWrittenOnce, isNewestFirst, savedAs }) {
  const rows = (isNewestFirst ? log.toReversed() : log).flatMap((game) =>
    layout.rows(game).map((row) => ({ ...row, game })),
  );
  const once = (key) =>
    rows.map(({ game }, at) => (isWrittenOnce && rows[at - 1]?.game[key] === game[key] ? "" : game[key]));
  const columns = [
    [words.date, "date", once("day")],
    [words.title, "title", once("title")],
    // Nothing else can tell two games of one day apart, if each has a row a player.
    ...(layout.said?.rows === "player" ? [[words.number, "number", once("number")]] : []),
    ...layout.columns(words).map((column, index) => [...column, rows.map(({ cells }) => cells[index])]),
  ];
  for (const [at, name] of misleading.entries()) {
    const [heading, cell] = MISLEADING[name];
    columns.splice(positions[at] % (columns.length + 1), 0, [heading(words), "none", rows.map(cell)]);
  }
  const table = [
    columns.map(([heading]) => heading),
    ...rows.map((_, row) => columns.map(([, , cells]) => cells[row] ?? null)),
  ];
  const file = savedAs === "xlsx" ? await workbook({ Games: table }) : stringify(table, { delimiter: savedAs });
  return { file, shown: stringify(table), roles: Object.fromEntries(columns) };
}

const lineOf = (day, title, seats) => `${day} ${title}: ${seats.sort().join(", ")}`;

function expected(log, { keeps = "score" }) {
  const seatText = (game, seat) =>
    [
      seat.name,
      keeps === "score" ? seat.score : null,
      keeps === "place" ? placeOf(game, seat) : null,
      seat.team,
      seat.score === best(game).score,
    ].join("/");
  return log.map((game) =>
    lineOf(
      game.day,
      game.title,
      game.seats.map((seat) => seatText(game, seat)),
    ),
  );
}

/** In the log's order, which keeps the file's within a day. */
function logIn({ games, skipped }) {
  const lines = games.map((game) => {
    const decided = { ...withWinner(game.seats, game.saidWinner ?? null), lowestWins: game.lowestWins === true };
    const { winners } = outcomeOf(decided);
    const seats = decided.seats.map((seat) =>
      [seat.player.name, seat.score, seat.place, seat.team, winners.includes(seat)].join("/"),
    );
    return lineOf(game.writtenAt.slice(0, 10), game.title.name, seats);
  });
  return [
    ...lines.sort((a, b) => a.slice(0, 10).localeCompare(b.slice(0, 10))),
    ...skipped.map(({ reason }) => reason),
  ];
}

test("any log in any layout is read as that log or asked about, and its owner's answers give that log", async () => {
  const outcomes = { "at once": 0, asked: 0 };
  for (const layout of Object.values(LAYOUTS)) {
    const property = fc.asyncProperty(fc.noBias(cases), async (given) => {
      const log = logOf(given, layout);
      const { file, shown, roles } = await write(layout, log, given);
      const first = await read(file, {}, given.players);
      const isOffered = first.open.length === 0 && !first.sheet.problem;
      const said = { roles, players: given.players, rows: "game", numbers: "scores", ...layout.said };
      const result = isOffered ? first : await readAnswering(file, said);
      expect(logIn(result), `\n${shown}`).toEqual(expected(log, layout));
      outcomes[isOffered ? "at once" : "asked"]++;
    });
    await fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 15) });
  }
  // A reader that always asked would pass the rest.
  expect(outcomes["at once"]).toBeGreaterThan(outcomes.asked / 5);
});
