import { pipeline } from "node:stream/promises";
import { CsvError, Parser } from "csv-parse";
import { parse } from "csv-parse/sync";
import { Refusal } from "../../domain/refusal.ts";
import { nameKey } from "../../domain/text.ts";
import { looksLikeDate } from "../../domain/time/parse-date.ts";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import { MAX_GAMES, tooManyGames } from "../incoming.ts";
import { looksNumeric } from "../score-cell.ts";
import { textChunks } from "../text.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const LENIENT = { relax_column_count: true, relax_quotes: true, record_delimiter: ["\r\n", "\n", "\r"] };
const HEADER_WITHIN_ROWS = 50;
const HEADER_WITHIN_CHARACTERS = 64 * 1024;
const DATE_HEADER =
  /^((play|game)? ?(date|day)( ?(played|time|[/&] time))?|played( on| at)?|when|timestamp|datum|fecha|data)( ?\(.*\))?:?$/;

// A small gzip file can unpack to one endless row, or to endless empty ones.
const MAX_ROW_LENGTH = 256 * 1024;
const MAX_ROWS = 1_100_000;
const MAX_CELLS = 10_000_000;

export interface Row {
  /** As a spreadsheet numbers it. */
  readonly number: number;
  readonly cells: readonly string[];
}

export interface Table {
  /** Empty headings at its end are kept: they show how wide a row may be. */
  readonly header: readonly string[];
  readonly dateColumn: number;
  /** The rows under the header that have anything in them. */
  readonly rows: readonly Row[];
}

interface Header {
  readonly index: number;
  readonly cells: readonly string[];
  readonly dateColumn: number;
}

/** Finds the delimiter, the header and the date column of a spreadsheet that was saved as text. */
export async function readTable(text: string): Promise<Table> {
  // csv-parse's `delimiter_auto` throws on accents and on quoted cells, so each delimiter is tried for a header.
  const start = text.slice(0, HEADER_WITHIN_CHARACTERS);
  const declared = /^"?sep=(.)/i.exec(start)?.[1];
  const [best] = (declared ? [declared] : DELIMITERS)
    .flatMap((delimiter) => {
      const top: string[][] = parse(start, {
        ...LENIENT,
        delimiter,
        to: HEADER_WITHIN_ROWS,
        skip_records_with_error: true,
      });
      const header = findHeader(top.map((cells) => cells.map(trimCell)));
      return header ? { delimiter, header } : [];
    })
    .sort((a, b) => b.header.cells.length - a.header.cells.length);
  if (!best) {
    throw new Refusal(
      "I can't find a header row with a date column. Start the sheet like `Date, Ana, Ben` or `Date, Player 1, Score 1, Player 2, Score 2`.",
    );
  }
  const { delimiter, header } = best;
  // Spreadsheets hide the `sep=` line, so it has no row number.
  const rows = await readRows(text, delimiter, header.index + 1, declared ? 1 : 0);
  return { header: header.cells, dateColumn: header.dateColumn, rows };
}

/** A space before a quoted cell, as in `a, "b"`, leaves the quotes on it. */
function trimCell(cell: string): string {
  return (/^\s+"(.*)"\s*$/s.exec(cell)?.[1] ?? cell).trim();
}

function findHeader(top: readonly string[][]): Header | undefined {
  const couldBeHeader = (cells: readonly string[]): boolean =>
    cells.filter(Boolean).length >= 2 && !cells.some(looksLikeDate);
  const firstGame = top.findIndex(
    (cells) => cells.some(looksLikeDate) && cells.some((cell) => looksNumeric(cell) && !looksLikeDate(cell)),
  );

  for (const [index, cells] of top.entries()) {
    const dateColumn = cells.findIndex((cell) => DATE_HEADER.test(nameKey(cell.replaceAll("_", " "))));
    const dated = top.slice(index + 1).some((below) => looksLikeDate(below[dateColumn] ?? ""));
    // "Day" may head a column of weekdays, and "Data" may be a player.
    const named = dated ? dateColumn : cells.findIndex((cell) => nameKey(cell) === "date");
    if (named >= 0 && couldBeHeader(cells)) return { index, cells, dateColumn: named };
  }
  // The date column has a name in another language, or none: the header is the row above the first game.
  const index = top.slice(0, Math.max(firstGame, 0)).findLastIndex((cells) => cells.some(Boolean));
  const cells = top[index];
  if (!cells || !couldBeHeader(cells) || cells.some((cell) => /^-?\d+$/.test(cell))) return undefined;
  return { index, cells, dateColumn: Number(top[firstGame]?.findIndex(looksLikeDate)) };
}

async function readRows(text: string, delimiter: string, skip: number, hidden: number): Promise<Row[]> {
  const rows: Row[] = [];
  let [records, cellCount, sinceLastRow] = [0, 0, 0];

  async function* feed(): AsyncGenerator<string> {
    for (const chunk of textChunks(text)) {
      sinceLastRow += chunk.length;
      if (sinceLastRow > MAX_ROW_LENGTH)
        throw new Refusal(`Row ${records + 1 - hidden} never ends. Look for a quotation mark that is not closed.`);
      yield chunk;
      await yieldToEventLoop();
    }
  }
  async function collect(source: AsyncIterable<string[]>): Promise<void> {
    for await (const record of source) {
      sinceLastRow = 0;
      if (++records <= skip) continue;
      const cells = record.map(trimCell);
      cells.length = cells.findLastIndex(Boolean) + 1;
      if (cells.length > 0) rows.push({ number: records - hidden, cells });
      cellCount += record.length;
      if (rows.length > MAX_GAMES) throw tooManyGames();
      if (records > MAX_ROWS || cellCount > MAX_CELLS)
        throw new Refusal("This sheet has millions of cells. Delete its empty rows and columns.");
    }
  }

  try {
    await pipeline(feed, new Parser({ ...LENIENT, delimiter }), collect);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Refusal(`Row ${Number(error.records) + 1 - hidden} opens a quotation mark that is never closed.`);
  }
  return rows;
}
