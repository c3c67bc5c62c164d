// The log's figures, counted plainly. This shares no code with the bot.
// A game has sides, and `chosen` is a word or the positions of sides.

export function isTogether({ sides, chosen }) {
  return chosen === "everyone" || chosen === "nobody" || (sides.length === 1 && Array.isArray(chosen));
}

/** The sides that nobody was ahead of. All of them make a draw, and none a game without a contest. */
export function bestOf(game) {
  const { sides, chosen, lowest } = game;
  if (isTogether(game) || sides.length === 1) return [];
  if (chosen) return sides.filter((_, index) => chosen === "draw" || chosen.includes(index));
  if (sides.some(({ place }) => place)) return sides.filter(({ place }) => place === 1);
  const scored = sides.filter(({ score }) => score !== null);
  return scored.filter((own) => !scored.some(({ score }) => (lowest ? score < own.score : score > own.score)));
}

export function winnersOf(game) {
  return bestOf(game).length === game.sides.length ? [] : bestOf(game).flatMap(({ names }) => names);
}

function pointsAgainst(game, own, other) {
  const [isBest, isOtherBest] = [own, other].map((side) => bestOf(game).includes(side));
  if (isBest || isOtherBest) return isBest && isOtherBest ? 0.5 : Number(isBest);
  if (own.place !== other.place) return Number(own.place < other.place);
  if (own.score === null || other.score === null || own.score === other.score) return 0.5;
  return Number(game.lowest ? own.score < other.score : own.score > other.score);
}

export function recountTable(games) {
  const rows = {};
  const listed = new Set();
  for (const game of games) {
    const names = game.sides.flatMap((side) => side.names);
    if (names.length > 1 || isTogether(game)) for (const name of names) listed.add(name);
    const best = bestOf(game);
    for (const name of names) {
      rows[name] ??= { played: 0, games: 0, wins: 0, shared: 0, draws: 0, together: 0, streak: 0, rating: 1000 };
      rows[name].played++;
      if (isTogether(game)) rows[name].together++;
      if (best.length > 0) rows[name].games++;
      if (best.length > 0) rows[name].streak = winnersOf(game).includes(name) ? rows[name].streak + 1 : 0;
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
  return Object.fromEntries([...listed].map((name) => [name, rows[name]]));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const namesIn = (game) => game.sides.flatMap(({ names }) => names);
const sideOf = (game, name) => game.sides.find(({ names }) => names.includes(name));
const isContest = (game) => bestOf(game).length > 0;
const hasWon = (game, name) => (isTogether(game) ? game.chosen !== "nobody" : winnersOf(game).includes(name));
const plural = (count, noun, nouns = `${noun}s`) => `${count} ${count === 1 ? noun : nouns}`;
const dateOf = ({ day }) => new Date(day).toUTCString().slice(5, 16).replace(/^0/, "");
const tenths = (number) => Number(number.toFixed(1)) + 0;

/** Lines are compared with `~` for each list of names, and then those names, since their order is free. */
function line(text, ...lists) {
  const pattern = text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const anyOrder = (names) => {
    const one = `(${names.join("|")})`;
    if (names.length > 3) return `${one}, ${one} & ${names.length - 2} more`;
    return `${names.map((name) => `(?=[\\w, &]*\\b${name}\\b)`).join("")}${one}((, | & )${one}){${names.length - 1}}`;
  };
  return new RegExp(pattern.replace(/~/g, () => anyOrder(lists.shift())));
}

/** Those with the highest count, and that count. */
function most(names, countOf) {
  const count = Math.max(0, ...names.map(countOf));
  return { count, names: names.filter((name) => countOf(name) === count) };
}

function runsOf(games, name) {
  const contests = games.filter((game) => sideOf(game, name) && isContest(game));
  const results = contests.map((game) => (hasWon(game, name) ? "W" : "L"));
  return results
    .join("")
    .split("L")
    .map(({ length }) => length);
}

function championsOf(games) {
  const winners = games.flatMap(winnersOf);
  return most([...new Set(winners)], (name) => winners.filter((each) => each === name).length);
}

/** Undefined without a score. `scoreOf` gives a side's. */
function bestScore(games, lowest, scoreOf = ({ score }) => score) {
  const scoresIn = (game) => game.sides.map(scoreOf).filter((score) => typeof score === "number");
  const scored = games.filter((game) => scoresIn(game).length > 0);
  const score = (lowest ? Math.min : Math.max)(...scored.flatMap(scoresIn));
  const game = scored.find((each) => scoresIn(each).includes(score));
  const names = game?.sides.filter((side) => scoreOf(side) === score).flatMap((side) => side.names);
  return game && { score, game, names, plays: scored.length };
}

/** If the last of these games of one title broke a best. */
function brokenBy(games, lowest, scoreOf) {
  const [before, now] = [games.slice(0, -1), games].map((some) => bestScore(some, lowest, scoreOf));
  return before?.plays >= 3 && now.game === games.at(-1) ? { ...now, before } : undefined;
}

/** The most played first. */
function titlesOf(games) {
  const titles = [...new Set(games.map(({ title }) => title))];
  const all = titles.map((title) => ({ title, own: games.filter((game) => game.title === title) }));
  return all.sort((a, b) => b.own.length - a.own.length);
}

/** Who was first to have the most wins. */
function leadersOf(games) {
  const { count } = championsOf(games);
  return championsOf(
    games.slice(0, games.findIndex((_, at) => championsOf(games.slice(0, at + 1)).count === count) + 1),
  );
}

/** The lines of news under one of the games, each after its kind. */
export function recountNews(games, game, rules) {
  const others = games.filter((other) => other !== game);
  const own = games.filter(({ title }) => title === game.title);
  const names = namesIn(game);
  const news = [];
  if (own.at(-1) === game) {
    const record = brokenBy(own, rules[game.title]);
    if (record) {
      const text = `record: ${record.score} by ~! It was ${record.before.score} by ~.`;
      news.push(["record", line(text, record.names, record.before.names)]);
    }
    const bests = names.flatMap((name) => {
      const best = brokenBy(own, rules[game.title], (side) => (side.names.includes(name) ? side.score : null));
      return best && !record?.names.includes(name) ? `${name}, ${best.score} \\(was ${best.before.score}\\)` : [];
    });
    const told = `(${bests.join("|")})`;
    const more = bests.length > 3 ? `, and ${bests.length - 3} more` : "";
    if (bests.length > 0) {
      news.push([
        "personal best",
        new RegExp(`best for ${told}(, and for ${told}){${Math.min(bests.length, 3) - 1}}${more}\\.`),
      ]);
    }
    const firsts = names.filter((name) => {
      const tries = own.filter((each) => each !== game && sideOf(each, name) && (isContest(each) || isTogether(each)));
      return hasWon(game, name) && tries.length >= 2 && !tries.some((each) => hasWon(each, name));
    });
    if (firsts.length > 0) news.push(["first win", line(`first win at ${game.title} for ~!`, firsts)]);
  }
  if (games.at(-1) === game) {
    const grown = most(winnersOf(game), (name) => runsOf(games, name).at(-1));
    const ended = most(isContest(game) ? names : [], (name) => (hasWon(game, name) ? 0 : runsOf(others, name).at(-1)));
    if (grown.count >= 3) news.push(["streak", line(`A streak of ${grown.count} wins for ~.`, grown.names)]);
    if (ended.count >= 3) news.push(["streak ended", line(`ends a streak of ${ended.count} wins for ~.`, ended.names)]);
    const [led, leads] = [others, games].map(leadersOf);
    if (led.count > 0 && !leads.names.some((name) => led.names.includes(name))) {
      news.push(["leader", line(`new leader: ~, with ${leads.count} wins`, leads.names)]);
    }
    const isRound = ({ length }) => [10, 25, 50, 100].includes(length);
    if (isRound(games)) news.push(["round number", line(`${games.length}th game`)]);
    else if (isRound(own)) news.push(["round number", line(`${own.length}th play of ${game.title}`)]);
  }
  return news.slice(0, 2);
}

/** `Ana 1008 (+8)` for each of the game's players, sorted. */
export function recountRatings(games, game) {
  const [before, after] = [games.filter((other) => other !== game), games].map(recountTable);
  const ratings = (isContest(game) ? namesIn(game) : []).map((name) => {
    const change = after[name].rating - (before[name]?.rating ?? 1000);
    return `${name} ${after[name].rating} (${["-", "±", "+"][Math.sign(change) + 1]}${Math.abs(change)})`;
  });
  return ratings.sort();
}

function duelsOf(games, name, other) {
  const met = games.filter((game) => sideOf(game, name) && sideOf(game, other));
  const duels = met.filter((game) => isContest(game) && sideOf(game, name) !== sideOf(game, other));
  const count = (points) =>
    duels.filter((game) => pointsAgainst(game, sideOf(game, name), sideOf(game, other)) === points).length;
  return { met, ahead: count(1), behind: count(0), tied: count(0.5) };
}

/** The lines that a player's stats must have, and what their line about a nemesis must be. */
export function recountStats(games, name, rules) {
  const theirs = games.filter((game) => sideOf(game, name));
  const contests = theirs.filter(isContest);
  const runs = runsOf(games, name);
  const together = theirs.filter(isTogether);
  const titles = titlesOf(theirs);
  const lines = [
    theirs.length > contests.length && `Played: ${theirs.length} game`,
    contests.length > 0 && `Record: ${sum(runs)} win`,
    contests.length > 0 && `Win streak: ${runs.at(-1)} (best ${Math.max(...runs)})`,
    contests.length > 0 && `Rating: ${recountTable(games)[name].rating}\n`,
    together.length > 0 && `won ${together.filter(({ chosen }) => chosen !== "nobody").length} of ${together.length}`,
    ...titles.slice(0, 5).flatMap(({ title, own }) => {
      const scores = own.flatMap((game) => sideOf(game, name).score ?? []);
      const best = (rules[title] ? Math.min : Math.max)(...scores);
      return [
        titles.length > 1 && `${title} · ${own.length} game`,
        scores.length > 0 && `best ${best}, average ${tenths(sum(scores) / scores.length)} (${scores.length} game`,
      ];
    }),
  ];
  const deficitTo = (other) => duelsOf(games, name, other).behind - duelsOf(games, name, other).ahead;
  const rivals = most([...new Set(theirs.flatMap(namesIn))], deficitTo);
  const nemeses = rivals.names.map((other) => {
    const { ahead, behind } = duelsOf(games, name, other);
    return `Nemesis: ${other}, who leads ${behind} to ${ahead}`;
  });
  return { lines: lines.filter(Boolean), nemeses: rivals.count > 0 ? nemeses : [undefined] };
}

export function recountHeadToHead(games, name, other) {
  const { met, ahead, behind, tied } = duelsOf(games, name, other);
  const titles = titlesOf(met).map(({ title, own }) => ({ title, ...duelsOf(own, name, other) }));
  const split = titles.length > 1 ? titles.filter((each) => each.ahead + each.behind > 0) : [];
  return [
    `${plural(met.length, "game")}\n${name} ahead: ${ahead}\n${other} ahead: ${behind}\nTied: ${tied}`,
    ...split.map((each) => `${each.title} · ${name} ${each.ahead}, ${other} ${each.behind}`),
  ];
}

/** For the games of one title. A side that was on a sheet has its `cells`. */
export function recountTitlePage(games, lowest, rows) {
  const record = bestScore(games, lowest);
  const together = games.filter(isTogether);
  const won = together.filter(({ chosen }) => chosen !== "nobody").length;
  const winning = games.flatMap(
    (game) => game.sides.find((side) => side.score !== null && hasWon(game, side.names[0]))?.score ?? [],
  );
  winning.sort((a, b) => a - b);
  const usual = (winning[Math.floor((winning.length - 1) / 2)] + winning[Math.floor(winning.length / 2)]) / 2;
  const rowLines = rows.map((row, index) => {
    const best = bestScore(games, lowest, ({ cells }) => cells?.[index]);
    return best && line(`${row}: ${best.score} by ~`, best.names);
  });
  return [
    new RegExp(`\n${plural(games.length, "play")}, last on \\w+ ${dateOf(games.at(-1))}`),
    together.length > 0 && line(`${plural(won, "win")}, ${plural(together.length - won, "loss", "losses")}`),
    record && line(`Record: ${record.score} by ~, ${dateOf(record.game)}`, record.names),
    winning.length > 0 && line(`Usual winning score: ${tenths(usual)}`),
    ...rowLines,
  ].filter(Boolean);
}

/** The lines under each heading of a review of the games from one day on. A heading with none must be left out. */
export function recountReview(all, from, rules) {
  const games = all.filter(({ day }) => day >= from);
  const titles = titlesOf(games);
  const winsLine = (start, { count, names }) => line(`${start}~ · ${plural(count, "win")}`, names);
  const champions = championsOf(games);
  const records = titles.flatMap(({ title }) => {
    const own = all.filter((game) => game.title === title);
    const broken = own.map((_, at) => brokenBy(own.slice(0, at + 1), rules[title])).findLast(Boolean);
    if (!games.includes(broken?.game)) return [];
    return line(`${title} · ~ · ${broken.score} (was ${broken.before.score})`, broken.names);
  });
  const streak = most([...new Set(games.flatMap(namesIn))], (name) => Math.max(...runsOf(games, name)));
  const margins = games.filter(isContest).flatMap((game) => {
    const scored = game.sides.filter(({ score }) => score !== null);
    const [first, second] = scored.map(({ score }) => score).sort((a, b) => (game.lowest ? a - b : b - a));
    const isByScore = bestOf(game).some(({ score }) => score === first);
    return second !== undefined && isByScore ? { first, second, gap: Math.abs(first - second) } : [];
  });
  const [closest] = margins.toReversed().sort((a, b) => a.gap - b.gap || Math.abs(b.first) - Math.abs(a.first));
  const daysSince = (game) => (Date.parse(games.at(-1).day) - Date.parse(game.day)) / 86_400_000;
  const shelved = titlesOf(all).find(({ own }) => own.length >= 3 && daysSince(own.at(-1)) > 60);
  const fresh = titles.filter(({ title }) => !all.some((game) => game.title === title && game.day < from));
  const nights = new Set(games.map(({ day }) => day)).size;
  const hIndex = Math.max(...titles.map(({ own }, index) => Math.min(own.length, index + 1)));
  const night = {
    "👑": champions.count > 0 ? [winsLine(": ", champions)] : [],
    "New records": records.slice(0, 4),
  };
  const gameLine = (game) =>
    winnersOf(game).length > 0 ? line(`▫️ ${game.title} · ~`, winnersOf(game)) : line(game.title);
  const titleChampions = titles.filter(({ own }) => titles.length > 1 && championsOf(own).count > 0);
  return {
    night: { ...night, "Games and winners": games.slice(0, 24).map(gameLine) },
    stretch: {
      ...night,
      "In review": [
        line(
          `${plural(games.length, "play")} · ${plural(nights, "night")} · ${plural(titles.length, "title")} · H-index ${hIndex}\n`,
        ),
      ],
      "Most played": titles.map(({ title, own }) => line(`${title} · ${plural(own.length, "play")}\n`)),
      "Champions by title": titleChampions.map(({ title, own }) => winsLine(`${title} · `, championsOf(own))),
      "New titles": fresh.length > 0 ? [line(`New titles: ${fresh.map(({ title }) => title).join(", ")}\n`)] : [],
      "Longest streak": streak.count >= 2 ? [line(`streak: ~ · ${streak.count} wins in a row`, streak.names)] : [],
      "Closest game": margins.length > 1 ? [line(` · ${closest.first} to ${closest.second}\n`)] : [],
      "on the shelf": shelved ? [line(`shelf: ${shelved.title} · since ${dateOf(shelved.own.at(-1))}`)] : [],
    },
  };
}
