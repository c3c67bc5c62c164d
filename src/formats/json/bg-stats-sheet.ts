// The `scoresheet` of a play in BG Stats. That app only adds cells up, so its rows are points, or points to take off.
import { z } from "zod";
import type { Seat } from "../../domain/log/game.ts";
import { sidesOf } from "../../domain/log/outcome.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import { MAX_ROW_NAME_LENGTH, type Row } from "../../domain/sheets/row.ts";
import type { Sheet } from "../../domain/sheets/score-sheet.ts";
import { checkRowCount, type Setup } from "../../domain/sheets/setup.ts";
import { parseLine } from "../../domain/text.ts";
import { parseBgScore } from "./bg-stats-score.ts";
import { shortText } from "./parse-shape.ts";

/** No sheet that fits the limits is longer. */
const MAX_SHEET_LENGTH = 500_000;
const NOT_COUNTED = ["ignoredForTotal", "radioOverall"];
const ROW_NUMBER = "{row}";

const bgRow = z.object({
  label: shortText.nullish(),
  negative: z.coerce.boolean().optional(),
  type: z.string().nullish(),
  scores: z.record(z.string(), z.union([shortText, z.number()]).nullable()).catch({}),
});
const groups = z.array(z.object({ repetition: z.number().nullish(), rows: z.array(bgRow).nullish() })).nullish();
const bgSheet = z.object({ groups, rounds: groups });
const seatData = z.object({ scoreUuid: z.string() });

interface ReadRow {
  readonly row: Row;
  readonly isRound: boolean;
  /** By seat, with null where there is none. */
  readonly scores: readonly (number | null)[];
}

export interface BgSheet {
  readonly sheet: Sheet;
  /** All its rows, with those that nobody filled in. */
  readonly allRows: readonly Row[];
}

/** Undefined if nothing was filled in. `metaData` is each seat's. */
export function readBgSheet(
  text: string,
  seats: readonly Seat<unknown>[],
  metaData: readonly (string | null | undefined)[],
): BgSheet | undefined {
  const ids = metaData.map((data) => seatData.safeParse(parseJson(data ?? "")).data?.scoreUuid.toLowerCase());
  const all = rowsOf(text, ids);
  const used = all.filter(({ scores }) => scores.some((score) => score !== null));
  if (used.length === 0) return undefined;

  const isRounds = used.every(({ isRound, row }) => isRound && !row.times);
  if (!isRounds) checkRowCount(used.length);
  const sides = sidesOf({ seats }).map((side) => side.map((seat) => seats.indexOf(seat)));
  // A team's cells stand under one of its players.
  const hasCells = (seat: number): boolean => used.some(({ scores }) => scores[seat] !== null);
  const columns = sides.map((side) => Number(side.find(hasCells) ?? side[0]));
  const emptyCell = (seat: number): string => (seats[seat]?.score === null ? "" : "0");
  const cells = used.map(({ scores }) => columns.map((seat) => String(scores[seat] ?? emptyCell(seat))));
  const sheet = new PointsSheet(isRounds ? {} : { rows: used.map(({ row }) => row) }, cells);
  const isSame = sides.every((side, index) => side.every((seat) => seats[seat]?.score === sheet.totals[index]));
  if (!isSame) throw new Refusal("It does not add up to the play's scores.");
  return { sheet: sheet.stored, allRows: all.map(({ row }) => row) };
}

/** The rows of a title's last sheet, without those that no play of it has used, which belong to expansions. */
export function setupFrom(sheets: readonly BgSheet[]): Setup {
  const setups = sheets.map(({ sheet }) => (sheet as { readonly setup: Setup }).setup);
  const last = setups.at(-1) as Setup;
  if (!last.rows) return last;
  const used = new Set(setups.flatMap(({ rows = [] }) => rows.map(({ name }) => name)));
  const rows = (sheets.at(-1) as BgSheet).allRows.filter(({ name }) => used.has(name));
  return orRefusal(() => checkRowCount(rows.length)) ? last : { rows };
}

function rowsOf(text: string, ids: readonly (string | undefined)[]): ReadRow[] {
  const sheet = text.length <= MAX_SHEET_LENGTH ? bgSheet.safeParse(parseJson(text)).data : undefined;
  if (!sheet) throw new Refusal("I can't read it.");
  const all = (sheet.groups ?? sheet.rounds ?? []).map(({ repetition, rows }) => ({
    repetition: repetition ?? 1,
    rows: (rows ?? []).filter(({ type }) => !NOT_COUNTED.includes(String(type))),
  }));
  // A group that is played several times is there once for each time.
  const repeats = all.filter(({ repetition }) => repetition > 1);
  const repeated = new Set(repeats.flatMap(({ rows }) => rows.map(({ label }) => label)));
  return all.flatMap(({ repetition, rows }) =>
    rows.map((row, index) => {
      const label = (row.label ?? "").replace(ROW_NUMBER, String(index + 1)).trim() || `Row ${index + 1}`;
      const isRepeated = repeated.has(row.label);
      const isRound = Boolean(row.label?.includes(ROW_NUMBER)) || (isRepeated && rows.length === 1);
      return { ...readRow(row, fitRowName(label, isRepeated ? ` ${repetition}` : ""), ids), isRound };
    }),
  );
}

function fitRowName(label: string, ending: string): string {
  const start = [...label].slice(0, MAX_ROW_NAME_LENGTH - ending.length).join("");
  return parseLine(start + ending, "row", MAX_ROW_NAME_LENGTH, "A row has no name.");
}

function readRow(
  row: z.infer<typeof bgRow>,
  name: string,
  ids: readonly (string | undefined)[],
): Omit<ReadRow, "isRound"> {
  const cells = new Map(Object.entries(row.scores).map(([id, cell]) => [id.toLowerCase(), cell]));
  const texts = ids.map((id) => String(cells.get(String(id)) ?? "").trim());
  const scores = texts.map((text) => (text ? parseBgScore(text) : null));
  if (!row.negative) return { row: { name }, scores };
  if (scores.every((score) => Number(score) >= 0)) return { row: { name, times: -1 }, scores };
  // A count cannot be below 0, so such a row becomes one of plain points.
  return { row: { name }, scores: scores.map((score) => score && -score) };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
