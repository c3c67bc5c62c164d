import { range } from "../../domain/numbers.ts";
import { inField, quote, Refusal } from "../../domain/refusal.ts";
import { nameKey } from "../../domain/text.ts";
import { looksLikeDate } from "../../domain/time/parse-date.ts";
import { MAX_CELL_LENGTH, withinCellLimit } from "../limits.ts";
import { isBlank, looksNumeric } from "../score-cell.ts";
import { meansJust, readHeading } from "./headings.ts";
import { peek, type Row } from "./rows.ts";

const HEADER_WITHIN_ROWS = 50;
const CELLS_QUOTED = 5;

export const EXAMPLE_HEADERS =
  "`Date, Ana, Ben`, `Date, Player 1, Score 1, Player 2, Score 2` or `Date, Player, Score`";

export interface Table {
  readonly header: Row;
  /** The rows under the header, without its repeats. */
  readonly rows: readonly Row[];
  /** The numbers of the rows that follow a repeat of the header. */
  readonly afterRepeats: ReadonlySet<number>;
}

export function findTable(all: readonly Row[]): Table {
  const header = findHeader(all);
  refuseDatesAcross(all.slice(0, header ? all.indexOf(header) + 2 : HEADER_WITHIN_ROWS));
  if (!header) {
    throw new Refusal(
      `I can't find a header row with games under it. The sheet starts with ${quoteAll(all[0]?.cells ?? [])}. Start it like ${EXAMPLE_HEADERS}.`,
    );
  }
  inField(`Row ${header.number}`, () => header.cells.forEach(withinCellLimit));

  const keys = header.cells.map(nameKey);
  const isRepeat = ({ cells }: Row): boolean =>
    cells.length === keys.length && keys.every((key, index) => nameKey(String(cells[index])) === key);
  const rows: Row[] = [];
  const afterRepeats = new Set<number>();
  for (const index of range(all.indexOf(header) + 1, all.length - 1)) {
    const row = all[index] as Row;
    if (isRepeat(row)) afterRepeats.add(all[index + 1]?.number ?? 0);
    else rows.push(row);
  }
  if (rows.length === 0) throw new Refusal("This sheet has a header, but no games under it.");
  return { header, rows, afterRepeats };
}

/** A title and remarks may stand above the header, and units or a season's name under it. */
export function findHeader(all: readonly Row[]): Row | undefined {
  const top = all.slice(0, HEADER_WITHIN_ROWS).map((row) => {
    const words = row.cells.filter((cell) => !isBlank(cell) && !looksNumeric(cell) && !looksLikeDate(cell));
    const dates = row.cells.filter(looksLikeDate).length;
    const numbers = row.cells.filter((cell) => looksNumeric(cell) && !looksLikeDate(cell)).length;
    return { row, words: new Set(words).size, dates, numbers };
  });
  const headed = top.flatMap(({ row, words, dates, numbers }, index) => {
    if (words + numbers < 2 || (dates > 0 && numbers > 0)) return [];
    const headings = row.cells.map((cell) => readHeading(cell.length > MAX_CELL_LENGTH ? "" : cell));
    const isDated = (column: number): boolean =>
      top.slice(index + 1).some((below) => looksLikeDate(peek(below.row, { index: column })));
    // "Day" may head a column of weekdays, and "Data" may be a player.
    const namesDate = headings.some(
      (heading, column) =>
        meansJust(heading, "date", "game", "time") &&
        !looksLikeDate(peek(row, { index: column + 1 })) &&
        (nameKey(heading.text) === "date" || isDated(column)),
    );
    const known = headings.filter(({ means, name }) => means.size > 0 && !name).length;
    return [{ row, namesDate, isKnown: known > 1 && dates === 0 }];
  });
  const named = headed.find(({ namesDate }) => namesDate);
  if (named) return named.row;

  // The headings are names, or in another language: the header is the wordiest row above the first game.
  const isWordy = ({ words, dates, numbers }: (typeof top)[number]): boolean =>
    words > 1 && numbers === 0 && words > dates;
  const below = top.slice(top.findIndex(isWordy) + 1);
  const first = below.find(({ dates, numbers }) => dates && numbers) ?? below.find(({ numbers }) => numbers);
  const above = top.slice(0, first ? top.indexOf(first) : 0).filter(isWordy);
  const wordiest = above.reverse().sort((a, b) => b.words - a.words)[0]?.row;
  const known = headed.find(({ isKnown }) => isKnown)?.row;
  return known && (!wordiest || known.cells.length >= wordiest.cells.length) ? known : wordiest;
}

function refuseDatesAcross(top: readonly Row[]): void {
  const across = top.find(({ cells: [corner = "", ...rest] }, index) => {
    const [label = "", ...figures] = top[index + 1]?.cells ?? [];
    const isDates = !looksLikeDate(corner) && rest.filter(looksLikeDate).length * 2 > rest.length;
    return isDates && !looksNumeric(label) && figures.some(looksNumeric) && !figures.some(looksLikeDate);
  });
  if (across) throw gamesRunAcross(across);
}

export function gamesRunAcross({ number }: Row): Refusal {
  return new Refusal(
    `The games in this sheet run across, along row ${number}, and they should run down. Copy the table, paste it transposed, and import that.`,
  );
}

/** Whether a row heads a second table, as where seasons with other players are stacked in one sheet. */
export function isOtherHeader(row: Row, header: Row, date: number | undefined, scores: readonly number[]): boolean {
  const cell = (index = -1, of = row): string => peek(of, { index });
  if (scores.some((index) => looksNumeric(cell(index))) || looksLikeDate(cell(date))) return false;
  if (cell(date) !== "" && nameKey(cell(date)) === nameKey(cell(date, header))) return true;

  // A remark fills one cell, and a row of units repeats one word.
  const words = new Set(row.cells.filter((each, index) => index !== date && !isBlank(each)).map(nameKey));
  return words.size > 1 && scores.filter((index) => /^\p{L}/u.test(cell(index)) && !isBlank(cell(index))).length > 1;
}

/** `“Date”, “Ana” and 2 more` */
export function quoteAll(cells: readonly string[]): string {
  const filled = cells.filter(Boolean);
  const more = filled.length > CELLS_QUOTED ? ` and ${filled.length - CELLS_QUOTED} more` : "";
  return `${filled.slice(0, CELLS_QUOTED).map(quote).join(", ") || "nothing"}${more}`;
}
