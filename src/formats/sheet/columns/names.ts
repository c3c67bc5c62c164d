// Finds the columns whose cells are the players' names.
import { containsName, nameKey } from "../../../domain/text.ts";
import { meansAny } from "../headings.ts";
import { peek, type Row } from "../rows.ts";
import { mostly } from "./profiles.ts";
import type { Column } from "./roles.ts";

/** Each is compared with each, so a form of hundreds of questions is cut short. */
const UNKNOWN_COMPARED = 40;

export function isWinnerOrLoser({ heading }: Column): boolean {
  return meansAny(heading, "winner", "loser");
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
