import { sum } from "../../domain/numbers.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { FinishedScore } from "../../domain/scores/player-score.ts";
import { normalizeInput } from "../../domain/text.ts";
import { withinCellLimit } from "../limits.ts";
import { wholeNumberIn } from "../score-cell.ts";

/** People score round by round in the app, which keeps what they typed: `52+18-3`, `40+12+`, `30--5`, `9.+9`. */
export function parseBgScore(text: string): FinishedScore {
  const terms = [...normalizeInput(withinCellLimit(text)).matchAll(/([-+ ]*)([^-+ ][^-+]*)/g)].map(
    ([, signs = "", digits = ""]) =>
      (-1) ** (signs.split("-").length - 1) * wholeNumberIn(digits.trim().replace(/\.$/, "")),
  );
  if (terms.length === 0 || terms.some(Number.isNaN)) throw new Refusal(`${quote(text)} is not a whole number.`);
  return new FinishedScore(sum(terms));
}
