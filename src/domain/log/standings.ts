// The table of wins, and the rating: Elo, for games of any number of sides.
import { type Ranked, ranked } from "../numbers.ts";
import {
  compareSeats,
  type Decided,
  type Finisher,
  isCompetitive,
  isSameSide,
  isShared,
  type Outcome,
  outcomeOf,
} from "./outcome.ts";

const FIRST_RATING = 1000;
const MOST_CHANGE = 16;
/** With fewer competitive games, a rating says too little to rank by. */
export const RATED_GAMES = 5;

export interface ResultSeat extends Finisher {
  readonly player: number | null;
  readonly hasHand: boolean;
}

/** What standings and stats need of a game. */
export interface GameResult extends Decided<ResultSeat> {
  readonly id: number;
  readonly title: number;
  /** In milliseconds. */
  readonly playedAt: number;
  readonly isMatch: boolean;
}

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

  count(outcome: Outcome, seat: Finisher): void {
    this.played++;
    if (!isCompetitive(outcome)) return;
    this.games++;
    if (outcome.kind === "draw") this.draws++;
    if (!outcome.winners.includes(seat)) return;
    this.wins++;
    if (isShared(outcome)) this.shared++;
  }
}

class Standing extends WinRecord {
  exactRating = FIRST_RATING;
  /** When each win was, in milliseconds. */
  readonly winTimes: number[] = [];

  constructor(readonly playerId: number) {
    super();
  }
}

export type TableRow = Ranked<Omit<Standing, "count"> & { readonly rating: number }>;

/** Each order's measures, the weightiest first. More is better, and players who are equal in all share a rank. */
const MERITS: Readonly<Record<StandingsOrder, (row: Omit<TableRow, "rank">) => [number, number]>> = {
  // With equal wins, fewer games is the better rate.
  wins: ({ games, wins, played }) => (games > 0 ? [wins, -games] : [-1, played]),
  rating: ({ games, rating }) => [Number(games >= RATED_GAMES) + Number(games > 0), rating],
};

/** Adds up games, which must come in the log's order, since each rating builds on the last. */
export class Standings {
  /** When each competitive game with a named player was played. */
  readonly contestTimes: number[] = [];
  private readonly rows = new Map<number, Standing>();

  constructor(private readonly isRobot: (playerId: number) => boolean = () => false) {}

  add(game: GameResult): void {
    const outcome = outcomeOf(game);
    const isLoneScore = game.seats.length === 1 && outcome.kind === "played";
    if (isLoneScore || game.seats.every(({ player }) => player === null)) return;

    const rows = game.seats.map(({ player }) => this.rowOf(player));
    for (const [index, seat] of game.seats.entries()) rows[index]?.count(outcome, seat);
    if (!isCompetitive(outcome)) return;

    this.contestTimes.push(game.playedAt);
    const ratings = rows.map(({ exactRating }) => exactRating);
    for (const [index, seat] of game.seats.entries()) {
      const row = rows[index] as Standing;
      row.exactRating += ratingChange(game, outcome, ratings, index);
      if (outcome.winners.includes(seat)) row.winTimes.push(game.playedAt);
    }
  }

  table(order: StandingsOrder): TableRow[] {
    const meritOf = MERITS[order];
    const rows = [...this.rows.values()].map((row) => ({ ...row, rating: Math.round(row.exactRating) }));
    rows.sort((a, b) => meritOf(b)[0] - meritOf(a)[0] || meritOf(b)[1] - meritOf(a)[1] || a.playerId - b.playerId);
    return ranked(rows, (row) => meritOf(row).join());
  }

  /** An unnamed seat or a robot is a newcomer each time, and gets no row in the table. */
  private rowOf(playerId: number | null): Standing {
    if (playerId === null || this.isRobot(playerId)) return new Standing(0);
    const row = this.rows.get(playerId) ?? new Standing(playerId);
    this.rows.set(playerId, row);
    return row;
  }
}

/** The seat wins, draws or loses against each opponent. `ratings` are each seat's, from before the game. */
function ratingChange(game: Decided, outcome: Outcome, ratings: readonly number[], index: number): number {
  const seat = game.seats[index] as Finisher;
  let surprise = 0;
  for (const [otherIndex, other] of game.seats.entries()) {
    if (isSameSide(seat, other)) continue;
    const result = (1 + compareSeats(game, outcome, seat, other)) / 2;
    const expected = 1 / (1 + 10 ** ((Number(ratings[otherIndex]) - Number(ratings[index])) / 400));
    surprise += result - expected;
  }
  return (MOST_CHANGE / (game.seats.length - 1)) * surprise;
}

/** How many of the times have passed at the end of each of `steps` equal stretches, from `first` to `last`. */
export function countOverTime(times: readonly number[], first: number, last: number, steps: number): number[] {
  const stretches = times.map((time) => Math.floor(((time - first) * steps) / (last - first + 1)));
  return Array.from({ length: steps }, (_, step) => stretches.findLastIndex((stretch) => stretch <= step) + 1);
}
