import readXlsxFile from "read-excel-file/node";
import { orRefusal, quote, Refusal, withField } from "../../domain/refusal.ts";
import { answerTo, MAX_ANSWERS, OpenQuestion } from "../choices.ts";
import type { Incoming, ReadOptions } from "../incoming.ts";
import { findLayout } from "../sheet/columns/layout.ts";
import { readSheet } from "../sheet/read-sheet.ts";
import { type Row, toRow } from "../sheet/rows.ts";
import { damaged } from "./check-extent.ts";
import { repack } from "./repack.ts";

interface Sheet {
  readonly id: string;
  readonly name: string;
  /** Its rows, or why no layout fits them. */
  readonly found: readonly Row[] | Refusal;
}

export async function readWorkbook(bytes: Buffer, options: ReadOptions, incoming: Incoming): Promise<void> {
  const sheets = await sheetsIn(bytes, incoming);
  const fitting = sheets.filter(({ found }) => !(found instanceof Refusal)).slice(0, MAX_ANSWERS);
  const text = "Several sheets of this workbook look like games. Which one should I read? Import it again for another.";
  const answers = fitting.map(({ id, name }) => [id, name] as const);
  const chosen = fitting.length > 1 ? answerTo({ choice: "sheet", text, answers }, options.choices) : fitting[0]?.id;

  const sheet = sheets.find(({ id }) => id === chosen) ?? sheets[0];
  if (!sheet) throw new Refusal("This workbook is empty.");
  if (sheet.found instanceof Refusal) throw withField(`Sheet ${quote(sheet.name)}`, sheet.found);
  if (sheets.length > 1) incoming.findings.sheetName = sheet.name;
  readSheet(sheet.found, options, incoming);
}

/** Those that have anything in them. */
async function sheetsIn(bytes: Buffer, incoming: Incoming): Promise<Sheet[]> {
  const all = await readXlsxFile(repack(bytes)).catch(() => Promise.reject(damaged()));
  return all.flatMap(({ sheet: name, data }, index) => {
    for (const cells of data) incoming.noteNames(cells.filter((cell) => typeof cell === "string"));
    const rows = orRefusal(() => data.flatMap((cells, at) => toRow(cells.map(cellText), at + 1)));
    if (!(rows instanceof Refusal) && rows.length === 0) return [];
    return { id: String(index), name, found: rows instanceof Refusal ? rows : (refusalOf(rows) ?? rows) };
  });
}

/** Why no layout fits the sheet. One that raises a question may fit. */
function refusalOf(rows: readonly Row[]): Refusal | undefined {
  try {
    findLayout(rows, {});
  } catch (error) {
    if (error instanceof Refusal) return error;
    if (!(error instanceof OpenQuestion)) throw error;
  }
  return undefined;
}

/** A cell as the same sheet would have it in a CSV file. */
function cellText(cell: unknown): string {
  // A formula's binary fraction can leave 31.999999999999996, where a spreadsheet shows 15 digits.
  if (typeof cell === "number") return String(Number(cell.toPrecision(15)));
  if (!(cell instanceof Date)) return String(cell ?? "");
  // The UTC fields are the wall clock, and 13:37 may come as 13:36:59.999.
  const [day = "", time = ""] = (new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON() ?? "#VALUE!").split(
    /[T.]/,
  );
  // A time without a date falls on the first day of the workbook's calendar.
  if (/^(1899-12-3[01]|1904-01-01)$/.test(day)) return time;
  return time === "00:00:00" ? day : `${day} ${time}`;
}
