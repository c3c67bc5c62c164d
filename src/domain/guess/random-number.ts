/** Gives a whole number from 0 up to, but not including, `limit`, each equally likely. */
export type Chance = (limit: number) => number;

export class RandomNumber {
  constructor(
    private readonly maximum: number,
    private readonly chance: Chance,
  ) {}

  /** From 1 to the maximum. */
  next(): number {
    return this.chance(this.maximum) + 1;
  }
}
