import { MAX_NOTE_LENGTH } from "../../domain/log/game.ts";
import { Refusal } from "../../domain/refusal.ts";
import { withinCellLimit } from "../limits.ts";
import { isBlank } from "../score-cell.ts";

export const MAX_COLUMNS = 256;
/** Just past the longest cell that is read: an exported note of emoji, with an apostrophe before it. */
const KEPT_LENGTH = 2 * MAX_NOTE_LENGTH + 3;

export interface Row {
  /** As a spreadsheet numbers it. */
  readonly number: number;
  /** Up to the last one that has anything in it. */
  readonly cells: readonly string[];
  /** With the empty cells at its end. */
  readonly width: number;
}

/** One row, or none if it is empty. A long cell is cut, so it costs nothing unless it is read. */
export function toRow(record: readonly string[], number: number): Row[] {
  const filled = record.findLastIndex((cell) => cell.trim() !== "") + 1;
  if (filled > MAX_COLUMNS) {
    throw new Refusal(
      `Row ${number} has more than ${MAX_COLUMNS} columns, the limit for a sheet. Delete those that are not needed.`,
    );
  }
  const cells = record.slice(0, filled).map((cell) => cell.trim().slice(0, KEPT_LENGTH));
  return filled > 0 ? [{ number, cells, width: record.length }] : [];
}

/** For working out what a sheet holds. Empty where there is no such column. */
export function peek({ cells }: Row, column: { readonly index: number } | undefined): string {
  return (column && cells[column.index]) ?? "";
}

/** The same, and empty too for a cell that only says so, like `-`. */
export function filled(row: Row, column: { readonly index: number } | undefined): string {
  const cell = peek(row, column);
  return isBlank(cell) ? "" : cell;
}

/** For a cell that goes into a game. */
export function readCell(row: Row, column: { readonly index: number } | undefined): string {
  return withinCellLimit(filled(row, column));
}

export function refuseSlipped(row: Row, header: Row): void {
  if (row.cells.length <= header.width) return;
  throw new Refusal("It has more cells than the header, so its columns may have slipped. Look for a stray separator.");
}
