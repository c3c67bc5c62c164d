// From the columns' roles to the seats of a row: where each name is, and whose each score is.
import { quote, Refusal } from "../../domain/refusal.ts";
import { nameKey } from "../../domain/text.ts";
import { hasSeveralNames, listIn, type Several } from "./cells.ts";
import type { Column } from "./columns.ts";
import { meansAny } from "./headings.ts";
import type { Layout } from "./layout.ts";
import { TEAM_ROLES } from "./roles.ts";
import { peek } from "./rows.ts";

/** One player's or one team's part of a row. */
export interface Side {
  /** The columns that have its names. Without any, its name is its label. */
  readonly names: readonly Column[];
  readonly label: string;
  /** What the headings of its scores would call it. */
  readonly owner: string;
}

/** A column of scores, places, marks or teams. One that is several sides' has a list in each cell. */
interface Owned {
  readonly column: Column;
  readonly of: readonly Side[];
}

export interface Seating {
  readonly sides: readonly Side[];
  readonly values: readonly Owned[];
  readonly several: Several;
}

/** Refuses if the roles seat nobody. */
export function findSeating(layout: Layout): Seating {
  const { names, byRole, results } = layout;
  if (names.length === 0) return seatHeadings(results);
  const sides = names.flatMap((column): Side[] => {
    const { role, label, heading } = column;
    if (!TEAM_ROLES.includes(role)) return [{ names: [column], label, owner: heading.owner }];
    return byRole[role][0] === column ? [{ names: byRole[role], label, owner: heading.stem }] : [];
  });
  const values = [byRole.score, byRole.place, byRole.mark, byRole.team].flatMap((some) => shareOut(some, sides));
  return { sides, values, several: askSeveral(layout) };
}

/** The columns under one name are that player's rounds. */
function seatHeadings(columns: readonly Column[]): Seating {
  if (columns.length === 0) throw new Refusal("No column is taken for players.");
  const sides = new Map<string, Side>();
  const values = columns.map((column) => {
    const { name, isFirstName, text } = column.heading;
    const isNameless = !name && !isFirstName && meansAny(column.heading, "score", "total", "round", "rank", "mark");
    if (isNameless || text === "") throw new Refusal(`No column has the names that go with ${quote(column.label)}.`);
    const owner = name ? column.heading.owner : text;
    const isTwice = columns.some(
      (other) => other !== column && other.role === column.role && nameKey(other.label) === nameKey(text),
    );
    if (isTwice) throw new Refusal(`Two columns have the scores of ${quote(text)}. Leave one out.`);
    const side = sides.get(owner) ?? { names: [], label: name ?? text, owner };
    sides.set(owner, side);
    return { column, of: [side] };
  });
  return { sides: [...sides.values()], values, several: "name" };
}

/** Columns of one role go to the sides that their headings name, or else in order. */
function shareOut(columns: readonly Column[], sides: readonly Side[]): Owned[] {
  const byHeading = columns.map((column) => {
    const { owner } = column.heading;
    return { column, of: sides.filter((side) => side.owner === owner || side.owner.startsWith(`${owner} `)) };
  });
  const areDistinct = new Set(sides.map(({ owner }) => owner)).size === sides.length;
  const stray = byHeading.find(({ of }) => of.length === 0 || !areDistinct)?.column;
  if (!stray) return byHeading;
  if (columns.length === 1) return [{ column: stray, of: stray.role === "mark" ? sides.slice(0, 1) : sides }];
  const each = columns.length / sides.length;
  // The winner's score is not the first player's.
  if (!Number.isInteger(each) || meansAny(stray.heading, "winner", "loser"))
    throw new Refusal(`I can't tell which names ${quote(stray.label)} goes with.`);
  return columns.map((column, at) => ({ column, of: [sides[Math.floor(at / each)] as Side] }));
}

function askSeveral({ names, byRole, rows, questions }: Layout): Several {
  const cells = names.flatMap((column) => rows.map((row) => peek(row, column)).filter(hasSeveralNames));
  if (cells.length === 0) return "name";
  const hasLists = byRole.score.every(({ sample }) => sample.some((cell) => listIn(cell).length > 1));
  const areRivals = hasLists && names.every(({ role, heading }) => role !== "name" || heading.means.has("players"));
  return questions.one({
    name: "several",
    label: "What are the names in one cell?",
    reason: `One cell has ${quote(String(cells[0]))}.`,
    options: { rivals: "Separate players", team: "A team", name: "One name" },
    likeliest: areRivals ? "rivals" : "team",
    isPlain: areRivals && names.length === 1 && !cells.some((cell) => /[&+/]/.test(cell)),
  });
}
