// What stands out in a game night, or in any longer stretch of the log.
import { topOf } from "../numbers.ts";
import type { Calendar } from "../time/calendar.ts";
import { DAY_MS, HOUR_MS } from "../time/units.ts";
import { bestScorers, isCompetitive, sidesInOrder } from "./outcome.ts";
import { type BrokenRecord, recordsOf } from "./records.ts";
import { byTitle, type GameResult, type Names, type ResultSeat, type TitleGames } from "./result.ts";
import { type Leaders, leadersBy, Standings } from "./standings.ts";

/** A longer break is a night's sleep. */
const LONGEST_BREAK_MS = 8 * HOUR_MS;
const MORNING = "06:00";
const PLAYS_OF_A_FAVOURITE = 3;
const LATELY_MS = 60 * DAY_MS;
const MOST_TITLE_CHAMPIONS = 5;

/** A night goes on until a long break, also past midnight, and takes in the whole of the day on which it began. */
export function nightsOf(games: readonly GameResult[], calendar: Calendar): GameResult[][] {
  const nights: GameResult[][] = [];
  const isSameNight = (night: readonly GameResult[], game: GameResult): boolean => {
    const first = night[0] as GameResult;
    if (timeBetween(first, game) >= DAY_MS) return false;
    if (timeBetween(night.at(-1) as GameResult, game) <= LONGEST_BREAK_MS) return true;
    const [day = "", time = ""] = calendar.reading(first).split(" ");
    return time >= MORNING && calendar.reading(game).startsWith(day);
  };
  for (const game of games) {
    const night = nights.at(-1);
    if (night && isSameNight(night, game)) night.push(game);
    else nights.push([game]);
  }
  return nights;
}

function timeBetween(first: GameResult, second: GameResult): number {
  return second.playedAt.getTime() - first.playedAt.getTime();
}

export interface CloseGame {
  readonly game: GameResult;
  /** The first two. */
  readonly sides: readonly (readonly ResultSeat[])[];
  readonly scores: readonly [number, number];
}

export interface Review {
  readonly games: readonly GameResult[];
  /** The most played comes first, here and in the other lists. */
  readonly titles: readonly TitleGames[];
  readonly newTitles: readonly TitleGames[];
  /** Those with the most wins. */
  readonly champions: Leaders | undefined;
  readonly titleChampions: readonly (Leaders & { readonly title: number })[];
  /** For each record that fell, the last time that it did. */
  readonly records: readonly BrokenRecord[];
  readonly longestStreak: Leaders | undefined;
  readonly closest: CloseGame | undefined;
  /** This many titles were each played at least this often. */
  readonly hIndex: number;
  /** With all its games, the earlier ones too. */
  readonly neglected: TitleGames | undefined;
}

/** `earlier` are all the games before the first of `games`, of which there is at least one. */
export function reviewOf(games: readonly GameResult[], earlier: readonly GameResult[], names: Names): Review {
  const titles = byTitle(games);
  const histories = byTitle(earlier.concat(games));
  const historyOf = new Map(histories.map(({ title, games: all }) => [title, all]));
  const isInside = new Set(games);
  const table = new Standings(games, names.roster).table("wins");

  const titleChampions = [];
  for (const { title, games: own } of titles) {
    if (titleChampions.length === MOST_TITLE_CHAMPIONS) break;
    const champions = leadersBy(new Standings(own, names.roster).table("wins"), ({ wins }) => wins);
    if (champions) titleChampions.push({ title, ...champions });
  }
  const records = titles
    .flatMap(({ title }) => recordsOf(historyOf.get(title) ?? [], names))
    .flatMap(({ broken }) => broken.at(-1) ?? []);
  const isNeglected = ({ games: all }: TitleGames): boolean =>
    all.length >= PLAYS_OF_A_FAVOURITE && timeBetween(all.at(-1) as GameResult, games.at(-1) as GameResult) > LATELY_MS;
  return {
    games,
    titles,
    newTitles: titles.filter(({ title, games: own }) => historyOf.get(title)?.length === own.length),
    champions: leadersBy(table, ({ wins }) => wins),
    titleChampions,
    records: records.filter(({ game }) => isInside.has(game)),
    longestStreak: leadersBy(table, ({ streaks }) => streaks.best, 2),
    closest: closestOf(games),
    hIndex: titles.filter(({ games: own }, index) => own.length > index).length,
    neglected: histories.find(isNeglected),
  };
}

/** The smallest gap between the first two scores, if there are two games to compare. Among equals, the larger scores. */
function closestOf(games: readonly GameResult[]): CloseGame | undefined {
  const scored = games.flatMap((game): CloseGame | [] => {
    if (!isCompetitive(game.outcome)) return [];
    const sides = sidesInOrder(game).slice(0, 2);
    const [first, second] = sides.map(([seat]) => seat as ResultSeat) as [ResultSeat, ResultSeat?];
    if (first.score === null || typeof second?.score !== "number" || !bestScorers(game).includes(first)) return [];
    return { game, sides, scores: [first.score, second.score] };
  });
  if (scored.length < 2) return undefined;
  const closest = topOf(scored, ({ scores }) => -Math.abs(scores[0] - scores[1]).toFixed(2));
  return topOf(closest, ({ scores }) => Math.abs(scores[0])).at(-1);
}
