// Which scores belong to each column of names, in a sheet of name and score pairs.
import type { Column } from "./roles.ts";
import { noPartner, type Seating, type Sheet } from "./seating.ts";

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

/** At least two pairs, or none. */
export function findPairs(names: readonly Column[], figures: readonly Column[]): Pair[] {
  const attempts = MATCHERS.map((match) => names.map((name) => ({ name, figures: match(name, names, figures) })));
  return attempts.find((pairs) => pairs.filter((pair) => pair.figures.length > 0).length > 1) ?? [];
}

export function pairsOf({ columns, figures, picker }: Sheet, pairs: readonly Pair[]): Seating {
  const offered = pairs.flatMap((pair) => pair.figures);
  const isNumbered = ({ heading }: Column): boolean => /^(\d+|[a-d])$/.test(heading.owner);
  const isSeat = (column: Column): boolean => isNumbered(column) || column.heading.means.has("opponent");
  const lone = [...pairs.flatMap((pair) => (pair.figures.length > 0 ? [] : pair.name)), ...figures].find(
    (column) => isSeat(column) && column.holds !== "nothing" && !offered.includes(column),
  );
  if (lone && offered.length > 0) throw noPartner(lone);

  const place = ({ name }: Pair): string => (isNumbered(name) ? name.heading.owner.padStart(3) : "");
  const seats = pairs
    .toSorted((a, b) => place(a).localeCompare(place(b)))
    .map(({ name, figures: own }) => ({
      name,
      member: columns.find(({ heading }) => heading.means.has("member") && heading.owner === name.heading.owner),
      ...picker.pick(own),
    }))
    .filter(({ scores }) => scores.length > 0 || offered.length === 0);
  return { layout: "name and score pairs", seats, offered, doubts: picker.doubts };
}
