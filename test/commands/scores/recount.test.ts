import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import { add, importFile, record, removeGame } from "../../support/play.ts";
import {
  bestOf,
  isTogether,
  recountHeadToHead,
  recountNews,
  recountRatings,
  recountReview,
  recountStats,
  recountTable,
  recountTitlePage,
  winnersOf,
} from "../../support/recount.ts";
import { fillRows } from "../../support/sheets.ts";
import { useTable } from "../../support/table.ts";

const NAMES = [..."ABCDEFGHIJKLMNOP"].map((letter) => `${letter}x`);
const TITLES = ["Lost Cities", "Azul", "Golf"];
const DAYS = ["2021-08-01", "2021-08-02", "2021-08-03"];
const KINDS = ["add", "record", "edit", "remove", "merge", "rename", "join", "correct", "import"];

const score = fc.constantFrom(-2, 0, 0.5, 1, 1, 2.25);
const nothing = fc.constant(null);
/** Each side has names, and a score and a place that they share. */
const sidesOf = (scores, places, sizes) =>
  fc
    .tuple(
      fc.shuffledSubarray(NAMES.slice(0, Math.max(6, sum(sizes))), { minLength: Math.max(6, sum(sizes)) }),
      fc.tuple(...sizes.map((_, index) => fc.record({ score: scores, place: places(index) }))),
    )
    .map(([names, sides]) =>
      sides.map((side, index) => ({ ...side, names: names.slice(sum(sizes.slice(0, index))).slice(0, sizes[index]) })),
    );
const unplaced = () => nothing;
const placed = (index) => (index === 0 ? fc.constant(1) : fc.integer({ min: 1, max: 4 }));
const STEP = fc.record({
  title: fc.constantFrom(...TITLES),
  day: fc.constantFrom(...DAYS),
  pair: sidesOf(fc.integer({ min: 1, max: 3 }), unplaced, [1, 1]),
  sides: fc
    .constantFrom([1], [2], [1, 1], [1, 1], [1, 1, 1, 1], [2, 2], [2, 1, 2], Array(9).fill(1))
    .chain((sizes) =>
      fc.oneof(
        { weight: 3, arbitrary: sidesOf(score, unplaced, sizes) },
        sidesOf(fc.option(score, { freq: 2 }), unplaced, sizes),
        sidesOf(nothing, unplaced, sizes),
        { weight: 2, arbitrary: sidesOf(nothing, sizes.length > 1 ? placed : unplaced, sizes) },
      ),
    ),
  winner: fc.constantFrom(null, null, null, null, null, null, "everyone", "nobody", "draw", 1, 1, 2),
  lowest: fc.constantFrom(undefined, undefined, undefined, true, false),
  pick: fc.nat(),
});

const UNRATED = { games: 0, wins: 0, shared: 0, draws: 0, streak: 0, rating: 1000 };

async function shownTable(member, options) {
  const rows = {};
  let page = await member.run("/scores standings", { ...options, by: "rating" });
  for (;;) {
    for (const [, name, rest] of page.text.matchAll(/^\d+\. (\w+) · (\d+\n.*|.*)/gm)) {
      const count = (noun) => Number(new RegExp(`(\\d+) ${noun}`).exec(rest)?.[1] ?? 0);
      const undecided = count("(games? )?with no result");
      if (!rest.includes("\n")) {
        const together = count("win") + count("loss");
        rows[name] = { ...UNRATED, played: together + undecided, together };
        continue;
      }
      const [wins, shared, draws, games, together] = ["win", "shared", "draw", "game", "co-op"].map(count);
      const streak = Number(/streak of (\d+)/.exec(rest)?.[1] ?? 0);
      const rating = Number.parseInt(rest, 10);
      rows[name] = { played: games + together + undecided, games, wins, shared, draws, together, streak, rating };
    }
    if (!page.labels.includes("Next")) return rows;
    page = await member.press(page, "Next");
  }
}

function typed({ sides, chosen }) {
  const finish = ({ score, place }) => (place ? ["1st", "2nd", "3rd", "4th"][place - 1] : (score ?? ""));
  return {
    players: sides.map((side) => `${side.names.join(" & ")} ${finish(side)}`).join(),
    winner: Array.isArray(chosen) ? chosen.map((index) => sides[index].names.at(-1)).join() : (chosen ?? ""),
  };
}

const isScored = ({ score }) => score !== null;
const SHAPES = {
  soloScore: (game) => game.sides.length === 1 && !game.chosen && game.sides.every(isScored),
  oneSideWithResult: (game) => game.sides.length === 1 && isTogether(game),
  crowd: ({ sides }) => sides.length > 4,
  partlyScored: ({ sides }) => sides.some(isScored) && !sides.every(isScored),
  justPlayed: (game) => game.sides.length > 1 && !game.chosen && bestOf(game).length === 0,
  wonTogether: ({ chosen }) => chosen === "everyone",
  lostTogether: ({ chosen }) => chosen === "nobody",
  saidDraw: ({ chosen }) => chosen === "draw",
  scoredDraw: (game) => !game.chosen && bestOf(game).length === game.sides.length,
  sharedWin: (game) => bestOf(game).length > 1 && winnersOf(game).length > 0,
  teams: (game) => winnersOf(game).length > 0 && game.sides[0].names.length > 1,
  places: (game) => !game.chosen && game.sides.length > 2 && game.sides[0].place,
  decimals: ({ sides }) => sides.some(({ score }) => score % 1),
  lowestWins: (game) => game.lowest && !game.chosen && winnersOf(game).length > 0,
  chosenOverScores: (game) => game.chosen && winnersOf(game).length > 0 && game.sides.every(isScored),
};

const ROWS = ["Birds", "Bonus cards", "Round goals", "Eggs", "Cached food", "Tucked cards"];
const NEWS = ["record", "personal best", "first win", "streak", "streak ended", "leader", "round number"];
const IN_REVIEW = ["New records", "Champions by title", "New titles", "Longest streak", "Closest game", "on the shelf"];

/** Four regulars play through the year, and enter some games late. They give up Golf halfway. */
function seasonSteps(count) {
  const sides = fc.tuple(
    fc.shuffledSubarray(NAMES.slice(0, 4), { minLength: 2 }),
    fc.array(fc.nat(60), { minLength: 4, maxLength: 4 }),
  );
  const steps = fc.sample(
    fc.record({ sides, pick: fc.nat(), cells: fc.array(fc.nat(20), { minLength: 12, maxLength: 12 }) }),
    { numRuns: count, unbiased: true },
  );
  return steps.map(({ sides: [names, scores], pick, cells }, turn) => {
    const week = Math.floor(turn / 3) - (pick % 7 === 0 ? 2 : 0);
    const all = names.map((name, seat) => ({ names: [name], score: scores[seat] + Math.floor(turn / 3), place: null }));
    return {
      title: turn < count / 2 && pick % 2 ? "Golf" : "Azul",
      day: new Date(Date.UTC(2021, 0, 20 + 7 * week)).toISOString().slice(0, 10),
      sides: all,
      pair: all.slice(0, 2),
      winner: pick % 11 === 0 ? "nobody" : null,
      lowest: turn < count / 2 && pick % 2 ? true : undefined,
      pick,
      cells,
      bonus: 0.5,
    };
  });
}

const EVERY_KIND = ["record", "record", ...KINDS.flatMap((kind) => [kind, "record"])];
const SEASON = ["sheet", "edit", "import", "remove", "edit"].flatMap((kind) => [...Array(4).fill("record"), kind]);
const RUNS = [
  {
    name: "every shape",
    turns: EVERY_KIND,
    steps: (count) => fc.sample(STEP, count),
    wanted: [...Object.keys(SHAPES), ...[...KINDS, "undo"].map((kind) => `undo of ${kind}`)],
  },
  {
    name: "a season",
    turns: SEASON,
    steps: seasonSteps,
    wanted: [...NEWS, ...IN_REVIEW, "nemesis", "late", "undo of sheet"],
  },
];

describe.each(ENGINES)("a seeded random run of every kind of change and undo (%s)", (engine) => {
  const table = useTable(engine);

  test.each(RUNS)("gives every figure of a plain recount, over $name", async ({ turns, steps, wanted }) => {
    const { mod } = table;
    let model = { games: [], rules: {} };
    /** Each change's reply, with the model as it was before. */
    const done = [];
    const seen = new Set();
    const inOrder = () => model.games.filter(({ isRemoved }) => !isRemoved).sort((a, b) => a.day.localeCompare(b.day));

    async function change(kind, reply, apply) {
      expect([kind, reply.text, reply.isPrivate]).toEqual([kind, reply.text, false]);
      done.push({ kind, reply, before: structuredClone(model) });
      apply();
    }
    /** The message of a game that has just been logged or edited. */
    function checkTold({ text }, game) {
      const news = recountNews(inOrder(), game, model.rules);
      const told = text.split("\n").filter((line) => /^(🏅|⭐|🎉|🔥|🧊|👑|🎈)/u.test(line));
      expect(told).toEqual(news.map(([, line]) => expect.stringMatching(line)));
      const ratings = /^Ratings: (.*)/m.exec(text)?.[1].split(" · ") ?? [];
      expect(ratings.sort()).toEqual(recountRatings(inOrder(), game));
      for (const [kind] of news) seen.add(kind);
      if (inOrder().at(-1) !== game) seen.add("late");
    }
    async function recordGame(game, lowest) {
      const { players, winner } = typed(game);
      const options = { date: game.day, ...(winner && { winner }), ...(lowest !== undefined && { lowest }) };
      const reply = await record(mod, game.title, players, options);
      await change("record", reply, () => {
        model.rules[game.title] = lowest ?? model.rules[game.title] ?? false;
        model.games.push({ ...game, lowest: model.rules[game.title] });
      });
      checkTold(reply, model.games.at(-1));
      return reply;
    }
    const renameEverywhere = (from, to) => {
      for (const side of model.games.flatMap(({ sides }) => sides)) {
        side.names = side.names.map((name) => (name === from ? to : name));
      }
    };

    const ACTIONS = {
      record: ({ game, lowest }) => recordGame(game, lowest),
      async add({ day, pair }) {
        const reply = await add(mod, ...pair.map(({ names, score }) => `${names} = ${score}`), { date: day });
        await change("add", reply, () => {
          model.rules["Lost Cities"] ??= false;
          model.games.push({ title: "Lost Cities", day, sides: pair, lowest: false });
        });
        checkTold(reply, model.games.at(-1));
      },
      async sheet({ day, pair, cells }) {
        const [player1, player2] = pair.map(({ names }) => names[0]);
        const columns = [cells.slice(0, 6), cells.slice(6)];
        const opened = await mod.run("/scores add", { game: "Wingspan", player1, player2, date: day });
        const reply = await fillRows(
          mod,
          opened,
          ROWS.map((_, row) => columns.map((column) => column[row])),
        );
        const sides = pair.map((side, at) => ({ ...side, score: sum(columns[at]), cells: columns[at] }));
        await change("sheet", reply, () => model.games.push({ title: "Wingspan", day, sides, lowest: false }));
        checkTold(reply, model.games.at(-1));
      },
      async import({ title, day, pair, turn, bonus = 10 * turn }) {
        // Each row has a new title or a new score, so none is taken for a known game.
        const sides = pair.map((side) => ({ ...side, score: side.score + bonus }));
        const cells = sides.flatMap(({ names, score }) => [names, score]);
        const reply = await importFile(mod, `Date,Game,Player 1,Score 1,Player 2,Score 2\n${day},${title},${cells}`);
        await change("import", reply, () => {
          model.rules[title] ??= false;
          model.games.push({ title, day, sides, lowest: model.rules[title] });
        });
      },
      async edit({ game, number, target, turn }) {
        if (target.title === "Wingspan") return recordGame(game);
        const reply = await mod.submit(await mod.run("/scores edit", { number }), { ...typed(game), note: `${turn}` });
        await change("edit", reply, () => Object.assign(target, { sides: game.sides, chosen: game.chosen }));
        checkTold(reply, target);
      },
      async remove({ number, target }) {
        await change("remove", await removeGame(mod, number), () => Object.assign(target, { isRemoved: true }));
      },
      async rename({ day, pair, turn }) {
        const [from, to] = [`Y${turn}x`, `W${turn}x`];
        await recordGame({ title: "Azul", day, sides: [{ ...pair[0], names: [from] }, pair[1]] });
        await change("rename", await mod.run("/scores rename", { from, to }), () => renameEverywhere(from, to));
      },
      async merge({ day, pair, turn }) {
        // Regulars have all met, and cannot be one person. So a stranger plays one of them, and is then merged.
        const [from, into] = [`Z${turn}x`, pair[0].names[0]];
        await recordGame({ title: "Golf", day, sides: pair });
        await recordGame({ title: "Golf", day, sides: [{ ...pair[0], names: [from] }, pair[1]], chosen: [0] });
        const reply = await mod.press(await mod.run("/scores merge", { from, into }), "Merge");
        await change("merge", reply, () => renameEverywhere(from, into));
      },
      async join({ game, turn }) {
        const from = `Typo ${turn}`;
        await recordGame(game);
        await recordGame({ ...game, title: from }, true);
        const reply = await mod.press(await mod.run("/scores rename", { from, to: game.title }), "Join");
        await change("join", reply, () => Object.assign(model.games.at(-1), { title: game.title }));
      },
      async correct({ title, day, pair }) {
        const game = { title, day, sides: [pair[0], { ...pair[1], score: 9 }] };
        await recordGame(game);
        const said = await recordGame(game, !model.rules[title]);
        await change("correct", await mod.press(said, "Correct them"), () => {
          for (const each of inOrder()) if (each.title === title) each.lowest = model.rules[title];
        });
      },
    };

    async function check({ title, day, pick }) {
      const scopes = [{}, { game: title }, { from: day, to: day === DAYS[0] ? DAYS[1] : day }];
      const scope = scopes[pick % scopes.length];
      const covered = inOrder().filter(
        (game) =>
          game.title === (scope.game ?? game.title) && game.day >= (scope.from ?? "") && game.day <= (scope.to ?? "9"),
      );
      const rows = recountTable(covered);
      for (const row of Object.values(rows)) if (row.streak < 3 || scope.to) row.streak = 0;
      expect(await shownTable(mod, scope)).toEqual(rows);
      for (const shape in SHAPES) if (covered.some(SHAPES[shape])) seen.add(shape);
      const game = covered[pick % covered.length];
      if (!game) return;
      await checkPlayer(covered, game, scope);
      await checkTitlePage(game.title);
      await checkReviews(pick % 2 ? game.day : "2020-01-01");
    }

    async function checkPlayer(covered, { sides }, scope) {
      const [player, versus] = sides.flatMap(({ names }) => names);
      const { text } = await mod.run("/scores stats", { player, ...scope });
      const { lines, nemeses } = recountStats(covered, player, model.rules);
      for (const line of lines) expect(text).toContain(line);
      expect(nemeses).toContain(/^Nemesis.*/m.exec(text)?.[0]);
      if (nemeses[0]) seen.add("nemesis");
      if (!versus) return;
      const duel = await mod.run("/scores stats", { player, versus, ...scope });
      for (const line of recountHeadToHead(covered, player, versus)) expect(duel.text).toContain(line);
    }

    async function checkTitlePage(title) {
      const { text } = await mod.run("/scores standings", { game: title, by: "rating" });
      const own = inOrder().filter((game) => game.title === title);
      for (const line of recountTitlePage(own, model.rules[title], ROWS)) expect(text).toMatch(line);
    }

    async function checkReviews(from) {
      const reviews = [
        [{}, recountReview(inOrder(), inOrder().at(-1).day, model.rules).night],
        [{ from, to: "2021" }, recountReview(inOrder(), from, model.rules).stretch],
      ];
      for (const [options, sections] of reviews) {
        const { text } = await mod.run("/scores review", options);
        for (const [heading, lines] of Object.entries(sections)) {
          expect([text, heading, text.includes(heading)]).toEqual([text, heading, lines.length > 0]);
          for (const line of lines) expect(text.slice(text.indexOf(heading))).toMatch(line);
          if (lines.length > 0) seen.add(heading);
        }
      }
    }

    /** Takes back the last changes, newest first, and may then redo the oldest of them. */
    async function undo(count, isRedone) {
      for (const { kind, reply, before } of done.splice(-count).reverse()) {
        const undone = await mod.press(reply, "Undo");
        expect([kind, undone.text, undone.isPrivate]).toEqual([kind, undone.text, false]);
        const after = model;
        model = before;
        seen.add(`undo of ${kind}`);
        if (count === 1 && isRedone) await change("undo", await mod.press(undone, "Undo"), () => (model = after));
      }
    }

    for (const [turn, step] of steps(3 * turns.length).entries()) {
      const { title, day, sides, winner, pick } = step;
      const named = typeof winner === "number" ? [...sides.keys()].slice(-winner) : winner;
      const game = { title, day, sides, chosen: named === "draw" && sides.length === 1 ? null : named };
      const number = 1 + (pick % inOrder().length);
      const kind = turns[turn % turns.length];
      await ACTIONS[kind]({ ...step, turn, game, number, target: inOrder()[number - 1] });
      await check(step);

      // The first lap keeps each change, the second undoes it, and the third undoes it and then does it again.
      const lap = Math.floor(turn / turns.length);
      if (lap === 0 || kind === "record") continue;
      await undo(lap === 1 ? 2 + (pick % 2) : 1, lap === 2);
      await check({ ...step, pick: 0 });
    }
    await undo(12, false);
    await check({ pick: 0 });

    expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
  });
});
