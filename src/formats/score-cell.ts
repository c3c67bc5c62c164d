import { checkScore } from "../domain/log/score.ts";
import { quote, Refusal } from "../domain/refusal.ts";
import { normalizeInput } from "../domain/text.ts";

const PLAIN = /^([-+]?) ?(\d+)(?:[.,](\d\d?|\d\d0{2,}))?$/;
/** Grouping that cannot be taken for a decimal mark: `1 234`, `1'234`, `1,234,567`, `1.234,50`. */
const GROUPED =
  /^([-+]?)(\d{1,3}(?:(?:[ '’]\d{3})+|(?:,\d{3}){2,}|(?:\.\d{3}){2,}|(?:,\d{3})+(?=\.)|(?:\.\d{3})+(?=,)))(?:[.,](\d\d?))?$/;
const TWO_WAYS = /^([-+]?\d{1,3})[.,](\d{3})$/;

function keysOf(cell: string): string {
  return normalizeInput(cell).trim().replace(/^'/, "");
}

/** Empty, or one of the marks that people put for "did not play". */
export function isBlank(cell: string): boolean {
  return cell === "" || /^(-*|n\/?a|null|none|nan)$/i.test(normalizeInput(cell).trim());
}

/** Reads a number as spreadsheets write it: `32`, `32,5`, `−12`, `1 240`. NaN if the cell is anything else. */
export function numberIn(cell: string): number {
  if (/^-?\d+$/.test(cell)) return Number(cell); // Nearly every score is that plain.
  const keys = keysOf(cell);
  const [, sign, digits, decimals = "0"] = PLAIN.exec(keys) ?? GROUPED.exec(keys) ?? [];
  return digits ? Number(`${sign}${digits.replace(/\D/g, "")}.${decimals}`) : Number.NaN;
}

/** The two things that `41,200` can mean. Undefined for any other cell. */
export function twoReadings(cell: string): { thousands: number; decimals: number } | undefined {
  const [, whole, rest] = TWO_WAYS.exec(keysOf(cell)) ?? [];
  return rest ? { thousands: Number(`${whole}${rest}`), decimals: Number(`${whole}.${rest}`) } : undefined;
}

export function parseScoreCell(cell: string): number {
  const number = numberIn(cell);
  if (!Number.isNaN(number)) return checkScore(number);
  throw new Refusal(
    twoReadings(cell)
      ? `${quote(cell)} could be thousands or decimals. Write it without the separator.`
      : `${quote(cell)} is not a number with up to two decimals.`,
  );
}
