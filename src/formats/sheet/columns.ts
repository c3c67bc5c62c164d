// Gives each column of a sheet its role, from its heading and its cells together.
import { range } from "../../domain/numbers.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { LOST_CITIES } from "../../domain/scores/title.ts";
import { nameKey, normalizeInput } from "../../domain/text.ts";
import { looksLikeDate, looksLikeDay } from "../../domain/time/parse-date.ts";
import type { Choices } from "../choices.ts";
import { isBlank, looksNumeric } from "../score-cell.ts";
import { countingPattern } from "./doubts.ts";
import type { Table } from "./header.ts";
import { type Heading, meansAny, meansJust, readHeading } from "./headings.ts";
import { isExport, ownRole } from "./own-columns.ts";
import { peek } from "./rows.ts";

/** Enough cells to tell what a column holds. */
const SAMPLE = 300;

const FORMULA_ERROR = /^#(N\/A|[\p{Lu}/0]+[!?])$/u;
export const CLOCK = /^\d\d?(:\d\d| ?[ap]\.?m)/i;

export type Role =
  "date" | "time" | "title" | "game number" | "round" | "name" | "score" | "own scores" | "winner" | "none";

export interface Column {
  readonly index: number;
  readonly heading: Heading;
  /** Its first cells that are not blank. */
  readonly sample: readonly string[];
  /** What at least half of those are. */
  readonly holds: "nothing" | "dates" | "times" | "numbers" | "text";
  /** A column of mostly text may still be a player who seldom came. */
  readonly hasNumber: boolean;
  readonly role: Role;
}

type Profile = Omit<Column, "role">;

export function findColumns(table: Table, choices: Choices): Column[] {
  const profiles = withNumberedRounds(profileColumns(table));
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

function profileColumns({ header, rows }: Table): Profile[] {
  const keys = new Set(header.cells.map(nameKey));
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), header.cells.length);
  return range(0, Math.min(width, header.width) - 1).map((index) => {
    const sample: string[] = [];
    for (const row of rows) {
      const cell = peek(row, { index });
      if (!isBlank(cell) && sample.push(cell) === SAMPLE) break;
    }
    const holds = kindOf(sample);
    const hasNumber = holds === "numbers" || sample.some((cell) => /^[-+−]?\d+$/.test(cell));
    const heading = readHeading(peek(header, { index }), keys);
    const isUnknownText = heading.means.size === 0 && holds === "text";
    return { index, heading: (isUnknownText && headingInCells(heading, sample)) || heading, sample, holds, hasNumber };
  });
}

/** In `Ida 1, Ida 2, Tom 1, Tom 2` the numbers are rounds. Beside `Player 1` they would be seats. */
function withNumberedRounds(profiles: readonly Profile[]): readonly Profile[] {
  const stemOf = ({ heading }: Profile): string =>
    (heading.means.size === 0 && /^(\D+?) ?\d+$/.exec(heading.text)?.[1]) || "";
  const numbered = profiles.filter(({ heading, holds }) => /\d$/.test(heading.text) && holds !== "nothing");
  const stems = numbered.map(stemOf);
  const isGrid =
    new Set(stems).size > 1 && stems.every((stem) => stem && stems.indexOf(stem) < stems.lastIndexOf(stem));
  if (
    !isGrid ||
    numbered.some(({ holds }) => holds !== "numbers") ||
    profiles.some(({ heading }) => heading.means.has("player"))
  )
    return profiles;
  return profiles.map((profile) =>
    numbered.includes(profile)
      ? { ...profile, heading: { ...readHeading(`${stemOf(profile)} R1`), text: profile.heading.text } }
      : profile,
  );
}

/** Cells like `Round 2` or `Game 7` say what their heading does not. */
function headingInCells({ text }: Heading, sample: readonly string[]): Heading | undefined {
  const stem = (cell: string): string => /^(\p{L}{4,20}) ?#?\d+$/u.exec(cell)?.[1] ?? "";
  const word = sample.map(stem).find(Boolean);
  if (!word || !mostly(sample, (cell) => stem(cell) === word)) return undefined;
  const heading = readHeading(word);
  return meansAny(heading, "round", "game") ? { ...heading, text: text || word, isFirstName: false } : undefined;
}

function kindOf(sample: readonly string[]): Profile["holds"] {
  if (sample.length === 0) return "nothing";
  // Without a year, `14.3` and `3-2` are dates only under a date's heading.
  if (mostly(sample, (cell) => looksLikeDate(cell) || (/\p{L}|\/|\.$/u.test(cell) && looksLikeDay(cell))))
    return "dates";
  if (mostly(sample, (cell) => CLOCK.test(cell))) return "times";
  return mostly(sample, (cell) => FORMULA_ERROR.test(cell) || (looksNumeric(cell) && !/\p{L}{4}/u.test(cell)))
    ? "numbers"
    : "text";
}

export function mostly(cells: readonly string[], fits: (cell: string) => boolean): boolean {
  return cells.length > 0 && cells.filter(fits).length * 2 >= cells.length;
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
  if (meansJust(heading, "time", "game", "date") && sample.some((cell) => CLOCK.test(cell))) return "time";
  if (holds === "dates" || holds === "times") return "none";
  if (numbersRounds(heading, sample)) return "round";
  if (heading.isFirstName && holds === "numbers") return roleOfFigures(sample, isLeading);
  if (meansJust(heading, "game", "player", "date") && holds !== "nothing")
    return numbersGames(sample) ? "game number" : "title";
  if (meansJust(heading, "id", "game")) return holds === "nothing" ? "none" : "game number";

  const isOther = meansAny(heading, "id", "figure", "date", "time", "note", "rank", "member");
  if (!isOther && (heading.isOneRound || meansAny(heading, "score", "total"))) return "score";
  if (!isOther && heading.means.has("winner")) return "winner";
  if (holds === "text" && mostly(sample, isShort) && sample.some(isLostCities) && !heading.means.has("note"))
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

function isLostCities(cell: string): boolean {
  return nameKey(cell) === LOST_CITIES.toLowerCase();
}
