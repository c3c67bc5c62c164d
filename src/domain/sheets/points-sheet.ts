// The kind of sheet whose cells are numbers, in named rows or round by round.
import { addScores } from "../log/score.ts";
import { range, topOf } from "../numbers.ts";
import { inField, quote, Refusal } from "../refusal.ts";
import { formatCount, matchKey } from "../text.ts";
import { amountOf, cellText, pointsOf, type Row } from "./row.ts";
import { type Cells, roundRow, ScoreSheet } from "./score-sheet.ts";
import { MAX_SHEET_ROUNDS, type Setup } from "./setup.ts";

export class PointsSheet extends ScoreSheet {
  constructor(
    readonly setup: Setup,
    given: Cells,
  ) {
    const started = given.findLastIndex((row) => row.some(Boolean)) + 1;
    const rows = setup.rows ?? roundsOf(setup, started);
    const blank = (given[0] as readonly string[]).map(() => "");
    const cells = rows.map((_, row) => given[row] ?? blank);
    const kept = setup.rows ? cells : cells.slice(0, Math.max(started, 1));
    super({ setup, cells: kept }, rows, pointsIn(rows, cells));
  }

  static blank(setup: Setup, sides: number): PointsSheet {
    return new PointsSheet(setup, [Array(sides).fill("")]);
  }

  /** Whether the last round is played, or the target reached at the end of a round. */
  get isAtItsEnd(): boolean {
    const { rows, rounds = Number.POSITIVE_INFINITY, target = Number.POSITIVE_INFINITY } = this.setup;
    if (rows) return this.nextRow === undefined;
    const played = this.stored.cells.length;
    if (this.completeRows.length < played) return false;
    return played >= rounds || this.totals.some((total) => Number(total) >= target);
  }

  get isOver(): boolean {
    return this.isAtItsEnd && !this.setup.goesOn;
  }

  readCell(row: number, typed: string): string {
    const text = cellText(typed);
    // Only a field that was left empty is an empty cell.
    if (typed.trim() !== "") pointsOf(this.rows[row] as Row, text || typed);
    return text;
  }

  withCells(cells: Cells): PointsSheet {
    return new PointsSheet(this.setup, cells);
  }

  cutShort(): ScoreSheet {
    if (this.isBlank) throw new Refusal("The sheet has no scores yet, so there is nothing to log.");
    return this.withZeros(this.awaited);
  }

  /** Named rows that are all filled in leave nothing to go on with. */
  get canGoOn(): boolean {
    return !this.setup.rows || this.nextRow !== undefined;
  }

  /** The same game, past the end that its rules set. */
  playedOn(): PointsSheet {
    return this.isOver ? new PointsSheet({ ...this.setup, goesOn: true }, this.stored.cells) : this;
  }

  /** Rounds stay rounds. A named row keeps its cells by its name, or by its position if it was renamed. */
  withSetup(setup: Setup): PointsSheet {
    const { cells } = this.stored;
    const before = this.setup.rows;
    if (!before && !setup.rows) return new PointsSheet(setup, cells);
    if (!before || !setup.rows) return PointsSheet.blank(setup, this.sides.length);

    const free = new Set(before.keys());
    const sources = setup.rows.map(({ name }) => {
      const source = [...free].find((row) => matchKey((before[row] as Row).name) === matchKey(name));
      free.delete(source as number);
      return source;
    });
    const isRenamed = (row: number): boolean => before.length === sources.length && free.has(row);
    const moved = setup.rows.map(({ bonus }, row) => {
      const source = sources[row] ?? (isRenamed(row) ? row : undefined);
      return this.sides.map((side) => (bonus || source === undefined ? "" : this.textOf({ row: source, side })));
    });
    return new PointsSheet(setup, moved);
  }

  /** Those of the tied sides whom the rule's rows put first. */
  aheadInTie(tied: readonly number[]): readonly number[] {
    let ahead = tied;
    for (const name of this.setup.tie?.rows ?? []) {
      const row = this.rows.findIndex((each) => each.name === name && !each.isScience);
      if (row < 0 || !this.isStarted(row)) break;
      const amount = (side: number): number => amountOf(this.textOf({ row, side }) || "0");
      ahead = topOf(ahead, amount);
    }
    return ahead;
  }
}

/** The rounds that have begun, and the next one if there can be one. */
function roundsOf({ rounds, goesOn }: Setup, started: number): Row[] {
  if (started > MAX_SHEET_ROUNDS) {
    throw new Refusal(`A sheet holds up to ${MAX_SHEET_ROUNDS} rounds, not ${formatCount(started)}.`);
  }
  const last = rounds && !goesOn ? rounds : MAX_SHEET_ROUNDS;
  return range(0, started < last ? started : started - 1).map(roundRow);
}

function pointsIn(rows: readonly Row[], cells: Cells): (number | null)[][] {
  const points: (number | null)[][] = [];
  for (const [index, row] of rows.entries()) {
    const worth = (text: string, side: number): number | null => {
      if (!row.bonus) return text === "" ? null : pointsOf(row, text);
      const above = addScores(points.map((each) => each[side] ?? 0));
      return above >= row.bonus.from ? row.bonus.points : null;
    };
    points.push(inField(quote(row.name), () => (cells[index] as readonly string[]).map(worth)));
  }
  return points;
}
