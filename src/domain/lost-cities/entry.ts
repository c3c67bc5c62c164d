// Reads what is typed for one player of a game: a name, and then counts, a score or a hand.

import { formatSum, SUM, termsOf, withoutEnding } from "../log/score.ts";
import { orRefusal, quote, Refusal, spelling } from "../refusal.ts";
import { normalizeInput } from "../text.ts";
import { deckCouldMake } from "./deck.ts";
import type { Hand } from "./hand.ts";
import { parseHand, startOfHand } from "./hand-notation.ts";
import { FinishedScore, finishedSum, PlayerScore, type Score } from "./player-score.ts";

/** A name (perhaps empty, and not yet looked up) and a result. */
export interface Entry {
  readonly name: string;
  readonly result: Score;
  /** The result was typed as cards, and not as numbers. */
  readonly isHand?: true;
}

const SEPARATORS = /[\s,/]+/;
// Signs and fractions count as numbers here, so that the refusal can name the field they are wrong in.
const NUMBER = /^[-+]?\d+(\.\d+)?$/;
// These start only where a run of spaces does, which keeps a long run quick.
const AFTER_EQUALS = new RegExp(`(?::|(?<!\\s))\\s*=\\s*(${SUM})$`);
const LAST_SUM = new RegExp(`(?:^|(?<![\\s:])[\\s:]+)(${SUM})$`);
const HOW = "Type a score (`Ana 57`), a hand (`Ana red ww 2 5 8`), or cards, points and wagers (`Ana 4 15 1`).";

export function parseEntry(typed: string): Entry {
  const text = withoutEnding(typed).replace(/\bminus (?=\d+$)/i, "-");
  const keys = normalizeInput(text);
  const finished = AFTER_EQUALS.exec(keys);
  if (finished) return parseAfterEquals(text, finished);

  const start = startOfHand(text);
  // A colon and slashes always mean counts, which gives Jack White a spelling that is not a hand.
  if (start === undefined || /: \d+\/\d+\/\d+$/.test(keys)) return parseNumbers(text);
  return parseHandOrNumbers(text, start);
}

/** `Ana = 57`, `Ana = 20 + 37`, or the working and then its result: `Ana 20 + 37 = 57`, `Ana red 5 8 = -7`. */
function parseAfterEquals(text: string, { 1: total, index }: RegExpExecArray): Entry {
  const [left, result] = [text.slice(0, index), finishedSum(String(total))];
  const showsWorking = text[index] !== ":" && /\d[-+\s,/]+\d+$/.test(normalizeInput(left));
  const working = showsWorking && orRefusal(() => parseEntry(left));
  if (!working || working instanceof Refusal) return { name: left.trim(), result };
  if (working.result.score === result.score) return working;
  throw new Refusal(`${quote(text)} does not add up: I make it ${working.result.score}.`);
}

/** Undefined unless the text ends in a sum. `4-15-1` may be counts, and `30-12` two players' scores. */
function parseSum(text: string): Entry | undefined {
  const { total, index } = lastSum(text);
  const hasColon = text[index] === ":";
  const isDifference = termsOf(total).length === 2 && (hasColon || total.includes(" - "));
  if (!(isDifference || /\d *[+*×]/.test(total)) || (!hasColon && endsInNumber(text.slice(0, index)))) return undefined;
  return { name: text.slice(0, index).trim(), result: finishedSum(total) };
}

/** The numbers and signs at the end of the text. `total` is empty if there are none. */
function lastSum(text: string): { total: string; index: number } {
  const match = LAST_SUM.exec(normalizeInput(text));
  return { total: match?.[1] ?? "", index: Number(match?.index) };
}

function endsInNumber(name: string): boolean {
  return /(^|\s)[-+]?\d+\s*$/.test(normalizeInput(name));
}

/** `Ana 4 15 1`, `Ana 57`, `Ana: 20 + 37`. */
function parseNumbers(text: string): Entry {
  const added = parseSum(text);
  if (added) return added;

  const keys = normalizeInput(text);
  const colon = keys.lastIndexOf(":");
  const nameEnd = colon >= 0 ? colon : startOfNumbers(keys);
  const name = text.slice(0, nameEnd).trim();
  const tokens = keys
    .slice(colon >= 0 ? colon + 1 : nameEnd)
    .split(SEPARATORS)
    .filter(Boolean);
  // `4 - 15 1` and `Ana = 4 15 1` are typos, not players called "4 -" and "Ana =".
  const oddName = colon < 0 && /(=|(^|\s)[-+]|(^|\s)[-+]?\d+[\s,/]+\S*\d\S*)$/.test(keys.slice(0, nameEnd));
  // `1,250,000` is not three counts.
  const hasThousands = tokens.slice(1).some((token) => /^0\d\d$/.test(token));
  if (oddName || hasThousands || tokens.length === 0 || !tokens.every((token) => NUMBER.test(token)))
    throw unreadable(text);

  const [cards, points = 0, wagers = 0] = tokens.map((token) => Number(token) + 0) as [number, ...number[]];
  if (tokens.length === 1 && cards !== 0) {
    // `Ana 10 Ben 20` is not a player called "Ana 10 Ben".
    if (colon < 0 && /(^|\s)[-+]?\d+[\s,]/.test(keys.slice(0, nameEnd))) throw unreadable(text);
    return { name, result: new FinishedScore(cards) };
  }
  const asSum = spelling(`${name} = ${formatSum(tokens)}`);
  if (tokens.length > 3 || (tokens.length === 2 && cards !== 0)) {
    throw new Refusal(
      `${quote(text)} has ${tokens.length} numbers. Counts take 3: cards, points and wagers. To add scores up, write ${asSum}. A name that ends in a number needs a colon: \`Table 2: 57\`.`,
    );
  }
  const result = orRefusal(() => new PlayerScore(cards, points, wagers));
  if (!(result instanceof Refusal)) return { name, result };
  throw Math.min(cards, points, wagers) < 0
    ? new Refusal(`${result.message} To add scores up, write ${asSum}.`)
    : result;
}

/** Where the last word that is not a number ends. */
function startOfNumbers(keys: string): number {
  const lastWord = [...keys.matchAll(/[^\s,/]+/g)].findLast(([token]) => !NUMBER.test(token));
  return lastWord ? lastWord.index + lastWord[0].length : 0;
}

function unreadable(text: string): Refusal {
  const { total, index } = lastSum(text);
  const name = text.slice(0, index).trim();
  if (!total.includes("-") || endsInNumber(name)) return new Refusal(`I can't read ${quote(text)}. ${HOW}`);
  const unsigned = termsOf(total).map(Math.abs);
  const otherwise =
    unsigned.length % 2 ? spelling(`${name} ${unsigned.join(" ")}`) : "give each player their own field";
  return new Refusal(
    `The dash in ${quote(text)} could be a minus or only a dash. Write ${spelling(`${name} = ${total}`)}, or ${otherwise}.`,
  );
}

/** A colour may start a hand (`Tom blue 4 6 9`) or end a name (`Jack White 4 15 1`). The numbers usually tell which. */
function parseHandOrNumbers(text: string, start: number): Entry {
  const [before, cards] = [text.slice(0, start), text.slice(start)];
  if (endsInNumber(before)) throw unreadable(text);
  const name = before.replace(/[\s:：=,]+$/, "").trim();
  const hand = orRefusal(() => parseHand(cards));
  const plain = orRefusal(() => parseNumbers(text));
  // The name in `Tom red 5 blue 9` is not "Tom red 5 blue".
  const named = plain instanceof Refusal || /\d\D+$/.test(plain.name.slice(start)) ? undefined : plain;
  const isPlausible = named && deckCouldMake(named.result);

  if (hand instanceof Refusal) {
    const looksLikeCards = termsOf(normalizeInput(cards).replace(/\D+/g, ",")).every((number) => number <= 11);
    if (named && (isPlausible || !looksLikeCards)) return named;
    throw hand;
  }
  // Nobody is called "me red", or "Tom red ww".
  const couldBeName = isPlausible && !/^(me|<@!?\d+>)$/i.test(name) && !/[\s\d]/.test(named.name.slice(start));
  if (!couldBeName) return { name, result: resultOf(hand), isHand: true };
  throw new Refusal(
    `${quote(text)} could be a hand, or a name and numbers. Write ${spelling(`${name || "me"}: ${hand.expeditions.join("; ")}`)} for the hand, or ${spelling(formatEntry(named))} for the name.`,
  );
}

/** One expedition keeps its counts. Several have no counts that the formula could score. */
function resultOf({ expeditions: [first, second], score }: Hand): Score {
  return first && !second ? first.tally : new FinishedScore(score);
}

/** An entry in a spelling that cannot be taken for a hand. */
function formatEntry({ name, result }: Entry): string {
  return result instanceof PlayerScore ? `${name}: ${String(result).replaceAll(" ", "/")}` : `${name} ${result}`;
}
