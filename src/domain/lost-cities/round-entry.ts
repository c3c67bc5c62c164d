import { SUM, termsOf, withoutEnding } from "../log/score.ts";
import { quote, Refusal, spelling } from "../refusal.ts";
import { normalizeInput } from "../text.ts";
import { CARD_NUMBERS } from "./expedition.ts";
import { parseHand } from "./hand-notation.ts";
import type { RoundEntry } from "./match.ts";
import { FinishedScore, finishedSum } from "./player-score.ts";

const TOTAL = new RegExp(`^(=?)\\s*(${SUM})$`);

/** Reads one player's round: a hand, a total or a sum. Empty text is a round still to come. */
export function parseRoundEntry(text: string, colours: number): RoundEntry {
  if (normalizeInput(text).trim() === "") return null;
  const [, equals, total] = TOTAL.exec(withoutEnding(normalizeInput(text)).trim()) ?? [];
  if (!total) return parseHand(text, colours);

  const terms = termsOf(total);
  const isArithmetic = total.includes("+") && /[*×]/.test(total);
  if (equals || isArithmetic || terms.length === 1) return finishedSum(total);
  // With only dashes, `2-6` is a run of cards.
  if (!total.includes("+")) return parseHand(text, colours);
  if (new Set(terms).size < terms.length || !terms.every((term) => CARD_NUMBERS.includes(term)))
    return finishedSum(total);
  throw new Refusal(
    `${quote(text)} could be scores or cards. Write ${spelling(`= ${total}`)} for scores, or ${spelling(terms.join(" "))} for cards.`,
  );
}

export function formatRoundEntry(entry: RoundEntry): string {
  return String(entry instanceof FinishedScore ? entry.score : (entry ?? ""));
}
