// A score is exact, with up to two decimals. People often type it as arithmetic.
import { sum } from "../numbers.ts";
import { quote, Refusal } from "../refusal.ts";
import { formatCount } from "../text.ts";

export const MAX_SCORE = 1_000_000_000_000;

/** `1250000`, `1,250,000`, `1 250 000` or `41,5`, and some that `readNumber` refuses. */
export const NUMBER = String.raw`\d+(?:[.,'’]\d+| \d{3}(?!\d))*`;
const GROUPED = /^(\d{1,3}([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d\d?))?$/;

function expressionOf(number: string, times: string): string {
  return `(?:[-+] *)?${number}(?: *(?:[+${times}](?: *-)?|-) *${number})*`;
}

/** The source of a pattern for `57`, `- 12`, `15.5` or `20 + 3*10 - 5`. It is for texts in which commas part numbers. */
export const SUM = expressionOf(String.raw`\d+(?:\.\d+)?`, "*×");

/** The same with separators, brackets and `x`: `1,250,000` or `(10 + 3) x 2`. */
export const ARITHMETIC = expressionOf(String.raw`(?:${NUMBER}|\(${expressionOf(NUMBER, "*×x")}\))`, "*×x");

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

/** Works out text that matches `SUM` or `ARITHMETIC`. */
export function addUp(keys: string): number {
  const flat = keys
    .replace(/\(([^()]*)\)/g, (_, inner: string) => String(addUp(inner)))
    .replace(new RegExp(NUMBER, "g"), (number) => String(readNumber(number)))
    .replaceAll(" ", "");
  const terms = [...flat.matchAll(/-*[\d.]+(?:[*×x]-*[\d.]+)*/gi)];
  return addScores(terms.map(([term]) => multiply(term)));
}

function multiply(term: string): number {
  const sign = (-1) ** (term.split("-").length - 1);
  const product = termsOf(term).reduce((total, factor) => total * Math.abs(factor), sign);
  // Fifteen digits hold any score, and drop the error of 0.1 * 3.
  return Number(product.toPrecision(15));
}

function readNumber(text: string): number {
  if (/^\d+[.,]\d{3}$/.test(text)) {
    const asDecimal = Number(Number(text.replace(",", ".")).toFixed(2));
    throw new Refusal(
      `${text} could be thousands or decimals. Write \`${text.replace(/\D/, "")}\` or \`${asDecimal}\`.`,
    );
  }
  if (/^\d+([.,]\d+)?$/.test(text)) return checkScore(Number(text.replace(",", ".")));
  const [, whole, , decimals = "0"] = GROUPED.exec(text) ?? [];
  if (whole) return checkScore(Number(`${whole.replace(/\D/g, "")}.${decimals}`));
  throw new Refusal(
    `I can't read ${quote(text)} as one score. Write it like \`1250000\` or \`41.5\`, or add with \`+\`.`,
  );
}

/** `3 - 40 + 65` */
export function formatSum(terms: readonly string[]): string {
  return terms.join(" + ").replaceAll("+ -", "- ");
}

/** Drops the full stop that phones add by themselves, and the `points` in `57 points`. */
export function withoutEnding(text: string): string {
  return text.replace(/(?<![\s.．。!])[\s.．。!]+$/, "").replace(/(?<=\d) ?(points?|pts)$/i, "");
}
