import { range } from "../numbers.ts";
import { quote, Refusal } from "../refusal.ts";
import { nameKey, normalizeInput } from "../text.ts";
import { type Chance, RandomNumber } from "./random-number.ts";

const SUIT_NAMES = ["Hearts", "Diamonds", "Clubs", "Spades"] as const;
const SUIT_SYMBOLS = ["♥♡❤", "♦♢🔶🔷💎", "♣♧☘", "♠♤"] as const;
const NUMBER_NAMES: Readonly<Record<number, string>> = { 1: "Ace", 11: "Jack", 12: "Queen", 13: "King" };

export const SUITS: readonly number[] = range(1, SUIT_NAMES.length);
export const NUMBERS: readonly number[] = range(1, 13);

export function suitName(suit: number): string {
  return String(SUIT_NAMES[suit - 1]);
}

export function suitSymbol(suit: number): string {
  return String(SUIT_SYMBOLS[suit - 1]).charAt(0);
}

export function numberName(number: number): string {
  return NUMBER_NAMES[number] ?? String(number);
}

/** As printed in a card's corner: `A`, `2` ... `10`, `J`, `Q`, `K`. */
export function numberLabel(number: number): string {
  return NUMBER_NAMES[number]?.charAt(0) ?? String(number);
}

function spellings(values: readonly number[], spell: (value: number) => string[]): Map<string, number> {
  return new Map(values.flatMap((value) => spell(value).map((text) => [nameKey(text), value] as const)));
}

const SUIT_SPELLINGS = spellings(SUITS, (suit) => {
  const name = suitName(suit);
  return [name, name.slice(0, -1), name.charAt(0), `:${name}:`, ...String(SUIT_SYMBOLS[suit - 1])];
});
const NUMBER_SPELLINGS = spellings(NUMBERS, (number) => [String(number), numberName(number), numberLabel(number)]);

export function parseSuit(text: string): number {
  const suit = SUIT_SPELLINGS.get(nameKey(text));
  if (suit) return suit;
  throw new Refusal(`${quote(text)} is not a suit. Type \`H\`, \`D\`, \`C\` or \`S\`, or the suit's name.`);
}

export function parseNumber(text: string): number {
  const number = NUMBER_SPELLINGS.get(nameKey(normalizeInput(text)));
  if (number) return number;
  throw new Refusal(`${quote(text)} is not a card's number. Type 1 to 13, or \`A\`, \`J\`, \`Q\` or \`K\`.`);
}

export class Card {
  constructor(
    readonly suit: number,
    readonly number: number,
  ) {
    if (!SUITS.includes(suit) || !NUMBERS.includes(number)) throw new RangeError("No such card");
  }

  static draw(chance: Chance): Card {
    return new Card(new RandomNumber(SUITS.length, chance).next(), new RandomNumber(NUMBERS.length, chance).next());
  }

  toString(): string {
    return `${numberName(this.number)} of ${suitName(this.suit)}`;
  }
}
