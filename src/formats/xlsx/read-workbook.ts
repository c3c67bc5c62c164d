import readXlsxFile from "read-excel-file/node";
import { excerpt, orRefusal, quote, Refusal, withField } from "../../domain/refusal.ts";
import type { Incoming, ReadOptions } from "../incoming.ts";
import { MAX_OPTIONS, Questions } from "../questions.ts";
import { findTable } from "../sheet/header.ts";
import { findLayout, refuseHopeless } from "../sheet/layout.ts";
import { readSheet } from "../sheet/read-sheet.ts";
import { type Row, toRow } from "../sheet/rows.ts";
import { damaged, repack } from "./repack.ts";

interface Sheet {
  readonly name: string;
  /** Its rows, or why they cannot be games. */
  readonly found: readonly Row[] | Refusal;
}

export async function readWorkbook(bytes: Buffer, options: ReadOptions, incoming: Incoming): Promise<void> {
  const sheets = await sheetsIn(bytes, options, incoming);
  const fitting = sheets.filter(({ found }) => !(found instanceof Refusal)).slice(0, MAX_OPTIONS);
  const sheet = fitting.length > 1 ? askSheet(fitting, incoming.questions) : (fitting[0] ?? sheets[0]);
  if (!sheet) throw new Refusal("This workbook is empty.");
  if (sheet.found instanceof Refusal) throw withField(`Sheet ${quote(sheet.name)}`, sheet.found);
  incoming.findings.sheetName = excerpt(sheet.name);
  readSheet(sheet.found, options, incoming);
}

function askSheet(sheets: readonly Sheet[], questions: Questions): Sheet | undefined {
  const picked = questions.one({
    name: "sheet",
    label: "Which sheet has the games?",
    reason: "To read another one too, import the file again.",
    options: Object.fromEntries(sheets.map(({ name }, index) => [index, excerpt(name) || `Sheet ${index + 1}`])),
    likeliest: "0",
  });
  return sheets[Number(picked)];
}

/** Those that have anything in them. */
async function sheetsIn(bytes: Buffer, { known }: ReadOptions, incoming: Incoming): Promise<Sheet[]> {
  const all = await readXlsxFile(repack(bytes)).catch(() => Promise.reject(damaged()));
  return all.flatMap(({ sheet: name, data }) => {
    for (const cells of data) incoming.noteNames(cells.filter((cell) => typeof cell === "string"));
    const found = orRefusal(() => {
      const rows = data.flatMap((cells, at) => toRow(cells.map(cellText), at + 1));
      if (rows.length === 0) return rows;
      // A lone sheet is looked at only once, when it is read.
      if (all.length > 1) refuseHopeless(findLayout(findTable(rows, new Questions({})), known));
      return rows;
    });
    return found instanceof Refusal || found.length > 0 ? { name, found } : [];
  });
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
