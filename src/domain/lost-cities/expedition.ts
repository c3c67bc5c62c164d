import { range, sum } from "../numbers.ts";
import { Refusal } from "../refusal.ts";
import { PlayerScore } from "./player-score.ts";

export const COLOURS = ["yellow", "blue", "white", "green", "red", "purple"] as const;
export type Colour = (typeof COLOURS)[number];

export const WAGERS_PER_COLOUR = 3;
export const CARD_NUMBERS = range(2, 10);

export function checkCardNumber(number: number): number {
  if (!CARD_NUMBERS.includes(number)) throw new Refusal(`There is no card ${number}. Cards run from 2 to 10.`);
  return number;
}

/** The cards that one player laid in one colour. */
export class Expedition {
  readonly numbers: readonly number[];
  readonly tally: PlayerScore;
  private readonly notation: string;

  constructor(
    readonly colour: Colour | undefined,
    readonly wagers: number,
    numbers: readonly number[],
  ) {
    this.numbers = numbers.map(checkCardNumber).sort((a, b) => a - b);
    const twice = this.numbers.find((number, index) => number === this.numbers[index + 1]);
    if (twice) throw new Refusal(`The ${colour ?? "card"} ${twice} is there twice. Each colour has one of each card.`);
    if (wagers > WAGERS_PER_COLOUR) {
      throw new Refusal(`There is no fourth ${colour ? `${colour} ` : ""}wager. Each colour has ${WAGERS_PER_COLOUR}.`);
    }
    this.tally = new PlayerScore(wagers + numbers.length, sum(numbers), wagers);
    this.notation = [colour, "w".repeat(wagers), ...this.numbers].filter(Boolean).join(" ");
  }

  toString(): string {
    return this.notation;
  }
}
