// Gives each column its role: the one that a person gave it, or a plain one, or else a guess that is then a question.
import { excerpt, Refusal } from "../../domain/refusal.ts";
import type { ColumnUse, KnownNames } from "../incoming.ts";
import { type Column, type Profile, profileColumns } from "./columns.ts";
import { quoteAll, type Table } from "./header.ts";
import { type Guess, likelyRoles, likelyTeams } from "./likely-roles.ts";
import { plainRoles } from "./plain-roles.ts";
import { isRole, NAME_ROLES, RESULT_ROLES, ROLES, type Role } from "./roles.ts";

const CELLS_SHOWN = 3;
const CELLS_LENGTH = 24;

export interface Layout extends Table {
  readonly columns: readonly Column[];
  readonly byRole: Readonly<Record<Role, readonly Column[]>>;
  /** The columns whose cells take a seat. */
  readonly names: readonly Column[];
  readonly results: readonly Column[];
  readonly uses: readonly ColumnUse[];
}

export function findLayout(table: Table, known: KnownNames): Layout {
  const { questions } = table;
  const keyOf = ({ index }: Profile): string => questions.keyOf(`column ${index}`);
  const profiles = profileColumns(table);
  const given = profiles.flatMap((profile) => {
    const role = questions.answer(`column ${profile.index}`);
    return isRole(role) ? { ...profile, role } : [];
  });
  // A second `Date` starts another table, beside the first.
  const dates = profiles.filter(({ holds }) => holds === "dates");
  const end = dates.slice(1).find(({ label }) => label === dates[0]?.label)?.index ?? Number.POSITIVE_INFINITY;
  const inTable = profiles.filter(({ index }) => index < end);
  const settled = merged(given, plainRoles(inTable, table, known.players));
  const likely = likelyRoles(without(profiles, settled), settled, table, known);
  const guesses = likely.map((guess) => ({ ...guess, counts: guess.counts && guess.index < end }));
  const teams = likelyTeams(merged(guesses.map(asCounted), settled));
  const open = merged(without(teams, given), guesses);
  const columns = merged(open.map(asCounted), settled);

  const names = columns.filter(({ role }) => NAME_ROLES.includes(role));
  const results = columns.filter(({ role }) => RESULT_ROLES.includes(role));
  const isPlayer = ({ role }: Column): boolean => names.length === 0 && RESULT_ROLES.includes(role);
  const roleOf = (column: Column): string => (isPlayer(column) ? "player" : ROLES[column.role][0]);
  const arePlayers = open.every(isPlayer);
  const options = open.map((guess) => ({
    label: arePlayers ? guess.label : `${guess.label}: ${roleOf(guess)}`,
    description: cellsOf(guess),
    key: keyOf(guess),
    value: guess.role,
    isPicked: guess.counts,
  }));
  const label = arePlayers ? "Which columns are players?" : "Which columns count?";
  questions.ticks({ name: "columns", label, reason: "The headings do not tell me for sure.", options });

  const uses = columns.map((column) => ({
    key: keyOf(column),
    label: column.label,
    cells: cellsOf(column),
    takenFor: roleOf(column),
    role: column.role,
    isOpen: open.some(({ index }) => index === column.index),
  }));
  const byRole = Object.keys(ROLES).map((role) => [role, columns.filter((column) => column.role === role)]);
  return { ...table, columns, byRole: Object.fromEntries(byRole), names, results, uses };
}

/** Refuses a sheet that no choice of roles could fit. */
export function refuseHopeless({ header, rows, columns, names, byRole }: Layout): void {
  const couldBeResults = ({ role, heading, holds }: Column): boolean => {
    const isSaid = heading.means.size > 0 && !heading.name && !heading.isFirstName;
    return role === "none" ? !isSaid && holds !== "dates" : [...RESULT_ROLES, "winner", "winnerName"].includes(role);
  };
  const listsPlays = names.length > 0 && byRole.date.length + byRole.title.length > 0;
  if (columns.length > 1 && (listsPlays || columns.some(couldBeResults))) return;
  const seen = quoteAll((header.number > 0 ? header : (rows[0] ?? header)).cells);
  throw new Refusal(`I see no players and results under ${seen}. Head the sheet like \`Date, Game, Ana, Ben\`.`);
}

function cellsOf({ sample }: Profile): string {
  const cells = [...new Set(sample)].slice(0, CELLS_SHOWN);
  const fitting = cells.filter((_, at) => at === 0 || cells.slice(0, at + 1).join(" · ").length <= CELLS_LENGTH);
  return excerpt(fitting.join(" · "), CELLS_LENGTH);
}

function asCounted(guess: Guess): Column {
  return guess.counts ? guess : { ...guess, role: "none" };
}

function without<T extends Profile>(columns: readonly T[], others: readonly Profile[]): T[] {
  return columns.filter(({ index }) => !others.some((other) => other.index === index));
}

/** In the sheet's order. Where both have a column, the first counts. */
function merged<T extends Profile>(first: readonly T[], second: readonly T[]): T[] {
  return [...first, ...without(second, first)].sort((a, b) => a.index - b.index);
}
