// What a single cell can say: a number, a place, a mark of winning, or several names or scores.
import { MAX_SEATS } from "../../domain/log/game.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { nameKey, normalizeInput } from "../../domain/text.ts";
import { looksLikeDate } from "../../domain/time/parse-date.ts";

const MARKS = {
  won: /^(1(\.0)?|y|yes|true|x|w|wins?|won|winner|ja|sieg|oui|s[ií]|sim|wahr|vrai|[✓✔✅🏆])$/u,
  lost: /^(0(\.0)?|n|no|false|l|loss|lost|lose|loser|nein|non|nee|não|falsch|faux|[✗✘❌])$/u,
  tied: /^(d|t|tied?|draw|unentschieden|remis|égalité|nul|empate|pareggio|gelijk)$/,
};
export type Mark = keyof typeof MARKS;

export const CLOCK = /^\d\d?(:\d\d| ?[ap]\.?m)/i;
export const ORDINAL = /^\d+(st|nd|rd|th)$/i;
const FORMULA_ERROR = /^#(N\/A|[\p{Lu}/0]+[!?])$/u;
const BETWEEN_NAMES = /[,;&+/\n]| (?:and|und|et|y) /;
const BETWEEN_SIDES = / (?:vs?\.?|versus|gegen) /i;

/** What the names in one cell are to each other. */
export type Several = "rivals" | "team" | "name";

/** Made of numbers, whether or not it can be read as one. */
export function isFigure(cell: string): boolean {
  const keys = normalizeInput(cell);
  return ORDINAL.test(keys) || FORMULA_ERROR.test(keys) || /^['=(]?[-+]? ?\d\P{L}*$/u.test(keys);
}

export function isFigureOrDate(cell: string): boolean {
  return isFigure(cell) || looksLikeDate(cell);
}

export function markIn(cell: string): Mark | undefined {
  const key = nameKey(cell);
  return (Object.keys(MARKS) as Mark[]).find((mark) => MARKS[mark].test(key));
}

export function parseMark(cell: string): Mark {
  const mark = markIn(cell);
  if (!mark) throw new Refusal(`${quote(cell)} is neither a win nor a loss. Write \`W\`, \`L\` or \`draw\`.`);
  return mark;
}

export function parsePlace(cell: string): number {
  const place = Number(/^(\d+)(st|nd|rd|th|\.0?)?$/i.exec(normalizeInput(cell))?.[1]);
  if (place >= 1 && place <= MAX_SEATS) return place;
  throw new Refusal(`${quote(cell)} is not a number from 1 to ${MAX_SEATS}.`);
}

/** The number in `2`, `R2` or `Round 2`. */
export function roundIn(cell: string): number | undefined {
  const digits = /^\D*(\d{1,4})(\.0?)?$/.exec(normalizeInput(cell))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** `Game 7` is no title. */
export function numbersGame(cell: string): boolean {
  return /^(game|match|spiel|partie|partida|partita) ?#?\d+$/i.test(cell);
}

export function namesIn(cell: string): string[] {
  return trimmed(cell.split(BETWEEN_NAMES));
}

export function hasSeveralNames(cell: string): boolean {
  return BETWEEN_NAMES.test(cell) || BETWEEN_SIDES.test(cell);
}

/** The sides that a cell names, each with its names. */
export function sidesIn(cell: string, several: Several): string[][] {
  if (several === "name") return [[cell]];
  if (BETWEEN_SIDES.test(cell)) return cell.split(BETWEEN_SIDES).map(namesIn);
  if (several === "team") return [namesIn(cell)];
  const parts = cell.split(/[,;\n]/);
  const areTeams = parts.length > 1 && parts.every(hasSeveralNames);
  return areTeams ? parts.map(namesIn) : namesIn(cell).map((name) => [name]);
}

/** The parts of `71, 64`, `21-15` or `W/L`. A comma without a space parts them only if nothing else does. */
export function listIn(cell: string): string[] {
  const parts = trimmed(normalizeInput(cell).split(/,\s|[;/:&]|(?<=\d)(?: - |-)|\s/));
  return parts.length > 1 ? parts : trimmed(cell.split(","));
}

function trimmed(parts: readonly string[]): string[] {
  return parts.map((part) => part.trim()).filter(Boolean);
}

export function mostly<T>(items: readonly T[], fits: (item: T, index: number) => boolean): boolean {
  return items.length > 0 && items.filter(fits).length * 2 >= items.length;
}
