// A hand as a choice of cards. Each card has an id, such as `red 5` or `red w2`.
import { range } from "../numbers.ts";
import { CARD_NUMBERS, COLOURS, type Colour, Expedition, WAGERS_PER_COLOUR } from "./expedition.ts";
import { Hand } from "./hand.ts";

export interface OfferedCard {
  readonly id: string;
  readonly colour: Colour;
  /** Undefined for a wager. */
  readonly number: number | undefined;
  readonly isPicked: boolean;
}

/** A colour's cards in the order that they are laid, without those that the opponent holds. */
export function cardsOnOffer(colour: Colour, own?: Hand, opponent?: Hand): OfferedCard[] {
  const [mine, theirs] = [own?.inColour(colour), opponent?.inColour(colour)];
  const wagers = range(1, WAGERS_PER_COLOUR - (theirs?.wagers ?? 0)).map((count) => ({
    id: `${colour} w${count}`,
    colour,
    number: undefined,
    isPicked: count <= (mine?.wagers ?? 0),
  }));
  const numbers = CARD_NUMBERS.filter((number) => !theirs?.numbers.includes(number)).map((number) => ({
    id: `${colour} ${number}`,
    colour,
    number,
    isPicked: mine?.numbers.includes(number) ?? false,
  }));
  return [...wagers, ...numbers];
}

export function pickedHand(ids: readonly string[]): Hand {
  const expeditions = COLOURS.flatMap((colour) => {
    const picked = cardsOnOffer(colour).filter(({ id }) => ids.includes(id));
    const numbers = picked.flatMap(({ number }) => number ?? []);
    return picked.length > 0 ? new Expedition(colour, picked.length - numbers.length, numbers) : [];
  });
  return new Hand(expeditions);
}
