// Reads a hand as people type it. Rounds are stored in this notation, so it may only grow.

import { formatSum } from "../log/score.ts";
import { range, sum } from "../numbers.ts";
import { mapAll, quote, Refusal, spelling } from "../refusal.ts";
import { normalizeInput } from "../text.ts";
import { COLOURS, type Colour, checkCardNumber, Expedition } from "./expedition.ts";
import { Hand } from "./hand.ts";
import { type HandWord, handWord } from "./hand-words.ts";

const EXAMPLE = "`red ww 2 5 8; blue 9 10`";

/** A wager glued to a number, numbers with what joins them, a word with its colon, or any other single character. */
const TOKEN =
  /[wx×]+\d+|\d+[wx×]+(?!\p{L})|(?:(?<!\S)-)?\d+(?:(?: *- *|\.+)\d+)*(?: *-$)?|\p{L}[\p{L}\p{M}]*(?: *:)?|[^\s,/.。!:+&\p{M}-]/giu;

interface Token {
  /** As it was typed, for quoting. */
  readonly typed: string;
  /** With a phone's digits and dashes turned into ASCII. */
  readonly keys: string;
  readonly index: number;
  readonly word: HandWord | undefined;
}

/** Reads `red ww 2 5 8; b: 9, 10 green w 2-6`. A colour, a semicolon or a new line starts an expedition. */
export function parseHand(text: string, colours?: number): Hand {
  const expeditions = mapAll(text.split(/[;；\r\n]/), parseLine).flat();
  if (expeditions.length === 0) throw new Refusal(`The hand is empty. Write it like ${EXAMPLE}.`);
  return new Hand(expeditions, colours);
}

/** Where a hand begins in text that starts with a name: at a colour or a wager with a card after it. */
export function startOfHand(text: string): number | undefined {
  const isCard = (token?: Token): boolean => token?.word?.kind === "wager" || /^[wx×]*\d/i.test(token?.keys ?? "");
  const tokens = tokenize(text);
  return tokens.find(({ word, index }, at) => {
    const [next, afterNext] = [tokens[at + 1], tokens[at + 2]];
    const startsWord = !/[\p{L}\p{N}'’]$/u.test(text.slice(0, index));
    const opens = word?.kind === "colour" || word?.kind === "wager";
    return startsWord && opens && isCard(next?.word?.kind === "count" ? afterNext : next);
  })?.index;
}

function tokenize(text: string): Token[] {
  return [...normalizeInput(text).matchAll(TOKEN)]
    .map(({ 0: keys, index }) => ({ keys, index, typed: text.slice(index, index + keys.length), word: handWord(keys) }))
    .filter(({ word }) => word?.kind !== "filler");
}

function parseLine(line: string): Expedition[] {
  refuseScores(line);
  return mapAll(splitByColour(line), ({ colour, cards }) => parseExpedition(colour, cards, line));
}

/** `3 -10` is more likely two expeditions' scores than a run of cards. */
function refuseScores(line: string): void {
  const keys = normalizeInput(line);
  if (!/^[-\d\s,]+$/.test(keys) || !/(^|[\s,])-\d/.test(keys)) return;
  const asSum = formatSum([...keys.matchAll(/-?\d+/g)].map(String));
  throw new Refusal(
    `${quote(line)} could be scores or cards. In a round, add scores up as ${spelling(`= ${asSum}`)}. Write cards like \`red 2 5 8\`, and a run like \`2-6\`.`,
  );
}

function splitByColour(line: string): { colour: Colour | undefined; cards: Token[] }[] {
  const tokens = tokenize(line);
  // Some people say the cards first: `2 5 8 red 9 10 blue`.
  const isColourLast = tokens[0]?.word?.kind !== "colour" && tokens.at(-1)?.word?.kind === "colour";
  const groups: { colour: Colour | undefined; cards: Token[] }[] = [];
  for (const token of isColourLast ? tokens.toReversed() : tokens) {
    if (token.word?.kind === "colour") groups.push({ colour: token.word.colour, cards: [] });
    else if (groups.length === 0) groups.push({ colour: undefined, cards: [token] });
    else groups.at(-1)?.cards[isColourLast ? "unshift" : "push"](token);
  }
  if (groups.length > 1 && groups.some(({ colour }) => !colour)) {
    throw new Refusal(`In ${quote(line)}, I can't tell which cards are in which colour. Write it like ${EXAMPLE}.`);
  }
  return isColourLast ? groups.reverse() : groups;
}

function parseExpedition(colour: Colour | undefined, tokens: readonly Token[], line: string): Expedition {
  const cards = mapAll(tokens, (token, at) => {
    if (token.word?.kind === "wager") return { wagers: countWagers(tokens, at, line), numbers: [] };
    return { wagers: 0, numbers: wagerCountAt(tokens, at) ? [] : parseCards(token) };
  });
  return new Expedition(
    colour,
    sum(cards.map(({ wagers }) => wagers)),
    cards.flatMap(({ numbers }) => numbers),
  );
}

/** The count in `two wagers`, `2 wagers` or `1 w`. There is no card 1, so that can only be a count. */
function wagerCountAt(tokens: readonly Token[], at: number): number | undefined {
  const [token, next] = [tokens[at], tokens[at + 1]?.word];
  if (!token || next?.kind !== "wager" || Number(next.count) > 1) return undefined;
  if (token.word?.kind === "count") return token.word.count;
  return (next.count ? /^1$/ : /^[1-4]$/).test(token.keys) ? Number(token.keys) : undefined;
}

function countWagers(tokens: readonly Token[], at: number, line: string): number {
  const { word, typed } = tokens[at] as Token;
  const stated = wagerCountAt(tokens, at - 1);
  if (stated) return stated;
  if (word?.kind !== "wager" || !word.count) {
    throw new Refusal(`${quote(typed)} does not say how many. Write \`ww\` or \`2 wagers\` for two.`);
  }
  const isOnlyWager = word.count === 1 && !tokens.some((each, index) => index !== at && each.word?.kind === "wager");
  const pair = isOnlyWager && pairThatCouldCount(tokens, at);
  if (pair) throw countOrCard(line.slice(pair[0].index, pair[1].index + pair[1].typed.length));
  return word.count;
}

/** Wagers are laid first and cards rise, so a small number that breaks that order beside a wager may count it. */
function pairThatCouldCount(tokens: readonly Token[], at: number): readonly [Token, Token] | undefined {
  const [earlier, before, wager, after] = [tokens[at - 2], tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  if (!before) return undefined;
  if (after && /^[234]$/.test(after.keys)) return [wager, after];
  const follows = Number.parseInt(earlier?.keys ?? "", 10) < Number(before.keys);
  return /^[23]$/.test(before.keys) && !follows ? [before, wager] : undefined;
}

function countOrCard(typed: string): Refusal {
  return new Refusal(
    `${quote(typed)} could be a count of wagers, or a wager and a card. Write \`ww\` for two wagers, or \`w 2\`, before the other cards, for a wager and the 2.`,
  );
}

function parseCards({ keys, typed }: Token): number[] {
  if (/^\d+$/.test(keys)) return [checkCardNumber(Number(keys))];
  if (/^([wx×]+\d+|\d+[wx×]+)$/i.test(keys)) throw countOrCard(typed);

  const run = /^(\d+) *- *(\d+)$/.exec(keys);
  if (run) {
    const [first, last] = [checkCardNumber(Number(run[1])), checkCardNumber(Number(run[2]))];
    if (first < last) return range(first, last);
  }
  throw new Refusal(
    /^\d+( *- *\d+)+$/.test(keys)
      ? `${quote(typed)} could be single cards or a run. Write \`2 5 8\` for single cards, or \`2-8\`, lowest first, for a run.`
      : `${quote(typed)} is not a card or a colour. Cards are 2 to 10, \`w\` is a wager, and a colour is ${COLOURS.join(", ")}, or its initial with a colon: \`r: w 5 8\`.`,
  );
}
