import { sum } from "../../numbers.ts";
import { FinishedScore } from "../player-score.ts";

/** The source of a pattern for `57`, `- 12` or `20 + 30 - 5`. Fractions match, so that their refusal can name them. */
export const SUM = String.raw`(?:[-+] *)?\d+(?:\.\d+)?(?: *(?:\+(?: *-)?|-) *\d+(?:\.\d+)?)*`;

export function termsOf(keys: string): number[] {
  return [...keys.replaceAll(" ", "").matchAll(/-?[\d.]+/g)].map(Number);
}

/** Adds up text that matches `SUM`. */
export function addUp(keys: string): FinishedScore {
  return new FinishedScore(sum(termsOf(keys)));
}

/** `3 - 40 + 65` */
export function formatSum(terms: readonly string[]): string {
  return terms.join(" + ").replaceAll("+ -", "- ");
}

/** Drops the full stop that phones add by themselves, and the `points` in `57 points`. */
export function withoutEnding(text: string): string {
  return text.replace(/(?<![\s.．。!])[\s.．。!]+$/, "").replace(/(?<=\d) ?(points?|pts)$/i, "");
}
