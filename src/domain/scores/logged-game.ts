import { Match, type Sheet } from "./match.ts";
import type { Score } from "./player-score.ts";

export const MAX_PLAYERS = 4;

/** Someone in a place's log: a member of the server, or a guest who is only a name. */
export interface Participant {
  readonly id: number;
  readonly name: string;
  readonly userId: string | null;
  /** Someone else in the place has this name, so replies must tell them apart. */
  readonly hasNamesake?: boolean;
}

export interface Seat<Player = Participant> {
  /** Null for an unnamed seat. */
  readonly player: Player | null;
  readonly result: Score;
}

/** Who did something to a game, and when. */
export interface Stamp<Player = Participant> {
  readonly at: Date;
  readonly by: Player | null;
}

/**
 * A game with all that a log keeps about it, in one shape from import to export. `Player` differs only in a file,
 * whose names have not been looked up yet.
 */
export interface LoggedGame<Player = Participant> {
  /** The same in every export, whatever the game's number or place. */
  readonly uid: string;
  readonly playedAt: Date;
  readonly seats: readonly Seat<Player>[];
  /** Set for a match. */
  readonly sheet: Sheet | null;
  readonly entered: Stamp<Player>;
  readonly edited: Stamp<Player> | null;
}

/** The fields that people enter and correct. */
export type Play<Player = Participant> = Omit<LoggedGame<Player>, "uid" | "entered" | "edited">;

/** A game as one place holds it. Buttons carry the id, which never changes. */
export interface StoredGame extends LoggedGame {
  readonly id: number;
  readonly isRemoved: boolean;
}

/**
 * Code that writes a whole game out destructures it and checks `rest satisfies NoOtherFields`. A new field then
 * fails to compile there until it is written or left out on purpose.
 */
export type NoOtherFields = Record<string, never>;

type Seated = Pick<Play<unknown>, "seats">;

export function scoresOf({ seats }: Seated): number[] {
  return seats.map(({ result }) => result.score);
}

/** The seats with the highest score, counted from 1. */
export function winnersOf(game: Seated): number[] {
  const scores = scoresOf(game);
  const highest = Math.max(...scores);
  return scores.flatMap((score, index) => (score === highest ? [index + 1] : []));
}

/** `40 vs 40 vs -12, winner player(s): 1, 2` */
export function formatResult(game: Seated): string {
  return `${scoresOf(game).join(" vs ")}, winner player(s): ${winnersOf(game).join(", ")}`;
}

/** Equal for games that have the same players with the same scores, in any order of seats. */
export function resultsKey({ seats }: Play): string {
  return seats
    .map(({ player, result }) => `${player?.id}=${result.score}`)
    .sort()
    .join();
}

export function playersOf({ seats }: Play): (Participant | null)[] {
  return seats.map(({ player }) => player);
}

/** A match with a hand still to enter. It is not in the log yet. */
export function isOpenMatch({ sheet }: Pick<Play, "sheet">): boolean {
  return sheet?.rounds.some((round) => round.includes("")) ?? false;
}

export function matchOf({ sheet }: Play): Match {
  if (!sheet) throw new TypeError("Only a match has a sheet");
  return Match.fromSheet(sheet);
}

/** A match's sheet, and the seats that follow from it. */
export function matchFields(match: Match, players: readonly (Participant | null)[]): Pick<Play, "seats" | "sheet"> {
  return { sheet: match.sheet, seats: match.totals.map((result, seat) => ({ player: players[seat] ?? null, result })) };
}
