import { type Ranked, ranked } from "../numbers.ts";
import { FIRST_RATING, RATED_GAMES, ratingChanges } from "./rating.ts";

/** What the standings need of a game with two seats or more. Only a competitive game has winners here. */
export type GameResult = readonly [playedAt: number, playerIds: readonly (number | null)[], winners: readonly number[]];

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

/** Each order's measures, the weightiest first. More is better, and players who are equal in all share a rank. */
const MERITS: Readonly<Record<StandingsOrder, (row: Standing) => number[]>> = {
  // With equal wins, fewer games is the better rate.
  wins: ({ games, wins, played }) => (games > 0 ? [wins, -games] : [-1, played]),
  rating: ({ games, rating }) => [Number(games >= RATED_GAMES) + Number(games > 0), rating],
};

/** `results` must be in the log's order, since each rating builds on the last. */
export function standings(results: readonly GameResult[], order: StandingsOrder): Ranked<Standing>[] {
  const rows = tally(results).map((row) => ({ ...row, rating: Math.round(row.rating) }));
  const meritOf = MERITS[order];
  rows.sort((a, b) => {
    const [first, second] = [meritOf(a), meritOf(b)];
    return first.map((merit, index) => Number(second[index]) - merit).find(Boolean) ?? a.playerId - b.playerId;
  });
  return ranked(rows, (row) => meritOf(row).join());
}

function tally(results: readonly GameResult[]): Standing[] {
  type Tally = { -readonly [Key in keyof Standing]: number };
  const rows = new Map<number, Tally>();
  const rowOf = (playerId: number | null): Tally => {
    const known = playerId === null ? undefined : rows.get(playerId);
    if (known) return known;
    const row = { playerId: playerId ?? 0, played: 0, games: 0, wins: 0, shared: 0, rating: FIRST_RATING };
    // An unnamed seat is a newcomer each time, and gets no row.
    if (playerId !== null) rows.set(playerId, row);
    return row;
  };

  for (const [, playerIds, winners] of results) {
    const seats = playerIds.map(rowOf);
    for (const row of seats) row.played++;
    if (winners.length === 0) continue;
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
  return [...rows.values()];
}

/** A player's wins so far at the end of each of `steps` equal stretches, from the first game to the last. */
export function winsOverTime(results: readonly GameResult[], playerId: number, steps: number): number[] {
  const [first, last] = spanOf(results);
  const wins = Array<number>(steps).fill(0);
  for (const [playedAt, playerIds, winners] of results) {
    const step = Math.floor(((playedAt - first) * steps) / (last - first + 1));
    if (winners.includes(playerIds.indexOf(playerId) + 1)) wins[step] = Number(wins[step]) + 1;
  }
  let total = 0;
  return wins.map((count) => (total += count));
}

/** When the first and the last game were played. */
export function spanOf(results: readonly GameResult[]): [first: number, last: number] {
  return [Number(results[0]?.[0]), Number(results.at(-1)?.[0])];
}
