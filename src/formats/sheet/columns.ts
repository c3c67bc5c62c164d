// What each column of a sheet holds.
import { range } from "../../domain/numbers.ts";
import { excerpt } from "../../domain/refusal.ts";
import { matchKey, nameKey } from "../../domain/text.ts";
import { looksLikeDate, looksLikeDay } from "../../domain/time/parse-date.ts";
import { isBlank } from "../score-cell.ts";
import { CLOCK, isFigure, markIn, mostly, namesIn, ORDINAL } from "./cells.ts";
import type { Table } from "./header.ts";
import { type Heading, meansAny, readHeading } from "./headings.ts";
import type { Role } from "./roles.ts";
import { peek } from "./rows.ts";

/** Enough cells to tell what a column holds. */
const SAMPLE_SIZE = 200;
const LABEL_LENGTH = 32;

export interface Profile {
  readonly index: number;
  readonly heading: Heading;
  /** Its heading, or `Column 3`. */
  readonly label: string;
  /** Its first cells that are not blank. */
  readonly sample: readonly string[];
  /** What at least half of those are. */
  readonly holds: "dates" | "times" | "numbers" | "marks" | "text";
}

export interface Column extends Profile {
  readonly role: Role;
}

/** Only those that have anything in them. */
export function profileColumns({ header, rows }: Table): Profile[] {
  const keys = new Set(header.cells.map(nameKey));
  const widest = rows.reduce((width, { cells }) => Math.max(width, cells.length), 0);
  return range(0, Math.min(widest, header.width) - 1).flatMap((index) => {
    const sample: string[] = [];
    for (const row of rows) {
      const cell = peek(row, { index });
      if (!isBlank(cell)) sample.push(cell);
      if (sample.length === SAMPLE_SIZE) break;
    }
    if (sample.length === 0) return [];
    const heading = readHeading(peek(header, { index }), keys);
    const label = excerpt(heading.text, LABEL_LENGTH) || `Column ${index + 1}`;
    return { index, heading, label, sample, holds: kindOf(sample) };
  });
}

function kindOf(sample: readonly string[]): Profile["holds"] {
  // Without a year, `14.3` and `3-2` are dates only under a date's heading.
  const isDate = (cell: string): boolean => looksLikeDate(cell) || (/\p{L}|\/|\.$/u.test(cell) && looksLikeDay(cell));
  if (mostly(sample, isDate)) return "dates";
  if (mostly(sample, (cell) => CLOCK.test(cell))) return "times";
  if (mostly(sample, isFigure)) return "numbers";
  // A column of winners may be mostly draws.
  const decisive = sample.filter((cell) => markIn(cell) === "won" || markIn(cell) === "lost");
  return decisive.length * 2 > sample.length || sample.every(markIn) ? "marks" : "text";
}

/** What the cells under a player's name are. */
export function resultRole({ holds, sample, heading }: Profile): Role {
  if (holds === "marks" || (sample.every(markIn) && meansAny(heading, "mark", "winner"))) return "mark";
  return heading.means.has("rank") || sample.some((cell) => ORDINAL.test(cell)) ? "place" : "score";
}

/** Whether its cells name someone who is in a heading, or in another cell of the same row. */
export function repeatsName(profile: Profile, all: readonly Profile[], { rows }: Table): boolean {
  const texts = all.filter(({ index, holds }) => index !== profile.index && holds === "text");
  const headings = all.map(({ heading }) => heading.name ?? heading.text);
  return rows.slice(0, SAMPLE_SIZE).some((row) => {
    const keys = [...headings, ...texts.flatMap((other) => namesIn(peek(row, other)))].map(matchKey);
    return namesIn(peek(row, profile)).some((name) => keys.includes(matchKey(name)));
  });
}
