// Finds the columns that hold names, and which scores belong to each.
import { containsName, nameKey } from "../../domain/text.ts";
import { type Column, mostly } from "./columns.ts";
import { meansAny } from "./headings.ts";
import { peek, type Row } from "./rows.ts";

/** Each is compared with each, so a form of hundreds of questions is cut short. */
const UNKNOWN_COMPARED = 40;

export interface Pair {
  readonly name: Column;
  readonly figures: readonly Column[];
}

type Matcher = (name: Column, names: readonly Column[], figures: readonly Column[]) => Column[];

function seatNumber({ heading }: Column): string | undefined {
  return /\d+$/.exec(heading.text)?.[0];
}

/** From the surest to the weakest. The later ones need no known word, so they work in any language. */
const MATCHERS: readonly Matcher[] = [
  // `Player 1` and `Score 1`, or `Winner` and `Winner's points`.
  (name, names, figures) =>
    names.some((other) => other !== name && other.heading.owner === name.heading.owner)
      ? []
      : figures.filter(({ role, heading }) => role === "score" && heading.owner === name.heading.owner),
  (name, _, figures) => figures.filter((figure) => isSameSeat(name, figure)),
  // `Player, Score, Player, Score`, in any order.
  (name, names, figures) => {
    const scores = figures.filter(({ role, heading }) => role === "score" && heading.owner === "");
    return scores.length === names.length ? scores.slice(names.indexOf(name)).slice(0, 1) : [];
  },
  (name, _, figures) =>
    figures.filter(({ index, role, heading }) => index === name.index + 1 && (role !== "score" || !heading.owner)),
];

function isSameSeat(name: Column, figure: Column): boolean {
  return !figure.heading.isOneRound && seatNumber(name) !== undefined && seatNumber(name) === seatNumber(figure);
}

export function isWinnerOrLoser({ heading }: Column): boolean {
  return meansAny(heading, "winner", "loser");
}

/** At least two pairs, or none. */
export function findPairs(names: readonly Column[], figures: readonly Column[]): Pair[] {
  const attempts = MATCHERS.map((match) => names.map((name) => ({ name, figures: match(name, names, figures) })));
  return attempts.find((pairs) => pairs.filter((pair) => pair.figures.length > 0).length > 1) ?? [];
}

/** Whether a text column names players who have columns of their own, as `Winner` or `Dealer` does. */
export function namesHeadings({ sample }: Column, figures: readonly Column[]): boolean {
  const names = figures.flatMap(({ heading }) =>
    heading.name && !heading.means.has("total") ? nameKey(heading.name) : [],
  );
  return mostly(sample, (cell) =>
    names.some((name) => name.startsWith(nameKey(cell)) || nameKey(cell).startsWith(name)),
  );
}

/** The columns of names: those headed so, and text under any heading that is laid out as names are. */
export function findNames(columns: readonly Column[], figures: readonly Column[], rows: readonly Row[]): Column[] {
  const ownsScore = ({ heading }: Column): boolean =>
    figures.some((figure) => figure.role === "score" && figure.heading.owner === heading.owner);
  const twins = unknownTwins(columns, figures, rows);

  const names = columns.filter((column) => {
    const { role, holds, heading } = column;
    if (role === "name" && (holds !== "text" || ownsScore(column))) return ownsScore(column);
    if (holds !== "text") return false;
    if (role === "name" || role === "winner") return !namesHeadings(column, figures);
    return role === "none" && heading.name !== undefined && (ownsScore(column) || twins.includes(column));
  });
  // Beside seats of their own, a winner and a loser only repeat names.
  const seats = names.filter((name) => !isWinnerOrLoser(name));
  return names.filter((name) => seats.includes(name) || !seats.some((seat) => isEverSame(name, seat, rows)));
}

/** Text under unknown headings is names if it comes twice: numbered, with the same people, or before like scores. */
function unknownTwins(columns: readonly Column[], figures: readonly Column[], rows: readonly Row[]): Column[] {
  const unknown = columns
    .filter(({ role, holds, heading }) => role === "none" && holds === "text" && heading.name)
    .slice(0, UNKNOWN_COMPARED);
  // `Ida's colour` is about a player who has a column of scores.
  const isAboutPlayer = ({ heading }: Column): boolean =>
    figures.some((figure) => figure.role === "own scores" && containsName(heading.text, figure.heading.text));
  const strangers = unknown.filter((column) => !isAboutPlayer(column) && !namesHeadings(column, figures));
  const stem = ({ heading }: Column): string => nameKey(heading.text).replace(/\d+$/, "");
  // Of `Winner's points` after `Winner`, this leaves `points`.
  const nextHeading = ({ index, sample, heading }: Column): string[] => {
    const next = figures.find((figure) => figure.index === index + 1 && figure.sample.length === sample.length);
    const words = nameKey(next?.heading.text ?? "").split(" ");
    return next ? [words.filter((word) => !word.startsWith(nameKey(heading.text).slice(0, 4))).join(" ")] : [];
  };
  const people = ({ sample }: Column): string[] => sample.filter((cell) => !/^(yes|no|y|n|true|false|x)$/i.test(cell));

  const areTwins = (first: Column, second: Column): boolean =>
    stem(first) === stem(second) ||
    (strangers.includes(first) &&
      strangers.includes(second) &&
      (overlap(nextHeading(first), nextHeading(second)) || overlap(people(first), people(second))) &&
      !isEverSame(first, second, rows));
  return unknown.filter((column) => unknown.some((other) => other !== column && areTwins(column, other)));
}

function overlap(first: readonly string[], second: readonly string[]): boolean {
  const known = new Set(first);
  return second.some((each) => known.has(each));
}

/** Nobody takes two seats in one game, so such columns are not two seats. */
function isEverSame(first: Column, second: Column, rows: readonly Row[]): boolean {
  return rows.slice(0, first.sample.length).some((row) => peek(row, first) && peek(row, first) === peek(row, second));
}
