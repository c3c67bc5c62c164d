import { CsvError, parse } from "csv-parse/sync";
import { Refusal } from "../../domain/refusal.ts";
import { formatCount } from "../../domain/text.ts";
import { likeliestHeader } from "../sheet/header.ts";
import { MAX_COLUMNS, type Row, toRow } from "../sheet/rows.ts";

/** Where two fit equally well, the earlier wins: prose and decimals have commas too. */
const DELIMITERS = ["\t", ";", "|", ","];
const LENIENT = {
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
  record_delimiter: ["\r\n", "\n", "\r"],
};
/** As many rows as Excel has. */
const MAX_LINES = 2 ** 20;
const ENDLESS_LINE = /^.{1048576}/m;
const TOP = { rows: 100, characters: 64 * 1024 };

/** The rows that have anything in them, of a spreadsheet that was saved as text. */
export function readCsv(text: string): Row[] {
  // Spreadsheets hide the `sep=` line, so it has no row number.
  const [line = "", declared] = /^"?sep=(.)[^\r\n]*(?:\r\n?|\n)?/i.exec(text) ?? [];
  // A small gzip file can unpack to one endless row, or to endless empty ones.
  if (text.split(/\r\n?|\n/, MAX_LINES + 2).length > MAX_LINES + 1)
    throw new Refusal(`This sheet has more than ${formatCount(MAX_LINES)} lines, the limit. Delete its empty rows.`);
  if (ENDLESS_LINE.test(text)) throw new Refusal("A line of this file is over 1 MiB long, so it is no sheet.");
  const rows: Row[] = [];
  // csv-parse makes an error for each row of another length, and a stack trace would triple that row's time.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    parse(text.slice(line.length), {
      ...LENIENT,
      delimiter: declared ?? findDelimiter(text.slice(0, TOP.characters)),
      on_record: (record: string[], { records, empty_lines }) =>
        void rows.push(...toRow(record.map(unquote), records + empty_lines)),
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = Number(error.records) + Number(error.empty_lines) + 1;
    throw new Refusal(`Row ${row} opens a quotation mark that is never closed.`);
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
  return rows;
}

/** csv-parse's `delimiter_auto` throws on accents and on quoted cells, so each delimiter is tried for a header. */
function findDelimiter(start: string): string {
  const present = DELIMITERS.filter((delimiter) => delimiter === "," || start.includes(delimiter));
  const tried = present.map((delimiter) => {
    const top: string[][] = parse(start, { ...LENIENT, delimiter, to: TOP.rows, skip_records_with_error: true });
    // A row that is too wide is refused later, and only if this is the delimiter.
    const rows = top.flatMap((record, index) => toRow(record.slice(0, MAX_COLUMNS).map(unquote), index + 1));
    const widest = Math.max(0, ...rows.map(({ cells }) => cells.length));
    const header = likeliestHeader(rows);
    // The header that is as wide as the most rows fits best. Without a header, the most cells do.
    return { delimiter, fit: rows.filter(({ width }) => width === header?.width).length + 1 - 1 / (widest + 1) };
  });
  return String(tried.sort((a, b) => b.fit - a.fit)[0]?.delimiter);
}

/** A space before a quoted cell, as in `a, "b"`, leaves the quotes on it. */
function unquote(cell: string): string {
  return /^\s+"(.*)"$/s.exec(cell.trimEnd())?.[1] ?? cell;
}
