import { quote, Refusal } from "../refusal.ts";
import { normalizeInput } from "../text.ts";
import type { Seat } from "./logged-game.ts";
import { FinishedScore, PlayerScore, type Score } from "./player-score.ts";

/** What was typed for one player: a name (perhaps empty, and not yet looked up) and a result. */
export interface Entry {
  readonly name: string;
  readonly result: Score;
}

const SEPARATORS = /[\s,/]+/;
// Signs and fractions count as numbers here, so that the refusal can name the field they are wrong in.
const NUMBER = /^[-+]?\d+(\.\d+)?$/;
const HOW = "Type cards, points and wagers, as in `Ana 4 15 1`, or a finished score, as in `Ana = 57`.";

/** Reads `[name] cards points wagers` or `[name] = score`. */
export function parseEntry(text: string): Entry {
  const keys = normalizeInput(text);
  const finished = /:?\s*=\s*([-+]?)\s*(\d+(?:\.\d+)?)\s*$/.exec(keys);
  if (finished) {
    return {
      name: text.slice(0, finished.index).trim(),
      result: new FinishedScore(Number(finished.slice(1).join(""))),
    };
  }

  const colon = keys.lastIndexOf(":");
  const nameEnd = colon >= 0 ? colon : startOfNumbers(keys);
  const tokens = keys
    .slice(colon >= 0 ? colon + 1 : nameEnd)
    .split(SEPARATORS)
    .filter(Boolean);
  // `4 - 15 1` and `Ana = 4 15 1` are typos, not players called "4 -" and "Ana =".
  const oddName = colon < 0 && /(=|(^|\s)[-+]|(^|\s)[-+]?\d+[\s,/]+\S*\d\S*)$/.test(keys.slice(0, nameEnd));
  if (oddName || tokens.length === 0 || !tokens.every((token) => NUMBER.test(token))) {
    throw new Refusal(`I can't read ${quote(text)}. ${HOW}`);
  }

  const [cards, points = 0, wagers = 0] = tokens.map((token) => Number(token) + 0);
  if (tokens.length > 3) {
    throw new Refusal(
      `${quote(text)} has ${tokens.length} numbers, and I need 3: cards, points and wagers. A name that ends in a number needs a colon: \`Table 2: 4 15 1\`.`,
    );
  }
  if (tokens.length < 3 && cards !== 0) throw new Refusal(`${quote(text)} has too few numbers. ${HOW}`);
  return { name: text.slice(0, nameEnd).trim(), result: new PlayerScore(Number(cards), points, wagers) };
}

/** Where the last word that is not a number ends. */
function startOfNumbers(keys: string): number {
  const lastWord = [...keys.matchAll(/[^\s,/]+/g)].findLast(([token]) => !NUMBER.test(token));
  return lastWord ? lastWord.index + lastWord[0].length : 0;
}

/** A seat as someone would type it. */
export function formatEntry({ player, result }: Seat): string {
  if (!player) return String(result);
  const needsColon = /[:\d=,/+-]/.test(normalizeInput(player.name));
  return `${player.name}${needsColon ? ":" : ""} ${result}`;
}
