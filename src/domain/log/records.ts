// The best scores of a title, and of each row of its sheet. Whoever reached one first holds it, and a robot holds none.
import { median, topOf } from "../numbers.ts";
import { matchKey } from "../text.ts";
import { sidesOf } from "./outcome.ts";
import {
  type GameResult,
  kindOf,
  type Names,
  type ResultSeat,
  SCORE_KINDS,
  type ScoreKind,
  wasCutShort,
} from "./result.ts";

/** With fewer scored plays before it, a best score is no feat. */
const PLAYS_BEFORE_A_RECORD = 3;

export interface Best {
  readonly score: number;
  readonly game: GameResult;
  /** None for an unnamed seat. */
  readonly holders: readonly number[];
}

export interface BrokenRecord extends Best {
  readonly before: Best;
}

type Scored = Pick<ResultSeat, "player" | "score">;

/** The best score so far, of those that it is shown game by game. */
class BestScore {
  best: Best | undefined;
  private plays = 0;

  constructor(
    private readonly names: Names,
    private readonly lowestWins: boolean,
  ) {}

  add(game: GameResult, seats: readonly Scored[]): BrokenRecord | undefined {
    const scored = seats.filter(({ player, score }) => score !== null && !this.names.roster.isRobot(player));
    if (scored.length === 0) return undefined;
    const before = this.best;
    this.plays++;
    if (before && scored.every((seat) => this.merit(seat) <= this.merit(before))) return undefined;
    const top = topOf(scored, (seat) => this.merit(seat));
    this.best = { score: Number(top[0]?.score), game, holders: top.flatMap(({ player }) => player ?? []) };
    return before && this.plays > PLAYS_BEFORE_A_RECORD ? { ...this.best, before } : undefined;
  }

  private merit({ score }: Pick<Scored, "score">): number {
    return this.lowestWins ? -Number(score) : Number(score);
  }
}

/** The rules of Lost Cities are its own, whatever its title says. */
export function isLowestBest({ titles }: Names, title: number, kind: ScoreKind): boolean {
  return kind === "total" && titles.byId(title)?.lowestWins === true;
}

export interface Records {
  readonly kind: ScoreKind;
  readonly best: Best;
  /** Each time that it was broken, oldest first. */
  readonly broken: readonly BrokenRecord[];
}

/** Over games of one title, for each kind of score that they have. With a player, only their scores count. */
export function recordsOf(games: readonly GameResult[], names: Names, playerId?: number): Records[] {
  const books = SCORE_KINDS.map((kind) => {
    const book = new BestScore(names, isLowestBest(names, (games[0] as GameResult).title, kind));
    return { kind, book, broken: [] as BrokenRecord[] };
  });
  for (const game of games) {
    if (wasCutShort(game)) continue;
    const own = playerId ? game.seats.filter(({ player }) => player === playerId) : game.seats;
    for (const { kind, book, broken } of books) {
      const seats = own.filter((seat) => kindOf(game, seat) === kind);
      const record = seats.length > 0 && book.add(game, seats);
      if (record) broken.push(record);
    }
  }
  return books.flatMap(({ kind, book: { best }, broken }) => (best ? { kind, best, broken } : []));
}

/** The median, over the games whose winner has a score. */
export function usualWinningScore(games: readonly GameResult[], kind: ScoreKind): number | undefined {
  const scores = games.flatMap((game) => {
    const winner = game.outcome.winners.find((seat) => seat.score !== null && kindOf(game, seat) === kind);
    return wasCutShort(game) ? [] : (winner?.score ?? []);
  });
  return scores.length > 0 ? median(scores) : undefined;
}

export interface RowBest extends Best {
  readonly name: string;
}

/** For the rows of a title's latest sheet, over every sheet that has them. Rounds all count as one row. */
export function bestOfRows(games: readonly GameResult[], names: Names): RowBest[] {
  const books = new Map<string, BestScore>();
  let latest: readonly string[] = [];
  for (const game of games) {
    // A lone row is the total, which has the record.
    if (!game.rows || game.rows.names?.length === 1) continue;
    const { points } = game.rows;
    const lowestWins = isLowestBest(names, game.title, game.matchRounds ?? "total");
    const sides = sidesOf(game);
    latest = game.rows.names ?? points.map(() => "One round");
    for (const [row, name] of latest.entries()) {
      const book = books.get(matchKey(name)) ?? new BestScore(names, lowestWins);
      books.set(matchKey(name), book);
      const cells = sides.flatMap((seats, side) =>
        seats.map(({ player }) => ({ player, score: points[row]?.[side] ?? null })),
      );
      book.add(game, cells);
    }
  }
  return [...new Set(latest)].flatMap((name) => {
    const best = books.get(matchKey(name))?.best;
    return best ? { ...best, name } : [];
  });
}
