// A score is exact, with up to two decimals. People often type it as a sum.
import { sum } from "../numbers.ts";
import { Refusal } from "../refusal.ts";
import { formatCount } from "../text.ts";

export const MAX_SCORE = 1_000_000_000_000;

/** The source of a pattern for `57`, `- 12`, `15.5` or `20 + 30 - 5`. */
export const SUM = String.raw`(?:[-+] *)?\d+(?:\.\d+)?(?: *(?:\+(?: *-)?|-) *\d+(?:\.\d+)?)*`;

export function checkScore(score: number): number {
  if (Math.abs(score) > MAX_SCORE || Number(score.toFixed(2)) !== score) {
    throw new Refusal(
      `A score cannot be ${score}. Use a number within ±${formatCount(MAX_SCORE)}, with up to two decimals.`,
    );
  }
  return score + 0; // Adding zero turns -0 into 0.
}

/** It adds hundredths, because 0.1 + 0.2 is not 0.3 in binary. */
export function addScores(scores: readonly number[]): number {
  const hundredths = scores.map((score) => Math.round(checkScore(score) * 100));
  return checkScore(sum(hundredths) / 100);
}

export function termsOf(keys: string): number[] {
  return [...keys.replaceAll(" ", "").matchAll(/-?[\d.]+/g)].map(Number);
}

/** Adds up text that matches `SUM`. */
export function addUp(keys: string): number {
  const thousands = /\d+\.\d{3}(?!\d)/.exec(keys)?.[0];
  if (thousands) {
    throw new Refusal(
      `${thousands} could be thousands or decimals. Write \`${thousands.replace(".", "")}\`, or use up to two decimals.`,
    );
  }
  return addScores(termsOf(keys));
}

/** `3 - 40 + 65` */
export function formatSum(terms: readonly string[]): string {
  return terms.join(" + ").replaceAll("+ -", "- ");
}

/** Drops the full stop that phones add by themselves, and the `points` in `57 points`. */
export function withoutEnding(text: string): string {
  return text.replace(/(?<![\s.．。!])[\s.．。!]+$/, "").replace(/(?<=\d) ?(points?|pts)$/i, "");
}
