// What the log's figures need of a game. Players and titles are ids, and lists of results are in the log's order.
import { MAX_ROUNDS } from "../lost-cities/match.ts";
import { range } from "../numbers.ts";
import type { ScoreSheet, Sheet } from "../sheets/score-sheet.ts";
import type { Setup } from "../sheets/setup.ts";
import { sheetOf } from "../sheets/sheet-game.ts";
import type { PlayTime } from "../time/calendar.ts";
import { isMatch, type StoredGame } from "./game.ts";
import { type Decided, type Finisher, type Outcome, outcomeOf } from "./outcome.ts";
import type { Roster } from "./roster.ts";
import type { Titles } from "./title.ts";

export interface ResultSeat extends Finisher {
  readonly player: number | null;
  readonly hasHand: boolean;
}

export interface GameResult extends Decided<ResultSeat>, PlayTime {
  readonly id: number;
  readonly title: number;
  /** Null unless it is a match of Lost Cities. */
  readonly matchRounds: number | null;
  /** Null if no sheet set it an end. */
  readonly extent: Extent | null;
  /** Null if it has no sheet, or was read without it. */
  readonly rows: SheetRows | null;
  readonly outcome: Outcome<ResultSeat>;
}

/** Where a sheet of rounds was to end, and how many it has. */
export interface Extent extends Pick<Setup, "rounds" | "target"> {
  readonly played: number;
}

/** Its totals cannot be compared with those of a whole game. */
export function wasCutShort({ extent, seats }: GameResult): boolean {
  if (!extent?.rounds && !extent?.target) return false;
  const { played, rounds = Number.POSITIVE_INFINITY, target = Number.POSITIVE_INFINITY } = extent;
  return played < rounds && seats.every(({ score }) => Number(score) < target);
}

export interface SheetRows extends Pick<ScoreSheet, "points"> {
  /** Undefined for rounds. */
  readonly names: readonly string[] | undefined;
}

export function rowsOf(sheet: Sheet | null): SheetRows | null {
  if (!sheet) return null;
  const rows = "setup" in sheet ? sheet.setup.rows : undefined;
  return { names: rows?.map(({ name }) => name), points: sheetOf({ sheet }).points };
}

/** Who and what the ids are. */
export interface Names {
  readonly roster: Roster;
  readonly titles: Titles;
}

/** Scores that cannot be compared have figures of their own. A number stands for matches of that many rounds. */
export const SCORE_KINDS = [...range(1, MAX_ROUNDS), "hand", "total"] as const;
export type ScoreKind = (typeof SCORE_KINDS)[number];

export function kindOf(game: GameResult, seat: ResultSeat): ScoreKind {
  return game.matchRounds ?? (seat.hasHand ? "hand" : "total");
}

export function withOutcome(game: Omit<GameResult, "outcome">): GameResult {
  return Object.assign(game, { outcome: outcomeOf(game) });
}

export function resultOf(game: StoredGame): GameResult {
  const seats = game.seats.map((seat) => ({ ...seat, player: seat.player?.id ?? null, hasHand: seat.hand !== null }));
  const { sheet } = game;
  const extent = sheet && "setup" in sheet ? { ...sheet.setup, played: sheet.cells.length } : null;
  const matchRounds = sheet && isMatch(game) ? sheet.cells.length : null;
  return withOutcome({ ...game, title: game.title.id, matchRounds, extent, rows: null, seats });
}

export function seatOf(game: GameResult, playerId: number): ResultSeat | undefined {
  return game.seats.find(({ player }) => player === playerId);
}

export interface TitleGames {
  readonly title: number;
  readonly games: readonly GameResult[];
}

/** The most played comes first, and among equals the one that was played first. */
export function byTitle(games: readonly GameResult[]): TitleGames[] {
  const titles = new Map<number, GameResult[]>();
  for (const game of games) {
    const own = titles.get(game.title) ?? [];
    own.push(game);
    titles.set(game.title, own);
  }
  return [...titles].map(([title, own]) => ({ title, games: own })).sort((a, b) => b.games.length - a.games.length);
}
