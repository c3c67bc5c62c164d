import { Match, type Sheet } from "./match.ts";
import type { Score } from "./player-score.ts";
import { LOST_CITIES } from "./title.ts";
import { type ChosenWinner, winnersOf } from "./winners.ts";

export const MAX_SEATS = 20;
export const LOST_CITIES_SEATS = 4;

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
  /** Null for a seat without a score. */
  readonly result: Score | null;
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
  readonly title: string;
  readonly playedAt: Date;
  readonly seats: readonly Seat<Player>[];
  readonly lowestWins: boolean;
  /** What a person said of who won. Null leaves it to the scores. */
  readonly chosenWinner: ChosenWinner | null;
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

/** The fields that a scored game of Lost Cities always has. */
export const AS_LOST_CITIES = { title: LOST_CITIES, lowestWins: false, chosenWinner: null } as const;

export function mostSeats(title: string): number {
  return title === LOST_CITIES ? LOST_CITIES_SEATS : MAX_SEATS;
}

/** Equal for games of one title that have the same players, scores and winners, in any order of seats. */
export function resultsKey(game: Play): string {
  const winners = winnersOf(game);
  const seats = game.seats.map(
    ({ player, result }, index) => `${player?.id}=${result?.score}${winners.includes(index + 1) ? "*" : ""}`,
  );
  return [game.title, ...seats.sort()].join();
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
export function matchFields(match: Match, players: readonly (Participant | null)[]): Omit<Play, "playedAt"> {
  const seats = match.totals.map((result, seat) => ({ player: players[seat] ?? null, result }));
  return { ...AS_LOST_CITIES, sheet: match.sheet, seats };
}
