import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { range, sum } from "../../../src/domain/numbers.ts";
import { calendar, read, workbook } from "../../support/read.ts";

// The reader knows the words of the first three languages, and none of the last two.
const LANGUAGES = [
  "Date,Game,Game no,Round,Player,Score,Total,Winner,id,Minutes,Diff,Notes",
  "Datum,Spiel,Partie Nr,Runde,Spieler,Punkte,Summe,Sieger,Nr,Dauer,Differenz,Notizen",
  "Fecha,Juego,Partida,Ronda,Jugador,Puntos,Total,Ganador,Nº,Minutos,Diferencia,Notas",
  "Pvm,Peli,Ottelu,Kierros,Pelaaja,Pisteet,Yhteensä,Voittaja,Rivi,,Ero,Muuta",
  "Дата,Игра,Партия,Раунд,Игрок,Очки,Итого,Победитель,Строка,,Разница,Заметки",
].map((words) => {
  const [date, title, number, round, player, score, total, winner, id, minutes, diff, notes] = words.split(",");
  return { date, title, number, round, player, score, total, winner, id, minutes, diff, notes };
});
const NAMES = ["Ida", "Tom", "Zoë", "Gran", "Max", "Łucja", "小明"];

const cases = fc.record({
  games: fc.array(
    fc.record({
      daysLater: fc.nat(2),
      title: fc.constantFrom("Lost Cities", "Azul", "7 Wonders"),
      players: fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 4 }),
      points: fc.noShrink(fc.array(fc.integer({ min: -60, max: 150 }), { minLength: 12, maxLength: 12 })),
    }),
    { minLength: 3, maxLength: 12 },
  ),
  words: fc.constantFrom(...LANGUAGES),
  rounds: fc.integer({ min: 1, max: 3 }),
  helpers: fc.subarray(["id", "minutes", "total", "diff", "running", "winner", "notes"]),
  positions: fc.array(fc.nat(), { minLength: 7, maxLength: 7 }),
  hasTitles: fc.boolean(),
  hasNumbers: fc.boolean(),
  isDatedOnce: fc.boolean(),
  savedAs: fc.constantFrom(",", ";", "\t", "xlsx"),
});

function logOf({ games, rounds, hasTitles }) {
  return games.map(({ title, players, points }, at) => {
    const day = new Date(Date.UTC(2022, 2, 1 + sum(games.slice(0, at + 1).map(({ daysLater }) => daysLater))));
    const seats = players.map((name, seat) => ({ name, rounds: points.slice(seat * 3, seat * 3 + rounds) }));
    return { day: day.toISOString().slice(0, 10), title: hasTitles ? title : "Lost Cities", number: at + 1, seats };
  });
}

/** Each layout gives its own columns, and its rows as the game, the seats with their scores, and those cells. */
const LAYOUTS = {
  "a column a player": (log, { words, rounds }) => ({
    header: [...(rounds > 1 ? [words.round] : []), ...NAMES],
    rows: byRound(log, rounds, (seats) => NAMES.map((name) => seats.find((seat) => seat.name === name)?.score)),
  }),
  "name and score pairs": (log, { words, rounds }) => ({
    header: [
      ...(rounds > 1 ? [words.round] : []),
      ...range(1, 4).flatMap((seat) => [`${words.player} ${seat}`, `${words.score} ${seat}`]),
    ],
    rows: byRound(log, rounds, (seats) => range(0, 3).flatMap((seat) => [seats[seat]?.name, seats[seat]?.score])),
  }),
  "a row a player": (log, { words, rounds }) => ({
    header: [
      words.player,
      ...(rounds > 1 ? range(1, rounds).map((round) => `${words.round} ${round}`) : [words.score]),
    ],
    rows: log.flatMap((game) =>
      game.seats.map(({ name, rounds: scores }) => ({
        game,
        seats: [{ name, score: sum(scores) }],
        cells: [name, ...scores],
      })),
    ),
  }),
};

function byRound(log, rounds, cellsOf) {
  return log.flatMap((game) =>
    range(1, rounds).map((round) => {
      const seats = game.seats.map(({ name, rounds: scores }) => ({ name, score: scores[round - 1] }));
      return { game, seats, cells: [...(rounds > 1 ? [round] : []), ...cellsOf(seats)] };
    }),
  );
}

const scoresIn = ({ seats }) => seats.map(({ score }) => score);
const HELPERS = {
  id: (_, at) => 101 + at,
  minutes: (_, at) => 20 + ((at * 37) % 41),
  total: (row) => sum(scoresIn(row)),
  diff: (row) => Math.max(...scoresIn(row)) - Math.min(...scoresIn(row)),
  running: (_, at, rows) =>
    sum(
      rows
        .slice(0, at + 1)
        .flatMap(({ seats }) => seats.filter(({ name }) => name === "Ida").map(({ score }) => score)),
    ),
  winner: ({ game }) => game.seats.toSorted((a, b) => sum(b.rounds) - sum(a.rounds))[0].name,
  notes: (_, at) => ["", "close, again", "", "2nd try"][at % 4],
};

function write(layout, log, given) {
  const { words, helpers, positions, hasTitles, hasNumbers, isDatedOnce, savedAs } = given;
  const { header, rows } = LAYOUTS[layout](log, given);
  // Nothing can tell two games of one day apart in a row a player, unless a name repeats or they have numbers.
  const isNumbered = hasNumbers || layout === "a row a player";
  const columns = [
    [words.date, ...rows.map(({ game }, at) => (isDatedOnce && rows[at - 1]?.game.day === game.day ? "" : game.day))],
    ...(hasTitles ? [[words.title, ...rows.map(({ game }) => game.title)]] : []),
    ...(isNumbered ? [[words.number, ...rows.map(({ game }) => game.number)]] : []),
    ...header.map((heading, index) => [heading, ...rows.map(({ cells }) => cells[index])]),
  ];
  for (const [at, helper] of helpers.entries()) {
    // A column of arbitrary numbers under an unknown word is a player to anyone who does not know the word.
    const heading = helper === "running" ? `Ida ${words.total}` : words[helper];
    if (heading) columns.splice(positions[at] % (columns.length + 1), 0, [heading, ...rows.map(HELPERS[helper])]);
  }
  const table = columns[0].map((_, row) => columns.map((column) => column[row] ?? null));
  return savedAs === "xlsx" ? workbook({ Games: table }) : stringify(table, { delimiter: savedAs });
}

const lineOf = (day, title, seats) => `${day} ${title}: ${seats.sort().join(", ")}`;

/** Reads the file as the person who wrote it would: they answer each question truly. */
async function readAnswering(file, layout, { words, rounds }, choices = {}) {
  const result = await read(file, choices);
  if (!result.question) return { ...result, choices };
  const { choice, answers } = result.question;
  const answer = {
    names: layout === "a row a player" ? answers.find(([, label]) => label === `Yes: ${words.player}`)?.[0] : "none",
    rows: rounds > 1 && layout !== "a row a player" ? "rounds" : "games",
  }[choice];
  expect(answers.map(([value]) => value)).toContain(answer);
  return readAnswering(file, layout, { words, rounds }, { ...choices, [choice]: answer });
}

test.each(Object.keys(LAYOUTS))("any log written as %s is read as that log, or asked about first", async (layout) => {
  const outcomes = { "at once": 0, "after a question": 0 };
  await fc.assert(
    fc.asyncProperty(fc.noBias(cases), async (given) => {
      const log = logOf(given);
      const file = await write(layout, log, given);
      const shown = given.savedAs === "xlsx" ? "" : `\n${file}`;
      const written = log.map(({ day, title, seats }) =>
        lineOf(
          day,
          title,
          seats.map(({ name, rounds }) => `${name} ${sum(rounds)}`),
        ),
      );
      const logIn = ({ games, skipped }) => [
        ...games.map(({ playedAt, title, seats }) =>
          lineOf(
            calendar.day(playedAt),
            title.name,
            seats.map(({ player, score }) => `${player?.name} ${score}`),
          ),
        ),
        ...skipped.map(({ reason }) => reason),
      ];

      // Only a doubt about a column that should count excuses another log, and the right ticks must then mend it.
      const { title, score, round } = given.words;
      const counts = (name) =>
        [...NAMES, title].includes(name) || name.startsWith(score) || name.startsWith(`${round} `);
      let result = await readAnswering(file, layout, given);
      if (result.sheet.columns.some(({ name, doubt }) => doubt && counts(name))) {
        const columns = Object.fromEntries(result.sheet.columns.map(({ index, name }) => [index, counts(name)]));
        result = await readAnswering(file, layout, given, { ...result.choices, columns });
      }
      expect(logIn(result), shown).toEqual(written);
      outcomes[Object.keys(result.choices).length > 0 ? "after a question" : "at once"]++;
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 25) },
  );
  // A reader that always asked would pass the rest.
  expect(outcomes["at once"]).toBeGreaterThan(outcomes["after a question"] / 2);
});
