// What each column of a sheet holds, and what its heading says.
import { range } from "../../../domain/numbers.ts";
import { nameKey } from "../../../domain/text.ts";
import { looksLikeDate, looksLikeDay } from "../../../domain/time/parse-date.ts";
import { isBlank, looksNumeric } from "../../score-cell.ts";
import type { Table } from "../header.ts";
import { type Heading, meansAny, readHeading } from "../headings.ts";
import { peek } from "../rows.ts";

/** Enough cells to tell what a column holds. */
const SAMPLE = 300;

const FORMULA_ERROR = /^#(N\/A|[\p{Lu}/0]+[!?])$/u;
export const CLOCK = /^\d\d?(:\d\d| ?[ap]\.?m)/i;

export interface Profile {
  readonly index: number;
  readonly heading: Heading;
  /** Its first cells that are not blank. */
  readonly sample: readonly string[];
  /** What at least half of those are. */
  readonly holds: "nothing" | "dates" | "times" | "numbers" | "text";
  /** A column of mostly text may still be a player who seldom came. */
  readonly hasNumber: boolean;
}

export function profileColumns({ header, rows }: Table): readonly Profile[] {
  const keys = new Set(header.cells.map(nameKey));
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), header.cells.length);
  const profiles = range(0, Math.min(width, header.width) - 1).map((index) => {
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
  return withNumberedRounds(profiles);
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
