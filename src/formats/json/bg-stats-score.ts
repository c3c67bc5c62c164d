import { addScores } from "../../domain/log/score.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { normalizeInput } from "../../domain/text.ts";
import { withinCellLimit } from "../limits.ts";
import { numberIn } from "../score-cell.ts";

/** People score round by round in the app, which keeps what they typed: `52+18-3`, `40+12+`, `30--5`, `9.+9`. */
export function parseBgScore(text: string): number {
  const terms = [...normalizeInput(withinCellLimit(text)).matchAll(/([-+ ]*)([^-+ ][^-+]*)/g)].map(
    ([, signs = "", digits = ""]) => (-1) ** (signs.split("-").length - 1) * numberIn(digits.trim().replace(/\.$/, "")),
  );
  if (terms.length === 0 || terms.some(Number.isNaN))
    throw new Refusal(`${quote(text)} is not a number with up to two decimals.`);
  return addScores(terms);
}
