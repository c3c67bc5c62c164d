// A first answer for the columns that are open. Nothing is imported on the strength of it, so it may be wrong.
import { matchKey } from "../../domain/text.ts";
import type { KnownNames } from "../incoming.ts";
import { mostly, numbersGame, roundIn } from "./cells.ts";
import { type Column, type Profile, repeatsName, resultRole } from "./columns.ts";
import type { Table } from "./header.ts";
import { meansAny, meansJust, meansOnly } from "./headings.ts";
import { NAME_ROLES, RESULT_ROLES, type Role, TEAM_ROLES } from "./roles.ts";
import { peek } from "./rows.ts";

/** The role that a column has if it counts, and whether that is likely. */
export interface Guess extends Column {
  readonly counts: boolean;
}

export function likelyRoles(open: Profile[], settled: Column[], table: Table, known: KnownNames): Guess[] {
  const all = [...open, ...settled];
  const guessed = open.map((profile) => ({ ...profile, role: likelyRole(profile, all, table, known) }));
  const isSettled = (role: Role): boolean => settled.some((column) => column.role === role);
  const hasPlayers = settled.some(({ role, heading }) => RESULT_ROLES.includes(role) && heading.name);
  const names = [...settled, ...(hasPlayers ? [] : guessed)].filter(({ role }) => NAME_ROLES.includes(role));
  const numbers = guessed.filter(({ role }) => RESULT_ROLES.includes(role) && !(names.length > 0 && isSettled(role)));
  const results = withoutParts(names.length > 0 ? resultsBeside(names, numbers) : numbers.filter(isHeadedByName));
  const counts = (column: Column): boolean => {
    const { role, heading, sample } = column;
    if (RESULT_ROLES.includes(role) || NAME_ROLES.includes(role)) return [...results, ...names].includes(column);
    if (role === "number") return heading.means.has("game") || new Set(sample).size < sample.length;
    if (isSettled(role) || role === "time") return false;
    if (role === "title") return heading.means.has("game") || sample.some((cell) => known.titles.has(matchKey(cell)));
    // A form's timestamp comes before the date that was typed into it.
    return column === guessed.findLast((other) => other.role === role);
  };
  return guessed.map((column) => ({ ...column, counts: counts(column) }));
}

function likelyRole(profile: Profile, all: readonly Profile[], table: Table, known: KnownNames): Role {
  const { holds, heading, sample, index } = profile;
  if (heading.means.has("score") && holds !== "text") return resultRole(profile);
  if (holds === "dates") return "date";
  if (holds === "times") return "time";
  if (sample.every(numbersGame) || (meansJust(heading, "id") && !heading.isFirstName)) return "number";
  if (mostly(sample, (cell) => /^r\D*\d+$/i.test(cell))) return "round";
  if (meansJust(heading, "game")) return sample.some((cell) => Number(roundIn(cell)) < 100) ? "number" : "title";
  if (holds !== "text")
    return meansJust(heading, "player", "id") && meansAny(heading, "id") ? "name" : resultRole(profile);

  const hasScore = all.some((other) => other.index === index + 1 && meansJust(other.heading, "score"));
  if (meansAny(heading, "winner", "mark"))
    return hasScore && !repeatsName(profile, all, table) ? "winnerName" : "winner";
  const areKnown = mostly(sample, (cell) => known.players.has(matchKey(cell)));
  return hasScore || areKnown || holdsNames(profile, all, table) ? "name" : "title";
}

function holdsNames({ heading, index }: Profile, all: readonly Profile[], { rows }: Table): boolean {
  const { means, name, stem, owner } = heading;
  if (means.size > 0) return meansOnly(heading, "team", "player") && (means.has("team") || !name);
  // `Home` and `Blue 1` go with the other columns of that word, but `Ida faction` only says more about Ida.
  const others = all.filter((other) => other.index !== index);
  if (stem && others.some((other) => other.heading.stem === stem)) return !/\p{L}{2}/u.test(owner.slice(stem.length));
  // With a row a player, each date stands on several rows.
  const date = all.find(({ holds }) => holds === "dates");
  const days = rows.slice(0, 20).map((row) => peek(row, date));
  return (
    others.every(({ holds }) => holds !== "text") && days.every((day, at) => [days[at - 1], days[at + 1]].includes(day))
  );
}

function isHeadedByName({ heading }: Profile): boolean {
  const isSeat = heading.isFirstName || (heading.means.size === 1 && heading.means.has("player"));
  return isSeat || (heading.name !== undefined && meansOnly(heading, "score", "total", "round", "rank", "mark"));
}

/** Those that are headed like results, or else one for each name. */
function resultsBeside(names: readonly Column[], numbers: readonly Column[]): Column[] {
  const owners = names.map(({ heading }) => heading.stem);
  const isOfSeat = ({ heading }: Column): boolean => !heading.name || owners.includes(heading.owner);
  const said = numbers.filter((each) => isOfSeat(each) && meansAny(each.heading, "score", "total", "mark", "rank"));
  const unknown = numbers.filter(({ heading }) => heading.means.size === 0);
  return said.length > 0 || unknown.length < names.length ? said : unknown.slice(0, names.length);
}

/** A total counts in place of its rounds, and a score in place of its running total. */
function withoutParts(columns: readonly Column[]): Column[] {
  const weightOf = ({ heading }: Column): number => (heading.isOneRound ? 0 : heading.means.has("total") ? 1 : 2);
  const outweighs = (one: Column, other: Column): boolean =>
    one.heading.owner === other.heading.owner && one.role === other.role && weightOf(one) > weightOf(other);
  return columns.filter((column) => !columns.some((other) => outweighs(other, column)));
}

/** Columns of names may be teams if they are headed `Blue 1, Blue 2`, or outnumber the columns of results. */
export function likelyTeams(columns: readonly Column[]): Guess[] {
  const names = columns.filter(({ role }) => role === "name");
  const stems = [...new Set(names.map(({ heading }) => heading.stem))];
  const isHeaded = stems.length > 1 && stems.length < names.length;
  const results = RESULT_ROLES.map((role) => columns.filter((column) => column.role === role).length);
  const count = isHeaded ? stems.length : Math.max(...results);
  if (count < 2 || count > TEAM_ROLES.length || names.length <= count || names.length % count > 0) return [];
  return names.map((column, at) => {
    const team = isHeaded ? stems.indexOf(column.heading.stem) : Math.floor((at * count) / names.length);
    return { ...column, role: TEAM_ROLES[team] as Role, counts: true };
  });
}
