import { range } from "../../domain/numbers.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { nameKey } from "../../domain/text.ts";
import { looksLikeDate } from "../../domain/time/parse-date.ts";
import type { Choices, Column } from "../incoming.ts";
import { isBlank, looksNumeric } from "../score-cell.ts";
import type { Table } from "./table.ts";

/** Where one seat's cells are: its name is in a column of its own, or else is the score column's heading. */
export interface SeatColumns {
  readonly score: number;
  readonly name?: number;
  readonly member?: number;
}

export interface Layout {
  readonly seats: readonly SeatColumns[];
  /** Empty unless the sheet has a column a player. */
  readonly columns: readonly Column[];
}

const SEAT_HEADINGS = {
  name: /^(?:player|name|spieler|p)(\d\d?|[a-d])?(?:name)?$/,
  score: /^(?:(?:score|points|pts|punkte)(?:player|p)?(\d\d?|[a-d])?|(?:player|p)(\d\d?|[a-d])(?:score|points|pts))$/,
  member: /^member(\d\d?)$/,
};

/** Headings that may have numbers under them and are surely nobody's name. The person can still tick them. */
const NOT_A_PLAYER =
  /^(#|n[or]\.?|id|row|index|unnamed.*|(game|match|play|round)s? ?(#|no\.?|number|id)?|winners?|won|result|notes?|comments?|total|sum|diff(erence)?|margin|time|year|month|week|day)$/;

export function findLayout(table: Table, choices: Choices): Layout {
  const { header, dateColumn } = table;
  const dateHeading = String(header[dateColumn]);
  if (dateHeading && header.filter((heading) => nameKey(heading) === nameKey(dateHeading)).length > 1) {
    throw new Refusal(
      `Two columns are headed ${quote(dateHeading)}. Rename one or, for tables side by side, save each in a file of its own.`,
    );
  }
  const seats = pairedColumns(header);
  if (seats) return { seats, columns: [] };

  const columns = playerColumns(table, choices);
  if (!columns.some(({ couldBePlayer }) => couldBePlayer)) {
    throw new Refusal("No column of this sheet has scores in it. Start it like `Date, Ana, Ben`, with a row a game.");
  }
  const players = columns.filter(({ isPlayer }) => isPlayer);
  const twice = players.find(
    ({ name }, at) => players.findIndex((other) => nameKey(other.name) === nameKey(name)) < at,
  );
  if (twice) throw new Refusal(`Two columns are headed ${quote(twice.name)}. Rename or delete one.`);
  return { seats: players.map(({ index }) => ({ score: index })), columns };
}

/** Whether a row is a header again, as where seasons are stacked in one sheet, and whether it is the same one. */
export function laterHeader(
  cells: readonly string[],
  { header, dateColumn }: Table,
  seats: readonly SeatColumns[],
): "same" | "different" | undefined {
  const date = cells[dateColumn] ?? "";
  if (seats.some(({ score }) => looksNumeric(cells[score] ?? "")) || looksLikeDate(date)) return undefined;
  const [keys, headings] = [cells.map(nameKey), header.map(nameKey)];
  const columns = range(0, Math.max(keys.length, headings.length) - 1);
  if (columns.every((index) => (keys[index] ?? "") === (headings[index] ?? ""))) return "same";
  if (date !== "" && keys[dateColumn] === headings[dateColumn]) return "different";

  // A remark fills one cell, and a row of units repeats one word.
  const words = new Set(keys.filter((key, index) => index !== dateColumn && !isBlank(key)));
  const headed = seats.filter(({ score }) => /^\p{L}/u.test(keys[score] ?? "") && words.has(String(keys[score])));
  return headed.length > 1 && words.size > 1 ? "different" : undefined;
}

/** `Player 1, Score 1, Player 2, Score 2`, in any order, or without the numbers. */
function pairedColumns(header: readonly string[]): SeatColumns[] | undefined {
  const find = (pattern: RegExp): Map<string, number> => {
    const found = new Map<string, number>();
    for (const [index, heading] of header.entries()) {
      const match = pattern.exec(nameKey(heading).replace(/[\s_#.:-]/g, ""));
      if (!match) continue;
      const seat = match[1] ?? match[2] ?? String(found.size + 1);
      if (found.has(seat)) throw new Refusal(`Two columns are headed ${quote(heading)}. Rename or delete one.`);
      found.set(seat, index);
    }
    return found;
  };
  const [names, scores, members] = [find(SEAT_HEADINGS.name), find(SEAT_HEADINGS.score), find(SEAT_HEADINGS.member)];
  if (names.size === 0 || scores.size === 0) return undefined;

  const lone = [...names].find(([seat]) => !scores.has(seat)) ?? [...scores].find(([seat]) => !names.has(seat));
  if (lone)
    throw new Refusal(
      `The column ${quote(String(header[lone[1]]))} has no partner. Head them \`Player 1\`, \`Score 1\`, \`Player 2\`, \`Score 2\`.`,
    );
  if (names.size === 1)
    throw new Refusal(
      "This sheet seems to have a row a player. I need a row a game: `Date, Player 1, Score 1, Player 2, Score 2`.",
    );
  return [...scores]
    .sort(([a], [b]) => a.length - b.length || a.localeCompare(b))
    .map(([seat, score]) => ({ score, name: names.get(seat), member: members.get(seat) }));
}

function playerColumns({ header, rows, dateColumn }: Table, choices: Choices): Column[] {
  return header.flatMap((name, index) => {
    if (index === dateColumn) return [];
    const cells = rows.map((row) => row.cells[index] ?? "").filter((cell) => !isBlank(cell));
    if (cells.length === 0) return [];
    // One number is enough. A row with text there is reported, whereas a missing player could go unnoticed.
    const couldBePlayer =
      name !== "" &&
      cells.some((cell) => looksNumeric(cell) && !/:\d\d/.test(cell) && !(cell.length > 5 && looksLikeDate(cell)));
    const isPlayer = couldBePlayer && (choices.columns?.[index] ?? !NOT_A_PLAYER.test(nameKey(name)));
    return { index, name: name || `column ${index + 1} (no heading)`, isPlayer, couldBePlayer };
  });
}
