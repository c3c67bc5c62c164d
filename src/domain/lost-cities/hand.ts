import { sum } from "../numbers.ts";
import { mapAll, Refusal } from "../refusal.ts";
import { COLOURS, type Colour, type Expedition, WAGERS_PER_COLOUR } from "./expedition.ts";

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

  inColour(colour: Colour | undefined): Expedition | undefined {
    return colour && this.expeditions.find((expedition) => expedition.colour === colour);
  }

  /** Both players draw from one deck. Expeditions without a colour cannot be compared. */
  checkAgainst(opponent: Hand): void {
    mapAll(this.expeditions, ({ colour, numbers, wagers }) => {
      const theirs = opponent.inColour(colour);
      if (!theirs) return;
      const shared = numbers.filter((number) => theirs.numbers.includes(number));
      const problems = [
        shared.length > 0 &&
          `Both players have the ${colour} ${shared.join(" and ")} in this round, and the deck has one of each card.`,
        wagers + theirs.wagers > WAGERS_PER_COLOUR &&
          `The two players have ${wagers + theirs.wagers} ${colour} wagers in this round, and there are only ${WAGERS_PER_COLOUR}.`,
      ].filter(Boolean);
      if (problems.length > 0) throw new Refusal(problems.join("\n"));
    });
  }

  toString(): string {
    // A lone number would be read back as a round's total.
    return this.expeditions.join("\n").replace(/^\d+$/, "$&;");
  }
}
