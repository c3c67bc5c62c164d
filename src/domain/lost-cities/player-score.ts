import { addUp, MAX_SCORE } from "../log/score.ts";
import { Refusal } from "../refusal.ts";
import { formatCount } from "../text.ts";

export const EXPEDITION_COST = 20;
export const BONUS = 20;
export const BONUS_CARDS = 8;
export const MAX_COUNT = 1_000_000;

/** One player's cards (wagers included), the sum of their points, and their wagers. */
export class PlayerScore {
  constructor(
    readonly cards: number,
    readonly points: number,
    readonly wagers: number,
  ) {
    for (const [field, value] of Object.entries({ Cards: cards, Points: points, Wagers: wagers })) {
      if (!Number.isInteger(value) || value < 0 || value > MAX_COUNT) {
        throw new Refusal(`${field} cannot be ${value}. Use a whole number from 0 to ${formatCount(MAX_COUNT)}.`);
      }
    }
    if (cards === 0 && (points > 0 || wagers > 0)) {
      throw new Refusal(`With 0 cards, points and wagers must be 0 too, not ${points} and ${wagers}.`);
    }
  }

  get bonus(): number {
    return this.cards >= BONUS_CARDS ? BONUS : 0;
  }

  get score(): number {
    if (this.cards === 0) return 0; // An expedition never started costs nothing.
    return (this.points - EXPEDITION_COST) * (this.wagers + 1) + this.bonus;
  }

  /** `(30 - 20) × 3 + 20 = 50` */
  get arithmetic(): string {
    if (this.cards === 0) return "no cards = 0";
    const bonus = this.bonus ? ` + ${this.bonus}` : "";
    return `(${this.points} - ${EXPEDITION_COST}) × ${this.wagers + 1}${bonus} = ${this.score}`;
  }

  toString(): string {
    return `${this.cards} ${this.points} ${this.wagers}`;
  }
}

/** A score that was worked out elsewhere. */
export class FinishedScore {
  readonly score: number;

  constructor(score: number) {
    if (!Number.isInteger(score) || Math.abs(score) > MAX_SCORE) {
      throw new Refusal(`A score cannot be ${score}. Use a whole number within ±${formatCount(MAX_SCORE)}.`);
    }
    this.score = score + 0; // Adding zero turns -0 into 0.
  }

  toString(): string {
    return `= ${this.score}`;
  }
}

/** Adds up text that matches `SUM`. */
export function finishedSum(keys: string): FinishedScore {
  return new FinishedScore(addUp(keys));
}

export type Score = PlayerScore | FinishedScore;
