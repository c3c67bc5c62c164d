import { quote, Refusal } from "../refusal.ts";
import type { Sheet } from "./match.ts";
import type { Score } from "./player-score.ts";

export const MAX_PLAYERS = 4;

/** Someone in a place's log: a member of the server, or a guest who is only a name. */
export interface Participant {
  readonly id: number;
  readonly name: string;
  readonly userId: string | null;
}

export interface Seat {
  readonly player: Participant | null;
  readonly result: Score;
}

/** Refuses a table that is empty, too full, or has someone at it twice. */
function checkSeating(players: readonly (Participant | null)[]): void {
  if (players.length < 1 || players.length > MAX_PLAYERS) {
    throw new Refusal(`A game has 1 to ${MAX_PLAYERS} players, not ${players.length}.`);
  }
  const seated = players.filter((player) => player !== null);
  const twice = seated.find((player, index) => seated.findIndex(({ id }) => id === player.id) < index);
  if (twice) throw new Refusal(`${quote(twice.name)} sits twice in this game. Each player takes one seat.`);
}

export class ScoreGame {
  constructor(
    readonly seats: readonly Seat[],
    readonly playedAt: Date,
  ) {
    checkSeating(seats.map(({ player }) => player));
  }

  get scores(): number[] {
    return this.seats.map(({ result }) => result.score);
  }

  /** The seats with the highest score, counted from 1. */
  get winners(): number[] {
    const { scores } = this;
    const highest = Math.max(...scores);
    return scores.flatMap((score, index) => (score === highest ? [index + 1] : []));
  }

  toString(): string {
    return `${this.scores.join(" vs ")}, winner player(s): ${this.winners.join(", ")}`;
  }
}

/** A game with all that a log keeps about it. */
export interface GameRecord {
  /** The same in every export, whatever the game's number or place. */
  readonly uid: string;
  readonly game: ScoreGame;
  /** Set for a match. */
  readonly sheet: Sheet | null;
  readonly enteredAt: Date;
  readonly enteredBy: Participant | null;
  readonly editedAt: Date | null;
  readonly editedBy: Participant | null;
}
