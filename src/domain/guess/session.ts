import { Refusal } from "../refusal.ts";
import type { Card } from "./card.ts";
import { type Phase, Position, type Verdict } from "./position.ts";

export interface Move {
  readonly from: Position;
  readonly guess: number;
  readonly verdict: Verdict;
  readonly to: Position;
}

/** A game without its hidden card. */
export interface Board {
  readonly moves: readonly Move[];
  readonly position: Position;
  /** Known once the suit phase is over. */
  readonly suit: number | undefined;
}

/** One game: a card and the guesses at it. Everything else follows from those. */
export class GuessSession {
  readonly moves: readonly Move[];

  constructor(
    readonly card: Card,
    readonly guesses: readonly number[] = [],
  ) {
    let to = Position.start;
    this.moves = guesses.map((guess) => {
      const from = to;
      if (from.outcome || !from.choices.includes(guess)) throw new RangeError("Not a possible game");
      const verdict = from.verdict(guess, card[from.phase]);
      to = from.after(guess, verdict);
      return { from, guess, verdict, to };
    });
  }

  get lastGuess(): Move | undefined {
    return this.moves.at(-1);
  }

  get position(): Position {
    return this.lastGuess?.to ?? Position.start;
  }

  get score(): number {
    return this.position.points;
  }

  get isOver(): boolean {
    return this.position.outcome !== undefined;
  }

  get isWon(): boolean {
    return this.position.outcome === "won";
  }

  get board(): Board {
    const { moves, position } = this;
    return { moves, position, suit: position.phase === "number" ? this.card.suit : undefined };
  }

  guess(phase: Phase, value: number): GuessSession {
    if (phase !== this.position.phase) {
      throw new Refusal(
        phase === "number"
          ? "The suit comes first: try `/guess suit H`. That cost you nothing."
          : "The suit is settled. Now the number: try `/guess number 7`. That cost you nothing.",
      );
    }
    return new GuessSession(this.card, [...this.guesses, value]);
  }
}
