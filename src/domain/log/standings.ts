// The table of wins, and the rating: Elo, for games of any number of sides.
import { type Ranked, ranked, topOf } from "../numbers.ts";
import { extendStreaks, NO_STREAKS } from "../streaks.ts";
import {
  compareSeats,
  type Finisher,
  isCompetitive,
  isCooperative,
  isSameSide,
  isShared,
  type Outcome,
} from "./outcome.ts";
import type { GameResult, ResultSeat } from "./result.ts";
import type { Roster } from "./roster.ts";

export const FIRST_RATING = 1000;
const MOST_CHANGE = 16;
/** A player who is this far ahead is expected to win ten times as often. */
const TENFOLD_ODDS = 400;
/** With fewer competitive games, a rating says too little to rank by. */
export const RATED_GAMES = 5;
/** Fewer wins in a row are not worth a word. */
export const SHORTEST_STREAK = 3;

export type StandingsOrder = "wins" | "rating";

/** One player's games. */
export class WinRecord {
  /** Games of every kind. */
  played = 0;
  /** Competitive games only. */
  games = 0;
  wins = 0;
  /** The wins that another side had too. */
  shared = 0;
  draws = 0;
  streaks = NO_STREAKS;
  /** Co-operative and solo games that have a result. */
  cooperative = 0;
  cooperativeWins = 0;

  count(outcome: Outcome, seat: Finisher): void {
    const hasWon = outcome.winners.includes(seat);
    this.played++;
    if (isCooperative(outcome)) this.cooperative++;
    if (outcome.kind === "won together") this.cooperativeWins++;
    if (!isCompetitive(outcome)) return;
    this.games++;
    this.streaks = extendStreaks(this.streaks, hasWon);
    if (outcome.kind === "draw") this.draws++;
    if (hasWon) this.wins++;
    if (hasWon && isShared(outcome)) this.shared++;
  }
}

class Standing extends WinRecord {
  exactRating = FIRST_RATING;
  /** A score alone, as from the calculator, puts nobody in the table. */
  isListed = false;
  /** When each win was, in milliseconds. */
  readonly winTimes: number[] = [];

  constructor(readonly playerId: number) {
    super();
  }
}

export type TableRow = Ranked<Omit<Standing, "count"> & { readonly rating: number }>;

/** Each order's measures, the weightiest first. More is better, and players who are equal in all share a rank. */
const MERITS: Readonly<Record<StandingsOrder, (row: Omit<TableRow, "rank">) => [number, number, number]>> = {
  // With equal wins, fewer games is the better rate.
  wins: ({ games, wins, cooperativeWins, played }) => (games > 0 ? [wins, -games, 0] : [-1, cooperativeWins, played]),
  rating: ({ games, rating }) => [Number(games >= RATED_GAMES) + Number(games > 0), rating, 0],
};

export class Standings {
  /** When each competitive game with a named player was played. */
  readonly contestTimes: number[] = [];
  /** Who was first to have as many wins as anyone has now. */
  leaders: Leaders = { players: [], count: 0 };
  private readonly rows = new Map<number, Standing>();

  constructor(
    games: readonly GameResult[],
    private readonly roster: Pick<Roster, "isRobot">,
  ) {
    for (const game of games) this.add(game);
  }

  table(order: StandingsOrder): TableRow[] {
    const meritOf = MERITS[order];
    const listed = [...this.rows.values()].filter(({ isListed }) => isListed);
    const rows = listed.map((row) => ({ ...row, rating: Math.round(row.exactRating) }));
    rows.sort((a, b) => {
      const [first, second] = [meritOf(a), meritOf(b)];
      return second[0] - first[0] || second[1] - first[1] || second[2] - first[2] || a.playerId - b.playerId;
    });
    return ranked(rows, (row) => meritOf(row).join());
  }

  /** Games must come in the log's order, since each rating builds on the last. */
  add(game: GameResult): void {
    const { outcome, seats } = game;
    if (seats.every(({ player }) => player === null)) return;
    const rows = seats.map(({ player }) => this.rowOf(player));
    const isLoneScore = seats.length === 1 && outcome.kind === "played";
    const ratings = rows.map(({ exactRating }) => exactRating);
    const time = game.playedAt.getTime();
    rows.forEach((row, index) => {
      const seat = seats[index] as ResultSeat;
      row.count(outcome, seat);
      row.isListed ||= !isLoneScore;
      if (!isCompetitive(outcome)) return;
      row.exactRating += ratingChange(game, ratings, index);
      if (outcome.winners.includes(seat)) row.winTimes.push(time);
    });
    if (isCompetitive(outcome)) this.contestTimes.push(time);
    const ahead = rows.filter(({ playerId, wins }) => playerId !== 0 && wins > this.leaders.count);
    this.leaders = leadersBy(ahead, ({ wins }) => wins) ?? this.leaders;
  }

  /** An unnamed seat or a robot is a newcomer each time, and gets no row in the table. */
  private rowOf(playerId: number | null): Standing {
    if (playerId === null || this.roster.isRobot(playerId)) return new Standing(0);
    const row = this.rows.get(playerId) ?? new Standing(playerId);
    this.rows.set(playerId, row);
    return row;
  }
}

/** Those who share the highest count of something. */
export interface Leaders {
  readonly players: readonly number[];
  readonly count: number;
}

/** Undefined if nobody has at least `fewest`. */
export function leadersBy<Row extends Pick<TableRow, "playerId">>(
  rows: readonly Row[],
  measure: (row: Row) => number,
  fewest = 1,
): Leaders | undefined {
  const top = topOf(rows, measure);
  const count = top[0] ? measure(top[0]) : 0;
  return count < fewest ? undefined : { players: top.map(({ playerId }) => playerId), count };
}

/** The seat wins, draws or loses against each opponent. `ratings` are each seat's, from before the game. */
function ratingChange(game: GameResult, ratings: readonly number[], index: number): number {
  const seat = game.seats[index] as ResultSeat;
  let surprise = 0;
  game.seats.forEach((other, otherIndex) => {
    if (isSameSide(seat, other)) return;
    const result = (1 + compareSeats(game, game.outcome, seat, other)) / 2;
    const gap = Number(ratings[otherIndex]) - Number(ratings[index]);
    surprise += result - 1 / (1 + Math.exp((Math.LN10 * gap) / TENFOLD_ODDS));
  });
  return (MOST_CHANGE / (game.seats.length - 1)) * surprise;
}

/** How many of the times have passed at the end of each of `steps` equal stretches, from `first` to `last`. */
export function countOverTime(times: readonly number[], first: number, last: number, steps: number): number[] {
  const stretches = times.map((time) => Math.floor(((time - first) * steps) / (last - first + 1)));
  return Array.from({ length: steps }, (_, step) => stretches.findLastIndex((stretch) => stretch <= step) + 1);
}
