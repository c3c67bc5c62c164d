import type { Span } from "../time/span.ts";
import type { Title } from "./title.ts";
import type { CooperativeResult } from "./winners.ts";

/** Only Lost Cities has the first two. */
export type GameKind = "match" | "hand" | "finished";

/** What numbering, standings and stats need of a game in the log. Times are in milliseconds. */
export interface GameSummary {
  readonly id: number;
  readonly playedAt: number;
  readonly enteredAt: number;
  readonly enteredBy: number | null;
  readonly editedBy: number | null;
  /** With this game's own spelling and rule. */
  readonly title: Title;
  /** Null for an unnamed seat. */
  readonly playerIds: readonly (number | null)[];
  /** Seats, counted from 1. Only a competitive game has any. */
  readonly winners: readonly number[];
  readonly cooperativeResult: CooperativeResult | null;
  /** 0 if they did not play. */
  seatOf(playerId: number): number;
  scoreAt(seat: number): number | null;
  kindAt(seat: number): GameKind;
}

/** Narrows a log. What is left out does not narrow it. */
export interface GameFilter extends Span {
  readonly playerId?: number;
  readonly titleKey?: string;
}

export function matches(game: GameSummary, { playerId, titleKey, from, until }: GameFilter): boolean {
  return (
    (!titleKey || game.title.key === titleKey) &&
    (!from || game.playedAt >= from.getTime()) &&
    (!until || game.playedAt < until.getTime()) &&
    (!playerId || game.seatOf(playerId) > 0)
  );
}

/** The log's order: by the time of play, and then by entry. */
export function inLogOrder(a: Pick<GameSummary, "playedAt" | "id">, b: Pick<GameSummary, "playedAt" | "id">): number {
  return a.playedAt - b.playedAt || a.id - b.id;
}
