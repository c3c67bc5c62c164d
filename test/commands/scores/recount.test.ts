import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range, sum } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import { add, record, removeGame } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

const NAMES = [..."ABCDEFGHIJKLMNOP"].map((letter) => `${letter}x`);
const TITLES = ["Lost Cities", "Azul", "Golf", "Coup"];
const DAYS = ["2021-08-01", "2021-08-02", "2021-08-03"];

const score = fc.integer({ min: -2, max: 2 });
const seatsOf = (scores, maxLength, names = NAMES.slice(0, 6)) =>
  fc.uniqueArray(fc.tuple(fc.constantFrom(...names), scores), {
    minLength: 1,
    maxLength,
    size: "max",
    selector: ([name]) => name,
  });
const STEP = fc.record({
  kind: fc.constantFrom("add", "record", "record", "record", "record", "edit", "edit", "remove", "undo", "merge"),
  title: fc.constantFrom(...TITLES),
  day: fc.constantFrom(...DAYS),
  scored: seatsOf(score, 3),
  seats: fc.oneof(
    seatsOf(score, 4),
    seatsOf(fc.option(score, { freq: 2 }), 4),
    seatsOf(fc.constant(null), 4),
    seatsOf(score, 14, NAMES),
  ),
  winner: fc.constantFrom(null, null, null, "everyone", "nobody", 1, 2),
  lowest: fc.constantFrom(undefined, undefined, undefined, true, false),
  pick: fc.nat(),
});

// The recount shares no code with the bot.

function winnersOf({ seats, chosen, lowest }) {
  if (chosen) return Array.isArray(chosen) ? chosen : [];
  const scored = seats.filter(([, score]) => score !== null);
  const isBeaten = (own) => scored.some(([, other]) => (lowest ? other < own : other > own));
  return scored.filter(([, score]) => !isBeaten(score)).map(([name]) => name);
}

function recountTable(games) {
  const rows = {};
  for (const game of games.filter(({ seats }) => seats.length > 1)) {
    const [names, winners] = [game.seats.map(([name]) => name), winnersOf(game)];
    for (const name of names) {
      rows[name] ??= { played: 0, games: 0, wins: 0, shared: 0, rating: 1000 };
      rows[name].played++;
      if (winners.length > 0) rows[name].games++;
    }
    for (const name of winners)
      Object.assign(rows[name], { wins: rows[name].wins + 1, shared: rows[name].shared + (winners.length > 1) });

    const before = structuredClone(rows);
    const isDraw = winners.length === names.length;
    for (const winner of winners) {
      for (const other of names.filter((name) => (isDraw ? name > winner : !winners.includes(name)))) {
        const [own, theirs] = [winner, other].map((name) => 10 ** (before[name].rating / 400));
        const change = (16 / (names.length - 1)) * ((isDraw ? 0.5 : 1) - own / (own + theirs));
        rows[winner].rating += change;
        rows[other].rating -= change;
      }
    }
  }
  for (const row of Object.values(rows)) row.rating = Math.round(row.rating);
  return rows;
}

/** The lines that a player's stats must have. */
function recountStats(games, name) {
  const theirs = games.filter(({ seats }) => seats.some(([each]) => each === name));
  if (theirs.length === 0) return ["has no games"];
  const contests = theirs.filter((game) => game.seats.length > 1 && winnersOf(game).length > 0);
  const results = contests.map((game) => (winnersOf(game).includes(name) ? "W" : "L")).join("");
  const runs = results.split("L").map(({ length }) => length);
  const together = theirs.filter(({ chosen }) => typeof chosen === "string");
  const beatenBy = contests.flatMap((game) => (winnersOf(game).includes(name) ? [] : winnersOf(game)));
  const titles = [...new Set(theirs.map(({ title }) => title))];
  return [
    theirs.length > contests.length && `Played: ${theirs.length} game`,
    contests.length > 0 && `Record: ${sum(runs)} win`,
    contests.length > 0 && `Win streak: ${runs.at(-1)} (best ${Math.max(...runs)})`,
    together.length > 0 && `won ${together.filter(({ chosen }) => chosen === "everyone").length} of ${together.length}`,
    beatenBy.length > 0 &&
      `beat ${name} ${Math.max(...beatenBy.map((one) => beatenBy.filter((other) => other === one).length))} time`,
    ...titles.flatMap((title) => {
      const played = theirs.filter((game) => game.title === title);
      const scores = played.flatMap(({ seats }) => seats.find(([each]) => each === name)[1] ?? []);
      const best = (played.toSorted((a, b) => a.entry - b.entry).at(-1).lowest ? Math.min : Math.max)(...scores);
      const average = Number((sum(scores) / scores.length).toFixed(1));
      return [
        titles.length > 1 && `${title} · ${played.length} game`,
        scores.length > 0 && `best ${best}, average ${average} (${scores.length} game`,
      ];
    }),
  ].filter(Boolean);
}

async function shownTable(member, options) {
  const rows = {};
  let page = await member.run("/scores standings", { ...options, by: "rating" });
  for (;;) {
    for (const [, name, rating, rest] of page.text.matchAll(/^\d+\. (\w+) · (\d+)\n(.*)/gm)) {
      const [wins, shared, games, played] = [/(\d+) win/, /(\d+) shared/, /(\d+) game/, /(\d+) played/].map((pattern) =>
        Number(pattern.exec(rest)?.[1] ?? 0),
      );
      rows[name] = { played: played || games, games, wins, shared, rating: Number(rating) };
    }
    if (!page.labels.includes("Next")) return rows;
    page = await member.press(page, "Next");
  }
}

describe.each(ENGINES)("a seeded random run of adds, edits, merges, removals and undos (%s)", (engine) => {
  const table = useTable(engine);

  test("gives the standings, stats and ratings of a plain recount", async () => {
    const { mod } = table;
    const games = [];
    const mergedInto = {};
    const real = (name) => mergedInto[name] ?? name;
    const lowestWins = (title) => games.findLast((game) => game.title === title && !game.removal)?.lowest ?? false;
    const logOrder = () => games.filter(({ removal }) => !removal).sort((a, b) => a.day.localeCompare(b.day));
    const seen = new Set();

    for (const { kind, title, day, scored, seats, winner, lowest, pick } of fc.sample(STEP, 120)) {
      const [target, undone] = [logOrder(), games.filter(({ removal }) => removal)].map(
        (list) => list[pick % list.length],
      );
      const number = logOrder().indexOf(target) + 1;
      const applied = (reply) => !reply.isPrivate && seen.add(kind);
      const entries = scored.map(([name, score]) => `${name} = ${score}`);
      const chosen = typeof winner === "number" ? seats.slice(-winner).map(([name]) => name) : winner;
      const typed = {
        players: seats.map(([name, score]) => `${name} ${score ?? ""}`).join(),
        winner: String(chosen ?? ""),
      };

      if (kind === "add" && applied(await add(mod, ...entries, { date: day })))
        games.push({ title: "Lost Cities", day, seats: scored, lowest: false });
      if (kind === "record") {
        const options = { date: day, ...(chosen && { winner: typed.winner }), ...(lowest !== undefined && { lowest }) };
        if (applied(await record(mod, title, typed.players, options)))
          games.push({ title, day, seats, chosen, lowest: lowest ?? lowestWins(title) });
      }
      if (kind === "edit" && target) {
        const form = await mod.run("/scores edit", { number });
        if ("player1" in form.values) {
          const fields = Object.fromEntries(range(0, 3).map((seat) => [`player${seat + 1}`, entries[seat] ?? ""]));
          if (applied(await mod.submit(form, fields))) target.seats = scored;
        } else if (applied(await mod.submit(form, typed))) Object.assign(target, { seats, chosen });
      }
      if (kind === "remove" && target)
        applied(Object.assign(target, { removal: await removeGame(mod, number) }).removal);
      if (kind === "undo" && undone && applied(await mod.press(undone.removal, "Undo"))) undone.removal = undefined;
      if (kind === "merge") {
        // Regulars have all met, and cannot be one person. So a stranger plays one of them, and is then merged.
        const pair = [`Z${games.length}x`, NAMES[pick % 6]];
        const seats = [
          [pair[0], 1],
          [NAMES[(pick + 1) % 6], 2],
        ];
        await record(mod, "Coup", seats.map((seat) => seat.join(" ")).join(), {
          date: day,
          winner: pair[0],
          lowest: false,
        });
        games.push({ title: "Coup", day, seats, chosen: [pair[0]], lowest: false });
        const question = await mod.run("/scores merge", { from: pair[0], into: pair[1] });
        if (!question.isPrivate && applied(await mod.press(question, "Merge"))) mergedInto[pair[0]] = pair[1];
      }

      const log = logOrder().map((game) => ({
        ...game,
        entry: games.indexOf(game),
        seats: game.seats.map(([name, score]) => [real(name), score]),
        chosen: Array.isArray(game.chosen) ? game.chosen.map(real) : game.chosen,
      }));
      const scopes = [{}, { game: title }, { from: day, to: day === DAYS[0] ? DAYS[1] : day }];
      const scope = scopes[pick % scopes.length];
      const covered = log.filter(
        (game) =>
          game.title === (scope.game ?? game.title) && game.day >= (scope.from ?? "") && game.day <= (scope.to ?? "9"),
      );
      expect(await shownTable(mod, scope)).toEqual(recountTable(covered));
      const [name] = covered[pick % covered.length]?.seats[0] ?? [];
      if (!name) continue;
      const stats = await mod.run("/scores stats", { player: name, ...scope });
      for (const line of recountStats(covered, name)) expect(stats.text).toContain(line);
    }

    expect([...seen].sort()).toEqual(["add", "edit", "merge", "record", "remove", "undo"]);
    const isScored = ([, score]) => score !== null;
    const shapes = {
      solo: ({ seats }) => seats.length === 1,
      crowd: ({ seats }) => seats.length > 4,
      partlyScored: ({ seats }) => seats.some(isScored) && !seats.every(isScored),
      justPlayed: ({ seats, chosen }) => !chosen && !seats.some(isScored),
      wonTogether: ({ chosen }) => chosen === "everyone",
      lostTogether: ({ chosen }) => chosen === "nobody",
      team: ({ seats, chosen }) => chosen?.length === 2 && seats.length > 2,
      lowestWins: ({ seats, chosen, lowest }) => lowest && !chosen && seats.length > 1 && seats.every(isScored),
      chosenOverScores: ({ seats, chosen }) => chosen?.length === 1 && seats.length > 1 && seats.every(isScored),
    };
    expect(Object.keys(shapes).filter((shape) => !games.some(shapes[shape]))).toEqual([]);
  });
});
