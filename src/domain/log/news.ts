// What one game changes: the ratings, and anything that the table would talk about.
import { isCompetitive, sidesInOrder } from "./outcome.ts";
import { type BrokenRecord, recordsOf } from "./records.ts";
import { type GameResult, type Names, seatOf } from "./result.ts";
import { FIRST_RATING, type Leaders, leadersBy, SHORTEST_STREAK, Standings, type TableRow } from "./standings.ts";

const MOST_NEWS = 2;
/** Without this, nearly every game of a new title would be someone's first win. */
const TRIES_BEFORE_A_FIRST_WIN = 2;

export type News =
  | { readonly kind: "record"; readonly record: BrokenRecord }
  | { readonly kind: "personal best"; readonly bests: readonly BrokenRecord[] }
  | { readonly kind: "first win"; readonly players: readonly number[] }
  | ({ readonly kind: "streak" | "streak ended" | "leader" } & Leaders)
  | { readonly kind: "round number" | "round number of title"; readonly count: number };

export interface RatingChange {
  readonly playerId: number;
  /** As the standings have it now, and how far that is from what they would have without the game. */
  readonly rating: number;
  readonly change: number;
}

export interface Impact {
  /** The game's position in the log, from 1. */
  readonly number: number;
  /** In order of finish. */
  readonly ratings: readonly RatingChange[];
  readonly news: readonly News[];
}

/** `others` are all the rest of the log. A game has no news about anything that a later game bears on. */
export function impactOf(game: GameResult, others: readonly GameResult[], names: Names): Impact {
  const isEarlier = (other: GameResult): boolean =>
    (other.playedAt.getTime() - game.playedAt.getTime() || other.id - game.id) < 0;
  const position = others.findLastIndex(isEarlier) + 1;
  const all = others.toSpliced(position, 0, game);
  const ofTitle = all.filter(({ title }) => title === game.title);
  const isLatest = all.at(-1) === game;
  const isLatestOfTitle = ofTitle.at(-1) === game;
  const table = isCompetitive(game.outcome) ? tableChange(game, others, all, names) : undefined;

  const news = [
    ...(isLatestOfTitle ? [...scoreNews(game, ofTitle, names), ...firstWins(game, ofTitle, names)] : []),
    ...(isLatest && table ? table.news : []),
    ...(isLatest ? roundNumbers(all.length, ofTitle.length) : []),
  ];
  return { number: position + 1, ratings: table?.ratings ?? [], news: news.slice(0, MOST_NEWS) };
}

function scoreNews(game: GameResult, ofTitle: readonly GameResult[], names: Names): News[] {
  const brokenNow = (playerId?: number): BrokenRecord[] =>
    recordsOf(ofTitle, names, playerId).flatMap(({ broken }) => broken.filter((each) => each.game === game));
  const records = brokenNow();
  const holders = records.flatMap((record) => record.holders);
  const bests = playersOf(game).flatMap((id) => (holders.includes(id) ? [] : brokenNow(id)));
  const news = records.map((record): News => ({ kind: "record", record }));
  return bests.length > 0 ? [...news, { kind: "personal best", bests }] : news;
}

function firstWins(game: GameResult, ofTitle: readonly GameResult[], { roster }: Names): News[] {
  const players = playersOf(game).filter((id) => {
    const tries = ofTitle.filter((each) => each.outcome.kind !== "played" && seatOf(each, id));
    const firstWin = tries.find(({ outcome }) => outcome.winners.some(({ player }) => player === id));
    return firstWin === game && tries.length > TRIES_BEFORE_A_FIRST_WIN && !roster.isRobot(id);
  });
  return players.length > 0 ? [{ kind: "first win", players }] : [];
}

function tableChange(
  game: GameResult,
  others: readonly GameResult[],
  all: readonly GameResult[],
  { roster }: Names,
): Pick<Impact, "ratings" | "news"> {
  const rowsIn = (counted: Standings): TableRow[] => {
    const table = counted.table("wins");
    return playersOf(game).flatMap((id) => table.find(({ playerId }) => playerId === id) ?? []);
  };
  let standings = new Standings(others, roster);
  const before = rowsIn(standings);
  const leaders = standings.leaders;
  if (all.at(-1) === game) standings.add(game);
  else standings = new Standings(all, roster);
  const after = rowsIn(standings);
  const ratings = after.map(({ playerId, rating }) => {
    const was = before.find((row) => row.playerId === playerId)?.rating ?? FIRST_RATING;
    return { playerId, rating, change: rating - was };
  });

  const streakOf = ({ streaks }: TableRow): number => streaks.current;
  const stopped = before.filter(({ playerId }) => !game.outcome.winners.some(({ player }) => player === playerId));
  const grown = leadersBy(after, streakOf, SHORTEST_STREAK);
  const ended = leadersBy(stopped, streakOf, SHORTEST_STREAK);
  const { players } = standings.leaders;
  const isNewLeader = leaders.count > 0 && !players.some((id) => leaders.players.includes(id));
  const news: News[] = [];
  if (grown) news.push({ kind: "streak", ...grown });
  if (ended) news.push({ kind: "streak ended", ...ended });
  if (isNewLeader) news.push({ kind: "leader", ...standings.leaders });
  return { ratings, news };
}

function roundNumbers(plays: number, playsOfTitle: number): News[] {
  const isRound = (count: number): boolean => [10, 25, 50].includes(count) || count % 100 === 0;
  if (isRound(plays)) return [{ kind: "round number", count: plays }];
  return isRound(playsOfTitle) ? [{ kind: "round number of title", count: playsOfTitle }] : [];
}

/** In order of finish. */
function playersOf(game: GameResult): number[] {
  return sidesInOrder(game).flatMap((side) => side.flatMap(({ player }) => player ?? []));
}
