// Settles what a sheet's numbers mean: whether they are places, and in which games the lowest score wins.
import { excerpt } from "../../domain/refusal.ts";
import { matchKey } from "../../domain/text.ts";
import { fingerprint } from "../../runtime/fingerprint.ts";
import { memoized } from "../../runtime/memoized.ts";
import type { KnownNames } from "../incoming.ts";
import { MAX_OPTIONS, type Questions, UNTICKED } from "../questions.ts";
import { mostly } from "./cells.ts";
import { looksLowest, type SheetGame, sourcesOf } from "./who-won.ts";

/** Turns scores into places, if they look like places and the person says so. */
export function settlePlaces(games: readonly SheetGame[], questions: Questions): void {
  const scored = games
    .map(({ seats }) => seats.map(({ score }) => score).filter((score) => score !== null))
    .filter(({ length }) => length > 1);
  const isRanking = (scores: number[]): boolean => Math.min(...scores) === 1 && Math.max(...scores) <= scores.length;
  if (!mostly(scored, isRanking)) return;
  const numbers = questions.one({
    name: "numbers",
    label: "Places or scores?",
    reason: `One game has ${excerpt(String(scored.find(isRanking)?.join(", ")))}.`,
    options: { places: "Places: 1 wins", scores: "Scores" },
    likeliest: scored.every(isRanking) ? "places" : "scores",
  });
  for (const seat of numbers === "places" ? games.flatMap(({ seats }) => seats) : []) {
    seat.place = seat.score;
    seat.score = null;
  }
}

/** Gives whether the lowest score wins, for the titles where that is not left to the log. */
export function settleRules(games: SheetGame[], known: KnownNames, questions: Questions): Map<string, boolean> {
  const byTitle = new Map<string, SheetGame[]>();
  const keyOf = memoized(matchKey);
  for (const game of games.filter(({ seats }) => seats.some(({ score }) => score !== null))) {
    const same = byTitle.get(keyOf(game.title)) ?? [];
    same.push(game);
    byTitle.set(keyOf(game.title), same);
  }
  const sources = sourcesOf(games);
  const titles = [...byTitle].map(([title, same]) => {
    const isUsual = known.titles.get(title) === true;
    const isDoubtful = !known.titles.has(title) && looksLowest(same, sources);
    // The rule of a title that is still to be typed is asked for in the same form.
    const own = same[0]?.lines[0]?.title;
    const key = `lowest ${own ? fingerprint(title) : ""} ${isUsual}`;
    const label = own ? excerpt(own) : "Lowest wins";
    return { title, isUsual, isDoubtful, key, label, isPicked: isUsual || isDoubtful };
  });
  const offered = titles.sort((a, b) => Number(b.isDoubtful) - Number(a.isDoubtful)).slice(0, MAX_OPTIONS);
  const isDoubtful = offered[0]?.isDoubtful;
  questions.ticks({
    name: "lowest",
    label: offered.length > 1 ? "In which does the lowest score win?" : "Does the lowest score win?",
    reason: isDoubtful ? "Some winners have the lowest scores." : "Leave it empty if the highest does.",
    options: offered.map(({ key, label, isPicked }) => ({ key, label, isPicked, value: "lowest" })),
    isPlain: !isDoubtful && !questions.asked.some(({ name, isOpen }) => name === "title" && isOpen),
  });
  return new Map(
    offered.flatMap(({ title, key, isUsual, isPicked }) => {
      const isLowest = (questions.answer(key) ?? (isPicked || UNTICKED)) !== UNTICKED;
      return isLowest === isUsual ? [] : [[title, isLowest]];
    }),
  );
}
