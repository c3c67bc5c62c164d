import { quote, Refusal } from "../../../domain/refusal.ts";
import { nameKey } from "../../../domain/text.ts";
import { meansAny, meansJust } from "../headings.ts";
import type { Column } from "./roles.ts";
import { noScores, type Seating, type Sheet, withNumbers } from "./seating.ts";

export function columnAPlayer({ table, columns, picker }: Sheet): Seating {
  const offered = withNumbers(columns);
  const byOwner = new Map<string, Column[]>();
  const namesScores = offered.filter(({ role, heading }) => role === "score" && heading.name).length > 1;
  for (const column of offered) {
    const doubt = doubtAbout(column, offered, namesScores);
    if (doubt) picker.doubts.set(column.index, doubt);
    const owner = doubt ? `column ${column.index}` : column.heading.owner || nameKey(column.heading.text);
    byOwner.set(owner, [...(byOwner.get(owner) ?? []), column]);
  }
  if (offered.every(({ index, heading }) => picker.doubts.has(index) && (heading.means.size > 0 || !heading.text)))
    throw noScores(
      table,
      offered.some(({ role }) => role === "score") ? "the names that go with its scores" : undefined,
    );

  const groups = [...byOwner.values()];
  for (const group of groups) {
    const twice = group.find((column, at) => group.slice(0, at).some((other) => isHeadedAlike(column, other)));
    if (twice) throw new Refusal(`Two columns are headed ${quote(twice.heading.text)}. Rename or delete one.`);
  }
  picker.compare(
    groups.flatMap((group) => group.filter(({ index, role }) => role !== "score" && !picker.doubts.has(index))),
  );
  const seats = groups.map((group) => {
    const [{ heading, role }] = group as [Column];
    return { name: (role === "score" && heading.name) || heading.text, ...picker.pick(group) };
  });
  const counted = seats.filter(({ scores }) => scores.length > 0);
  return { layout: "a column a player", seats: counted, offered, doubts: picker.doubts };
}

function isHeadedAlike(first: Column, second: Column): boolean {
  return nameKey(first.heading.text) === nameKey(second.heading.text);
}

/** What a column's own heading and cells say against its being a player's. */
function doubtAbout(
  { role, heading, holds }: Column,
  all: readonly Column[],
  namesScores: boolean,
): string | undefined {
  if (heading.text === "") return "has no heading";
  if (holds !== "numbers") return "is mostly text";
  if (role === "own scores") {
    const isOwner = all.some((other) => other.role === "score" && other.heading.owner === heading.owner);
    return namesScores && !isOwner ? "is not headed as the other scores are" : undefined;
  }
  const isLoneTotal = heading.means.has("total") && !namesScores && all.some((other) => other.role === "own scores");
  if (isLoneTotal && !all.some((other) => other.heading.owner === heading.owner && !other.heading.means.has("total")))
    return "is headed like a total";
  // `Player 1` or `Score 1` over numbers is a seat whose player has no name.
  const isSeat = (role === "name" || role === "score") && (heading.owner !== "" || all.length === 1);
  const isUnnamedSide = heading.means.has("opponent") && all.some((other) => meansJust(other.heading, "score"));
  if (isSeat && !isUnnamedSide && !meansAny(heading, "winner", "loser")) return undefined;
  if (heading.means.size === 0 || heading.isFirstName) return "counts up";
  return heading.means.has("id") ? "is headed like an id" : "is not headed like a name";
}
