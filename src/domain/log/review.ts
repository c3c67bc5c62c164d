// What stands out in a game night, or in any longer stretch of the log.
import { topOf } from "../numbers.ts";
import type { Calendar } from "../time/calendar.ts";
import { DAY_MS, HOUR_MS } from "../time/units.ts";
import { bestScorers, isSameSide } from "./outcome.ts";
import { type BrokenRecord, recordsOf } from "./records.ts";
import { byTitle, type GameResult, type Names, type ResultSeat, type TitleGames } from "./result.ts";
import { type Leaders, leadersBy, Standings } from "./standings.ts";

/** A longer break is a night's sleep. */
const LONGEST_BREAK_MS = 8 * HOUR_MS;
const MORNING = "06:00";
const PLAYS_OF_A_FAVOURITE = 3;
const LATELY_MS = 60 * DAY_MS;

/** A night goes on until a long break, also past midnight, and takes in the whole of the day on which it began. */
export function nightsOf(games: readonly GameResult[], calendar: Calendar): GameResult[][] {
  const nights: GameResult[][] = [];
  const isSameNight = (night: readonly GameResult[], game: GameResult): boolean => {
    const first = night[0] as GameResult;
    if (timeBetween(first, game) >= DAY_MS) return false;
    if (timeBetween(night.at(-1) as GameResult, game) <= LONGEST_BREAK_MS) return true;
    const [day, time] = calendar.reading(first).split(" ") as [string, string];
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
  /** One of each of the two best sides. */
  readonly seats: readonly ResultSeat[];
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

  const titleChampions = titles.flatMap(({ title, games: own }) => {
    const champions = championsOf(own, names);
    return champions ? { title, ...champions } : [];
  });
  const records = titles
    .flatMap(({ title }) => recordsOf(historyOf.get(title) as GameResult[], names))
    .flatMap(({ broken }) => broken.at(-1) ?? []);
  const isNeglected = ({ games: all }: TitleGames): boolean =>
    all.length >= PLAYS_OF_A_FAVOURITE && timeBetween(all.at(-1) as GameResult, games.at(-1) as GameResult) > LATELY_MS;
  return {
    games,
    titles,
    newTitles: titles.filter(({ title, games: own }) => historyOf.get(title)?.length === own.length),
    champions: championsOf(games, names),
    titleChampions,
    records: records.filter(({ game }) => isInside.has(game)),
    longestStreak: leadersBy(table, ({ streaks }) => streaks.best, 2),
    closest: closestOf(games),
    hIndex: titles.filter(({ games: own }, index) => own.length > index).length,
    neglected: histories.find(isNeglected),
  };
}

function championsOf(games: readonly GameResult[], { roster }: Names): Leaders | undefined {
  const wins = new Map<number, number>();
  for (const { outcome } of games.filter((game) => game.outcome.kind === "contest")) {
    for (const { player } of outcome.winners) if (player) wins.set(player, (wins.get(player) ?? 0) + 1);
  }
  const people = [...wins.keys()].filter((id) => !roster.isRobot(id));
  return leadersBy(
    people.map((playerId) => ({ playerId })),
    ({ playerId }) => Number(wins.get(playerId)),
  );
}

/** The smallest gap between the first two scores, if there are two games to compare. Among equals, the larger scores. */
function closestOf(games: readonly GameResult[]): CloseGame | undefined {
  const scored = games.map(firstTwoOf).filter((close) => close !== undefined);
  if (scored.length < 2) return undefined;
  const closest = topOf(scored, ({ scores }) => -Math.round(100 * Math.abs(scores[0] - scores[1])));
  return topOf(closest, ({ scores }) => Math.abs(scores[0])).at(-1);
}

/** Undefined unless the game has two scores to compare, and the better one won or drew. */
function firstTwoOf(game: GameResult): CloseGame | undefined {
  const { kind, winners } = game.outcome;
  const first = bestScorers(game).find((seat) => kind === "draw" || (kind === "contest" && winners.includes(seat)));
  if (!first) return undefined;
  const rivals = game.seats.filter((seat) => !isSameSide(seat, first));
  const [second] = bestScorers({ lowestWins: game.lowestWins, seats: rivals });
  return second && { game, seats: [first, second], scores: [Number(first.score), Number(second.score)] };
}
