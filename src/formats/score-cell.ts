import { checkScore } from "../domain/log/score.ts";
import { quote, Refusal } from "../domain/refusal.ts";
import { normalizeInput } from "../domain/text.ts";

const WHOLE = /^([-+]?) ?(\d+)(?:[.,](?:0{1,2}|0{4,}))?$/;
/** Grouping that cannot be taken for a decimal mark: `1 234`, `1'234`, `1,234,567`, `1.234,00`. */
const GROUPED =
  /^([-+]?)(\d{1,3}(?:(?:[ '’]\d{3})+|(?:,\d{3}){2,}|(?:\.\d{3}){2,}|(?:,\d{3})+(?=\.)|(?:\.\d{3})+(?=,)))(?:[.,]0{1,2})?$/;

/** Empty, or one of the marks that people put for "did not play". */
export function isBlank(cell: string): boolean {
  return /^(-*|n\/?a|null|none|nan)$/i.test(normalizeInput(cell).trim());
}

/** Starts as a number does, whether or not it can be read as one. */
export function looksNumeric(cell: string): boolean {
  return /^['=(]?[-+]? ?\d/.test(normalizeInput(cell).trim());
}

/** Reads a whole number as spreadsheets write it: `32`, `32.0`, `32,0`, `−12`. */
export function parseScoreCell(cell: string): number {
  const number = wholeNumberIn(cell);
  if (!Number.isNaN(number)) return checkScore(number);
  throw new Refusal(
    /^'?[-+]?\d{1,3}[.,]\d{3}$/.test(normalizeInput(cell).trim())
      ? `${quote(cell)} could be thousands or decimals. Write it without the separator.`
      : `${quote(cell)} is not a whole number.`,
  );
}

/** The same, or a number with one or two decimals. Only a cell that is known to hold a score may be read so. */
export function parseExactScoreCell(cell: string): number {
  const number = numberIn(cell);
  return Number.isNaN(number) ? parseScoreCell(cell) : checkScore(number);
}

export function numberIn(cell: string): number {
  const decimal = /^'?([-+]?\d+)[.,](\d\d?)$/.exec(normalizeInput(cell).trim());
  return decimal ? Number(`${decimal[1]}.${decimal[2]}`) : wholeNumberIn(cell);
}

/** NaN if the cell is anything else. */
export function wholeNumberIn(cell: string): number {
  const keys = normalizeInput(cell).trim().replace(/^'/, "");
  const [, sign, digits] = WHOLE.exec(keys) ?? GROUPED.exec(keys) ?? [];
  return digits ? Number(`${sign}${digits.replace(/\D/g, "")}`) : Number.NaN;
}
