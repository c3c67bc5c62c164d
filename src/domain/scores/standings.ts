import { type Ranked, ranked } from "../numbers.ts";
import type { GameSummary } from "./game-summary.ts";
import { FIRST_RATING, RATED_GAMES, ratingChanges } from "./rating.ts";

export type GameResult = Pick<GameSummary, "playedAt" | "playerIds" | "winners">;

export type StandingsOrder = "wins" | "rating";

export interface WinRecord {
  /** Competitive games only. */
  readonly games: number;
  /** Includes the shared ones. */
  readonly wins: number;
  readonly shared: number;
}

export interface Standing extends WinRecord {
  readonly playerId: number;
  /** Games of every kind. */
  readonly played: number;
  readonly rating: number;
}

/** A player who gets a line in the chart. */
export type Leader = Ranked<Standing> & { readonly winsOverTime: readonly number[] };

/** Each order's measures, the weightiest first. More is better, and players who are equal in all share a rank. */
const MERITS: Readonly<Record<StandingsOrder, (row: Standing) => [number, number]>> = {
  // With equal wins, fewer games is the better rate.
  wins: ({ games, wins, played }) => (games > 0 ? [wins, -games] : [-1, played]),
  rating: ({ games, rating }) => [Number(games >= RATED_GAMES) + Number(games > 0), rating],
};

/** How many games had a winner and a named player, and when the first and the last of them were played. */
export interface Contests {
  readonly count: number;
  readonly first: number;
  readonly last: number;
}

type Row = { -readonly [Key in keyof Standing]: number };

/** Adds up the games of two seats or more. They must come in the log's order, since each rating builds on the last. */
export class StandingsTally {
  contests: Contests = { count: 0, first: Infinity, last: -Infinity };
  private readonly rows = new Map<number, Row>();

  add({ playedAt, playerIds, winners }: GameResult): void {
    if (playerIds.length < 2 || !playerIds.some(Boolean)) return;
    const seats = playerIds.map((playerId) => this.rowOf(playerId));
    for (const row of seats) row.played++;
    if (winners.length === 0) return;
    this.contests = { count: this.contests.count + 1, first: Math.min(this.contests.first, playedAt), last: playedAt };
    const changes = ratingChanges(
      seats.map(({ rating }) => rating),
      winners,
    );
    seats.forEach((row, seat) => {
      const hasWon = winners.includes(seat + 1);
      row.games++;
      row.wins += Number(hasWon);
      row.shared += Number(hasWon && winners.length > 1);
      row.rating += Number(changes[seat]);
    });
  }

  table(order: StandingsOrder): Ranked<Standing>[] {
    const meritOf = MERITS[order];
    const sorted = [...this.rows.values()]
      .map((row) => ({ ...row, rating: Math.round(row.rating) }))
      .map((row) => ({ row, merit: meritOf(row) }))
      .sort((a, b) => b.merit[0] - a.merit[0] || b.merit[1] - a.merit[1] || a.row.playerId - b.row.playerId)
      .map(({ row }) => row);
    return ranked(sorted, (row) => meritOf(row).join());
  }

  private rowOf(playerId: number | null): Row {
    const known = playerId === null ? undefined : this.rows.get(playerId);
    if (known) return known;
    const row = { playerId: playerId ?? 0, played: 0, games: 0, wins: 0, shared: 0, rating: FIRST_RATING };
    // An unnamed seat is a newcomer each time, and gets no row.
    if (playerId !== null) this.rows.set(playerId, row);
    return row;
  }
}

/** Some players' wins so far at the end of each of `steps` equal stretches, from the first contest to the last. */
export class WinsOverTime {
  private readonly wins: ReadonlyMap<number | null | undefined, number[]>;

  constructor(
    playerIds: readonly number[],
    private readonly span: Pick<Contests, "first" | "last">,
    private readonly steps: number,
  ) {
    this.wins = new Map(playerIds.map((playerId) => [playerId, Array<number>(steps).fill(0)]));
  }

  add({ playedAt, playerIds, winners }: GameResult): void {
    if (playerIds.length < 2) return;
    const { first, last } = this.span;
    const step = Math.floor(((playedAt - first) * this.steps) / (last - first + 1));
    for (const seat of winners) {
      const wins = this.wins.get(playerIds[seat - 1]);
      if (wins) wins[step] = Number(wins[step]) + 1;
    }
  }

  /** In the order in which the players were given. */
  get lines(): number[][] {
    return [...this.wins.values()].map((wins) => {
      let total = 0;
      return wins.map((count) => (total += count));
    });
  }
}
