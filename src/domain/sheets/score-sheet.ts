// What every kind of score sheet has: rows, with a cell for each side. Rows and sides count from 0.
import { addScores } from "../log/score.ts";
import type { Row } from "./row.ts";
import type { Setup } from "./setup.ts";

/** Each row's cells as they would be typed, or empty. There is always a row. */
export type Cells = readonly (readonly string[])[];

/** A sheet as it is kept with its game. One with colours is a match of Lost Cities. */
export type Sheet = ({ readonly setup: Setup } | { readonly colours: number }) & { readonly cells: Cells };

export interface Cell {
  readonly row: number;
  readonly side: number;
}

export abstract class ScoreSheet {
  /** Null for a side that has no cell filled in, which is not the same as 0. */
  readonly totals: readonly (number | null)[];

  protected constructor(
    readonly stored: Sheet,
    /** They include the round that comes next. */
    readonly rows: readonly Row[],
    /** By row and side. An empty cell has null. */
    readonly points: readonly (readonly (number | null)[])[],
  ) {
    this.totals = this.sides.map((side) => {
      const scored = points.map((row) => row[side]).filter((each) => typeof each === "number");
      return scored.length > 0 ? addScores(scored) : null;
    });
  }

  /** Whether its rules end the game here. */
  abstract get isOver(): boolean;

  /** Reads what was typed for a cell, and gives it as it is kept. */
  abstract readCell(row: number, typed: string): string;

  /** The same kind of sheet, with other cells. */
  abstract withCells(cells: Cells): ScoreSheet;

  /** The sheet as `Finish now` logs it. */
  abstract cutShort(): ScoreSheet;

  get sides(): number[] {
    return [...(this.stored.cells[0] as readonly string[]).keys()];
  }

  /** The rows that people fill in. */
  get askedRows(): number[] {
    return this.rows.flatMap(({ bonus }, row) => (bonus ? [] : row));
  }

  textOf({ row, side }: Cell): string {
    return this.stored.cells[row]?.[side] ?? "";
  }

  isEmpty(cell: Cell): boolean {
    return this.textOf(cell) === "";
  }

  emptySides(row: number): number[] {
    return this.sides.filter((side) => this.isEmpty({ row, side }));
  }

  emptyRows(side: number): number[] {
    return this.askedRows.filter((row) => this.isEmpty({ row, side }));
  }

  isStarted(row: number): boolean {
    return this.emptySides(row).length < this.sides.length;
  }

  get isBlank(): boolean {
    return this.totals.every((total) => total === null);
  }

  /** The first row with an empty cell. */
  get nextRow(): number | undefined {
    return this.askedRows.find((row) => this.emptySides(row).length > 0);
  }

  get completeRows(): number[] {
    return this.askedRows.filter((row) => this.emptySides(row).length === 0);
  }

  /** The empty cells of the rows that others have filled in. */
  get awaited(): Cell[] {
    const started = this.askedRows.filter((row) => this.isStarted(row));
    return started.flatMap((row) => this.emptySides(row).map((side) => ({ row, side })));
  }

  /** Some have filled in more cells than others, so the totals cannot be compared yet. */
  get isLopsided(): boolean {
    return new Set(this.sides.map((side) => this.emptyRows(side).length)).size > 1;
  }

  withTexts(texts: readonly (Cell & { readonly text: string })[]): ScoreSheet {
    const cells = this.rows.map((_, row) => this.sides.map((side) => this.textOf({ row, side })));
    for (const { row, side, text } of texts) (cells[row] as string[])[side] = text;
    return this.withCells(cells);
  }

  withZeros(cells: readonly Cell[]): ScoreSheet {
    return this.withTexts(cells.map((cell) => ({ ...cell, text: "0" })));
  }
}

export function roundRow(index: number): Row {
  return { name: `Round ${index + 1}` };
}
