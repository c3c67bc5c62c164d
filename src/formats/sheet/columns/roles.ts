// Gives each column of a sheet its role, from its heading and its cells together.

import { namesLostCities } from "../../../domain/lost-cities/calculator.ts";
import { quote, Refusal } from "../../../domain/refusal.ts";
import { nameKey, normalizeInput } from "../../../domain/text.ts";
import { looksLikeDate, looksLikeDay } from "../../../domain/time/parse-date.ts";
import type { Choices } from "../../choices.ts";
import type { Table } from "../header.ts";
import { type Heading, meansAny, meansJust, readHeading } from "../headings.ts";
import { isExport, ownRole } from "../own-columns.ts";
import { countingPattern } from "./doubts.ts";
import { CLOCK, mostly, type Profile, profileColumns } from "./profiles.ts";

export type Role =
  "date" | "time" | "title" | "game number" | "round" | "name" | "score" | "own scores" | "winner" | "none";

export interface Column extends Profile {
  readonly role: Role;
}

export function findColumns(table: Table, choices: Choices): Column[] {
  const profiles = profileColumns(table);
  const date = findDateColumn(profiles);
  const figures = profiles.filter(({ holds }) => holds === "numbers");
  const leading = figures.length > 2 ? figures[0] : undefined;
  const isOwn = isExport(table.header);
  return profiles.map((profile): Column => {
    const role =
      (isOwn && ownRole(profile.heading.text)) || (profile === date ? "date" : roleOf(profile, profile === leading));
    // A column that was ticked holds scores, so it no longer numbers anything.
    const isTicked = (role === "round" || role === "game number") && choices.columns?.[profile.index];
    return { ...profile, role: isTicked ? "none" : role };
  });
}

function findDateColumn(profiles: readonly Profile[]): Profile | undefined {
  // A form stamps each answer with the time that it was sent, and may ask for the day of the game too.
  const isStamp = ({ heading }: Profile): boolean => nameKey(heading.text) === "timestamp";
  const headed = profiles
    .filter(({ heading }) => heading.means.has("date"))
    .sort((a, b) => Number(isStamp(a)) - Number(isStamp(b)));
  const date =
    headed.find(({ sample }) => sample.some(looksLikeDate)) ??
    headed.find(({ sample }) => mostly(sample, looksLikeDay)) ??
    profiles.find(({ holds }) => holds === "dates") ??
    headed.find(({ heading, holds }) => holds !== "nothing" && /^(date|datum|fecha)$/.test(nameKey(heading.text)));

  const key = nameKey(date?.heading.text ?? "");
  if (date && key && profiles.filter(({ heading }) => nameKey(heading.text) === key).length > 1) {
    throw new Refusal(
      `Two columns are headed ${quote(date.heading.text)}. Rename one or, for tables side by side, save each in a file of its own.`,
    );
  }
  return date;
}

function roleOf({ heading, sample, holds }: Profile, isLeading: boolean): Role {
  if (meansJust(heading, "time", "date") && sample.some((cell) => CLOCK.test(cell))) return "time";
  if (holds === "dates" || holds === "times") return "none";
  if (numbersRounds(heading, sample)) return "round";
  if (heading.isFirstName && holds === "numbers") return roleOfFigures(sample, isLeading);
  if (meansJust(heading, "game", "player", "date") && holds !== "nothing")
    return numbersGames(sample) ? "game number" : "title";
  if (meansJust(heading, "id", "game")) return holds === "nothing" ? "none" : "game number";

  const isOther = meansAny(heading, "id", "figure", "date", "time", "note", "rank", "member");
  if (!isOther && (heading.isOneRound || meansAny(heading, "score", "total"))) return "score";
  if (!isOther && heading.means.has("winner")) return "winner";
  if (holds === "text" && mostly(sample, isShort) && sample.some(namesLostCities) && !heading.means.has("note"))
    return "title";
  if (!isOther && meansAny(heading, "player", "opponent", "loser")) return "name";
  return holds === "numbers" && heading.means.size === 0 ? roleOfFigures(sample, isLeading) : "none";
}

function roleOfFigures(sample: readonly string[], isLeading: boolean): Role {
  const pattern = countingPattern(sample, isLeading);
  return pattern === "restarts" ? "round" : pattern === "rises" ? "game number" : "own scores";
}

/** `1`, `R2` or `Round 3`, with a first round among them. */
function numbersRounds(heading: Heading, sample: readonly string[]): boolean {
  if (!meansJust(heading, "round", "id") || heading.isOneRound) return false;
  const numbers = sample.flatMap((cell) => roundNumber(cell) ?? []);
  if (heading.isFirstName)
    return numbers.includes(2) && numbers.every((each, at) => each > 0 && each <= (numbers[at - 1] ?? 0) + 1);
  return numbers.length * 2 >= sample.length && numbers.includes(1);
}

export function roundNumber(cell: string): number | undefined {
  const digits = /^[\p{L} #]*(-?\d+)/u.exec(normalizeInput(cell))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** `1`, `B` or `Game 3`. One title among them, and `1830` is a title too. */
function numbersGames(sample: readonly string[]): boolean {
  const words = sample.map((cell) => readHeading(cell.slice(0, 100)));
  return (
    sample.some((cell) => /\d|^[a-z]$/i.test(normalizeInput(cell))) &&
    words.every(({ name }) => !name || !/\p{L}{2}/u.test(name))
  );
}

function isShort(cell: string): boolean {
  return cell.split(" ").length < 6;
}
