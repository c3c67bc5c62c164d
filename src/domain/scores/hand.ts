import { sum } from "../numbers.ts";
import { Refusal } from "../refusal.ts";
import { COLOURS, type Expedition, WAGERS_PER_COLOUR } from "./expedition.ts";

/** One player's expeditions at the end of a round. */
export class Hand {
  constructor(
    readonly expeditions: readonly Expedition[],
    colours: number = COLOURS.length,
  ) {
    const named = expeditions.map(({ colour }) => colour).filter((colour) => colour !== undefined);
    const twice = named.find((colour, index) => named.indexOf(colour) < index);
    if (twice) throw new Refusal(`The colour ${twice} is there twice. Put all its cards on one line.`);
    if (expeditions.length > colours) {
      throw new Refusal(`Too many colours: that is ${expeditions.length} expeditions, and there are only ${colours}.`);
    }
    const extra = named.find((colour) => COLOURS.indexOf(colour) >= colours);
    if (extra) throw new Refusal(`There is no ${extra} in a match of ${colours} colours. Open one with \`colours:6\`.`);
  }

  get score(): number {
    return sum(this.expeditions.map(({ tally }) => tally.score));
  }

  /** Both players draw from one deck. Expeditions without a colour cannot be compared. */
  checkAgainst(opponent: Hand): void {
    for (const { colour, numbers, wagers } of this.expeditions) {
      const theirs = colour && opponent.expeditions.find((expedition) => expedition.colour === colour);
      if (!theirs) continue;
      const shared = numbers.find((number) => theirs.numbers.includes(number));
      if (shared) throw new Refusal(`Both players have the ${colour} ${shared} in this round, and there is only one.`);
      if (wagers + theirs.wagers > WAGERS_PER_COLOUR) {
        throw new Refusal(
          `The two players have ${wagers + theirs.wagers} ${colour} wagers in this round, and there are only ${WAGERS_PER_COLOUR}.`,
        );
      }
    }
  }

  toString(): string {
    // A lone number would be read back as a round's total.
    return this.expeditions.join("\n").replace(/^\d+$/, "$&;");
  }
}
