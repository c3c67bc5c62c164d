import { range, sum } from "../numbers.ts";

export type SeatResult = "won" | "shared" | "lost";
export type GameKind = "match" | "hand" | "finished";

export interface WinCounts {
  readonly games: readonly { readonly playerId: number; readonly games: number }[];
  /** `step` numbers equal stretches of time, from 0. `wins` includes the shared ones. */
  readonly wins: readonly {
    readonly playerId: number;
    readonly step: number;
    readonly wins: number;
    readonly shared: number;
  }[];
}

export interface Standing {
  readonly playerId: number;
  readonly games: number;
  readonly wins: number;
  readonly shared: number;
}

/** Most wins first. With equal wins, fewer games is the better rate. */
export function standings({ games, wins }: WinCounts): Standing[] {
  const rows = new Map(games.map(({ playerId, games }) => [playerId, { playerId, games, wins: 0, shared: 0 }]));
  for (const won of wins) {
    const row = rows.get(won.playerId);
    if (!row) throw new RangeError("A win without a game");
    row.wins += won.wins;
    row.shared += won.shared;
  }
  return [...rows.values()].sort((a, b) => b.wins - a.wins || a.games - b.games || a.playerId - b.playerId);
}

/** A player's wins so far at the end of each step. */
export function winsOverTime({ wins }: WinCounts, playerId: number, steps: number): number[] {
  const theirs = wins.filter((won) => won.playerId === playerId);
  // A game entered while the wins were counted may fall after the last step.
  const upTo = (step: number): number =>
    sum(theirs.filter((won) => Math.min(won.step, steps - 1) <= step).map((won) => won.wins));
  return range(0, steps - 1).map(upTo);
}

/** One player's scores in one kind of game. */
export interface KindScores {
  readonly kind: GameKind;
  readonly games: number;
  readonly best: number;
  readonly average: number;
}

/** One player's games against one opponent. */
export interface HeadToHead {
  readonly games: number;
  readonly ahead: number;
  readonly behind: number;
  readonly averageLead: number;
}
