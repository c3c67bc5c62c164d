// Finds the row that heads a sheet's table.
import { excerpt, inField, quote, Refusal } from "../../domain/refusal.ts";
import { nameKey } from "../../domain/text.ts";
import { looksLikeDate } from "../../domain/time/parse-date.ts";
import { MAX_CELL_LENGTH, withinCellLimit } from "../limits.ts";
import { MAX_OPTIONS, type Questions } from "../questions.ts";
import { isBlank } from "../score-cell.ts";
import { isFigure, isFigureOrDate, mostly, numbersGame } from "./cells.ts";
import { meansJust, readHeading } from "./headings.ts";
import type { Row } from "./rows.ts";

const HEADER_WITHIN_ROWS = 50;
const CELLS_QUOTED = 5;
const NO_HEADER = "none";

export interface Table {
  /** It has no cells in a sheet without headings. */
  readonly header: Row;
  readonly rows: readonly Row[];
  /** The first cell above the header, which often names the game. */
  readonly caption: string;
  /** The questions whose answers hold for these headings. */
  readonly questions: Questions;
}

export function findTable(all: readonly Row[], questions: Questions): Table {
  const [first] = all;
  if (!first) throw new Refusal("This sheet is empty.");
  const top = all.slice(0, HEADER_WITHIN_ROWS);
  refuseGamesAcross(top);
  const likeliest = likeliestHeader(top);
  const above = top.slice(0, likeliest ? top.indexOf(likeliest) : 0);
  const offered = [...new Set([...top.slice(0, MAX_OPTIONS - 2), likeliest ?? first])];
  const options = offered.map((row) => [row.number, [`Row ${row.number}`, excerpt(row.cells.join(", "))]]);
  const number = questions.about(...first.cells).one<string>({
    name: "header",
    label: "Which row has the headings?",
    reason: `Row ${(likeliest ?? first).number} has ${quoteAll((likeliest ?? first).cells)}.`,
    options: { ...Object.fromEntries(options), [NO_HEADER]: "No row has headings" },
    likeliest: String(likeliest?.number ?? NO_HEADER),
    isPlain: likeliest !== undefined && above.every((row) => figuresIn(row) < 2),
  });

  const header = top.find((row) => String(row.number) === number) ?? { ...first, number: 0, cells: [] };
  inField(`Row ${header.number}`, () => header.cells.forEach(withinCellLimit));
  const rows = all.filter((row) => row.number > header.number);
  if (rows.length === 0) throw new Refusal(`This sheet has no games under its header, ${quoteAll(header.cells)}.`);
  const caption = header.number > first.number ? String(first.cells.find(Boolean)) : "";
  const headings = header.cells.length > 0 ? header.cells : first.cells;
  return { header, rows, caption, questions: questions.about("headings", ...headings.map(nameKey)) };
}

function figuresIn({ cells }: Row): number {
  return cells.filter(isFigureOrDate).length;
}

function wordsIn({ cells }: Row): string[] {
  return [...new Set(cells.filter((cell) => !isBlank(cell) && !isFigureOrDate(cell)))];
}

/** It is the first row with known headings, or else the wordiest above the first game. */
export function likeliestHeader(all: readonly Row[]): Row | undefined {
  const top = all.slice(0, HEADER_WITHIN_ROWS);
  const widest = Math.max(...top.map((row) => wordsIn(row).length + figuresIn(row)));
  const candidates = top.filter((row) => figuresIn(row) < wordsIn(row).length && wordsIn(row).length > 1);
  const known = candidates.find((row) => {
    const headings = wordsIn(row).map((cell) => readHeading(cell.slice(0, MAX_CELL_LENGTH)));
    const hasDate = headings.some((heading) => meansJust(heading, "date", "game", "time") && !heading.isFirstName);
    const count = headings.filter(({ means, name }) => means.size > 0 && !name).length;
    return !row.cells.some(looksLikeDate) && (hasDate || count > 1);
  });
  if (known) return known;
  const firstGame = top.find((row, index) => index > 0 && figuresIn(row) > 0 && row.cells.length * 2 > widest);
  const above = candidates.filter((row) => figuresIn(row) < 2 && !(row.number >= Number(firstGame?.number)));
  return above.reverse().sort((a, b) => wordsIn(b).length - wordsIn(a).length)[0];
}

/** No choice of roles can fit a sheet with a column for each game. */
function refuseGamesAcross(top: readonly Row[]): void {
  const namesGame = (cell: string): boolean => looksLikeDate(cell) || numbersGame(cell);
  const across = top.find(({ cells: [corner = "", ...rest] }, index) => {
    const [label = "", ...figures] = top[index + 1]?.cells ?? [];
    const hasGames = !namesGame(corner) && rest.length > 1 && mostly(rest, namesGame);
    return hasGames && !isFigureOrDate(label) && figures.some(isFigure) && !figures.some(looksLikeDate);
  });
  if (!across) return;
  throw new Refusal(
    `The games in this sheet run across, along row ${across.number}, and they should run down. Copy the table, paste it transposed, and import that.`,
  );
}

/** `“Date”, “Ana” and 2 more` */
export function quoteAll(cells: readonly string[]): string {
  const filled = cells.filter(Boolean);
  const more = filled.length > CELLS_QUOTED ? ` and ${filled.length - CELLS_QUOTED} more` : "";
  return `${filled.slice(0, CELLS_QUOTED).map(quote).join(", ") || "nothing"}${more}`;
}
