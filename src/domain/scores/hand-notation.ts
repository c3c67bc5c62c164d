import { range } from "../numbers.ts";
import { quote, Refusal } from "../refusal.ts";
import { normalizeInput } from "../text.ts";
import { COLOURS, type Colour, checkCardNumber, Expedition } from "./expedition.ts";
import { Hand } from "./hand.ts";

const EXAMPLE = "`red ww 2 5 8; blue 9 10`";

/** A large import has millions of expeditions, but the deck allows only some 14,000 different ones. */
const expeditionCache = new Map<string, Expedition>();

/** Reads one expedition a line, or between semicolons: `red ww 2 5 8; b: 9, 10; green w 2-6`. */
export function parseHand(text: string, colours?: number): Hand {
  const lines = normalizeInput(text)
    .toLowerCase()
    .split(/[;\r\n]/)
    .filter((line) => /[^\s,/]/.test(line));
  if (lines.length === 0) throw new Refusal(`The hand is empty. Write it like ${EXAMPLE}.`);
  return new Hand(lines.map(cachedExpedition), colours);
}

function cachedExpedition(line: string): Expedition {
  const known = expeditionCache.get(line);
  if (known) return known;
  const expedition = parseExpedition(line);
  // Only the bot's own spelling is cached, so that what people type cannot grow the cache without bound.
  const spelling = String(expedition);
  if (line === spelling) expeditionCache.set(spelling, expedition);
  return expedition;
}

function parseExpedition(line: string): Expedition {
  const [colour, cards] = splitColour(line.trim());
  const tokens = cards
    .replace(/(?<=\d) *- *(?=\d)/g, "-")
    .split(/[\s,/]+/)
    .filter(Boolean);
  const isWagers = (token: string): boolean => /^[wx]+$/.test(token);
  const numbers = tokens.filter((token) => !isWagers(token)).flatMap(parseCards);
  return new Expedition(colour, tokens.filter(isWagers).join("").length, numbers);
}

function splitColour(line: string): [Colour | undefined, string] {
  const [head = "", word, colon] = /^([a-z]+)\s*(:?)/.exec(line) ?? [];
  // An initial needs its colon, because a bare `w` is a wager.
  const colour = COLOURS.find((name) => name === word || (colon && name.charAt(0) === word));
  return colour ? [colour, line.slice(head.length)] : [undefined, line];
}

function parseCards(token: string): number[] {
  if (/^\d+$/.test(token)) return [Number(token)];

  const run = /^(\d+)-(\d+)$/.exec(token);
  if (run) {
    const [first, last] = [checkCardNumber(Number(run[1])), checkCardNumber(Number(run[2]))];
    if (first < last) return range(first, last);
  }
  throw new Refusal(`${quote(token)} ${whyUnreadable(token)}`);
}

function whyUnreadable(token: string): string {
  if (/^([wx×]+\d+|\d+[wx×]+)$/.test(token)) {
    return "could be a count of wagers, or a wager and a card. Write `ww` for two wagers, or `w 2` for a wager and the 2.";
  }
  if (/^\d+(-\d+)+$/.test(token)) {
    return "could be single cards or a run. Write `2 5 8` for single cards, or `2-8`, lowest first, for a run.";
  }
  if (COLOURS.some((colour) => colour === token.replace(":", ""))) {
    return `must start its own expedition. Put a semicolon before it: ${EXAMPLE}.`;
  }
  return `is not a card or a colour. Cards are 2 to 10, \`w\` is a wager, and a colour is ${COLOURS.join(", ")}, or its initial with a colon: \`r: w 5 8\`.`;
}
