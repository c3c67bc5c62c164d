import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import { add, importFile, record, removeGame } from "../../support/play.ts";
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

// The recount shares no code with the bot. A game has sides, and `chosen` is a word or the positions of sides.

function isTogether({ sides, chosen }) {
  return chosen === "everyone" || chosen === "nobody" || (sides.length === 1 && Array.isArray(chosen));
}

/** The sides that nobody was ahead of. All of them make a draw, and none a game without a contest. */
function bestOf(game) {
  const { sides, chosen, lowest } = game;
  if (isTogether(game) || sides.length === 1) return [];
  if (chosen) return sides.filter((_, index) => chosen === "draw" || chosen.includes(index));
  if (sides.some(({ place }) => place)) return sides.filter(({ place }) => place === 1);
  const scored = sides.filter(({ score }) => score !== null);
  return scored.filter((own) => !scored.some(({ score }) => (lowest ? score < own.score : score > own.score)));
}

function winnersOf(game) {
  return bestOf(game).length === game.sides.length ? [] : bestOf(game).flatMap(({ names }) => names);
}

function pointsAgainst(game, own, other) {
  const [isBest, isOtherBest] = [own, other].map((side) => bestOf(game).includes(side));
  if (isBest || isOtherBest) return isBest && isOtherBest ? 0.5 : Number(isBest);
  if (own.place !== other.place) return Number(own.place < other.place);
  if (own.score === null || other.score === null || own.score === other.score) return 0.5;
  return Number(game.lowest ? own.score < other.score : own.score > other.score);
}

function recountTable(games) {
  const rows = {};
  for (const game of games) {
    const names = game.sides.flatMap((side) => side.names);
    if (names.length === 1 && !isTogether(game)) continue;
    const best = bestOf(game);
    for (const name of names) {
      rows[name] ??= { played: 0, games: 0, wins: 0, shared: 0, draws: 0, rating: 1000 };
      rows[name].played++;
      if (best.length > 0) rows[name].games++;
      if (best.length === game.sides.length) rows[name].draws++;
      if (winnersOf(game).includes(name)) rows[name].wins++;
      if (winnersOf(game).includes(name) && best.length > 1) rows[name].shared++;
    }
    const before = structuredClone(rows);
    const seats = best.length > 0 ? game.sides.flatMap((side) => side.names.map((name) => ({ name, side }))) : [];
    for (const own of seats) {
      for (const other of seats.filter(({ side }) => side !== own.side)) {
        const [mine, theirs] = [own, other].map(({ name }) => 10 ** (before[name].rating / 400));
        const points = pointsAgainst(game, own.side, other.side);
        rows[own.name].rating += (16 / (names.length - 1)) * (points - mine / (mine + theirs));
      }
    }
  }
  for (const row of Object.values(rows)) row.rating = Math.round(row.rating);
  return rows;
}

/** The lines that a player's stats must have. */
function recountStats(games, name, rules) {
  const sideOf = (game) => game.sides.find(({ names }) => names.includes(name));
  const theirs = games.filter(sideOf);
  const contests = theirs.filter((game) => bestOf(game).length > 0);
  const results = contests.map((game) => (winnersOf(game).includes(name) ? "W" : "L")).join("");
  const runs = results.split("L").map(({ length }) => length);
  const together = theirs.filter(isTogether);
  const beatenBy = contests.flatMap((game) => (winnersOf(game).includes(name) ? [] : winnersOf(game)));
  const titles = [...new Set(theirs.map(({ title }) => title))];
  return [
    theirs.length > contests.length && `Played: ${theirs.length} game`,
    contests.length > 0 && `Record: ${sum(runs)} win`,
    contests.length > 0 && `Win streak: ${runs.at(-1)} (best ${Math.max(...runs)})`,
    together.length > 0 && `won ${together.filter(({ chosen }) => chosen !== "nobody").length} of ${together.length}`,
    beatenBy.length > 0 &&
      `beat ${name} ${Math.max(...beatenBy.map((one) => beatenBy.filter((other) => other === one).length))} time`,
    ...(titles.length > 5 ? [] : titles).flatMap((title) => {
      const played = theirs.filter((game) => game.title === title);
      const scores = played.flatMap((game) => sideOf(game).score ?? []);
      const best = (rules[title] ? Math.min : Math.max)(...scores);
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
      const count = (noun) => Number(new RegExp(`(\\d+) ${noun}`).exec(rest)?.[1] ?? 0);
      const [wins, shared, draws, games, played] = ["win", "shared", "draw", "game", "played"].map(count);
      rows[name] = { played: played || games, games, wins, shared, draws, rating: Number(rating) };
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

describe.each(ENGINES)("a seeded random run of every kind of change and undo (%s)", (engine) => {
  const table = useTable(engine);

  test("gives the standings, stats and ratings of a plain recount", async () => {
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
    async function recordGame(game, lowest) {
      const { players, winner } = typed(game);
      const options = { date: game.day, ...(winner && { winner }), ...(lowest !== undefined && { lowest }) };
      const reply = await record(mod, game.title, players, options);
      await change("record", reply, () => {
        model.rules[game.title] = lowest ?? model.rules[game.title] ?? false;
        model.games.push({ ...game, lowest: model.rules[game.title] });
      });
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
      },
      async import({ title, day, pair, turn }) {
        // Each row has a new title or a new score, so none is taken for a known game.
        const sides = pair.map((side) => ({ ...side, score: side.score + 10 * turn }));
        const cells = sides.flatMap(({ names, score }) => [names, score]);
        const reply = await importFile(mod, `Date,Game,Player 1,Score 1,Player 2,Score 2\n${day},${title},${cells}`);
        await change("import", reply, () => {
          model.rules[title] ??= false;
          model.games.push({ title, day, sides, lowest: model.rules[title] });
        });
      },
      async edit({ game, number, target, turn }) {
        const reply = await mod.submit(await mod.run("/scores edit", { number }), { ...typed(game), note: `${turn}` });
        await change("edit", reply, () => Object.assign(target, { sides: game.sides, chosen: game.chosen }));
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
      expect(await shownTable(mod, scope)).toEqual(recountTable(covered));
      for (const shape in SHAPES) if (covered.some(SHAPES[shape])) seen.add(shape);
      const name = covered[pick % covered.length]?.sides[0].names[0];
      if (!name) return;
      const stats = await mod.run("/scores stats", { player: name, ...scope });
      for (const line of recountStats(covered, name, model.rules)) expect(stats.text).toContain(line);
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

    const turns = ["record", "record", ...KINDS.flatMap((kind) => [kind, "record"])];
    for (const [turn, step] of fc.sample(STEP, 3 * turns.length).entries()) {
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

    const wanted = [...Object.keys(SHAPES), ...[...KINDS, "undo"].map((kind) => `undo of ${kind}`)];
    expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
  });
});
