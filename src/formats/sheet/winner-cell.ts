import type { ChosenWinner } from "../../domain/log/outcome.ts";
import { nameKey } from "../../domain/text.ts";

const WON = /^(1(st|\.0?)?|y|yes|true|x|w|win|won|winner|ja|sieg|oui|s[ií]|sim|wahr|vrai|[✓✔✅🏆])$/u;
const LOST = /^(0|n|no|false|l|loss|lost|lose|loser|nein|non|nee|não|falsch|faux)$/;
const TIE = /^(tied?|draw|both|unentschieden|remis|égalité|nul|empate|pareggio|gelijk)$/;

/** `yes` or `lost`, as a row a player has them. */
export function isResultMark(cell: string): boolean {
  return WON.test(nameKey(cell)) || LOST.test(nameKey(cell));
}

export function isTie(cell: string): boolean {
  return TIE.test(nameKey(cell));
}

/** The winners from a mark a seat. Without scores, marks that all agree are a co-operative result. */
export function markedWinners(marks: readonly string[], hasScores: boolean): ChosenWinner | undefined {
  const keys = marks.map(nameKey);
  const seats = keys.flatMap((key, index) => (WON.test(key) ? index + 1 : []));
  if (!hasScores && seats.length === keys.length) return "everyone";
  if (!hasScores && keys.every((key) => LOST.test(key))) return "nobody";
  return seats.length > 0 ? seats : undefined;
}

/** The seats that `Ida`, `I` or `Ida & Tom` means, given each seat's name key. Undefined if any part is unclear. */
export function seatsNamedIn(cell: string, keys: readonly string[]): number[] | undefined {
  const find = (part: string): number => {
    const starting = keys.filter((key) => part !== "" && key.startsWith(part));
    return keys.indexOf(keys.includes(part) || starting.length !== 1 ? part : String(starting[0])) + 1;
  };
  const key = nameKey(cell);
  const seats = keys.includes(key)
    ? [find(key)]
    : key.split(/[,;&+/]| (?:and|und|et|y|e|en) /).map((part) => find(part.trim()));
  return key === "" || seats.includes(0) ? undefined : [...new Set(seats)].sort((a, b) => a - b);
}
