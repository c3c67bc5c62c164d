// Reads down a sheet. Each row gets what was written once above it, and the rows that are no games are marked.
import { quote } from "../../domain/refusal.ts";
import { nameKey } from "../../domain/text.ts";
import { looksLikeDate, looksLikeDay } from "../../domain/time/parse-date.ts";
import { memoized } from "../../runtime/memoized.ts";
import { numberIn } from "../score-cell.ts";
import { isFigure, markIn, roundIn } from "./cells.ts";
import { isSummaryLabel } from "./headings.ts";
import type { Layout } from "./layout.ts";
import { filled, peek, type Row } from "./rows.ts";

const ANOTHER_HEADER =
  "looks like another header, so these may be other players' scores. Delete it, or give its table a file of its own.";

export interface Line {
  readonly row: Row;
  readonly date: string;
  readonly time: string;
  readonly title: string;
  readonly number: string;
  /** Undefined in a game's row of totals, and where the sheet has no rounds. */
  readonly round: number | undefined;
  /** It has its date, where the row above has none. */
  readonly isDatedAnew: boolean;
  /** Why the row is part of no game. */
  readonly problem: string | undefined;
}

export function readLines(layout: Layout): Line[] {
  const { rows, header, byRole } = layout;
  const [date] = byRole.date;
  const [title] = byRole.title;
  const summary = summaryFinder(layout);
  const lines: Line[] = [];
  let above = { row: { ...header, cells: [] } as Row, date: "", time: "", title: "", number: "" };
  let otherHeader: string | undefined;
  for (const [at, row] of rows.entries()) {
    if (repeats(row, header)) {
      otherHeader = undefined;
      continue;
    }
    if (looksLikeHeader(row, layout)) otherHeader = `Row ${row.number} ${ANOTHER_HEADER}`;
    const previous = rows[at - 1] ?? row;
    const day = filled(row, date);
    const round = byRole.round[0] && roundIn(peek(row, byRole.round[0]));
    const line = {
      row: round === 1 || byRole.round.length === 0 ? row : withNamesFrom(above.row, row, layout),
      date: day || above.date,
      time: filled(row, byRole.time[0]) || (day ? "" : above.time),
      title: filled(row, title) || above.title,
      number: byRole.number.map((column) => filled(row, column)).join("") || above.number,
      round,
      isDatedAnew: day !== "" && filled(previous, date) === "",
      problem: otherHeader ?? summary(row, row.number > previous.number + 1),
    };
    if (!line.problem) above = line;
    // A date or a title on a row of its own only heads the rows under it.
    const isBare = row.cells.every((cell, index) => cell === "" || index === date?.index || index === title?.index);
    const isHeading = isBare && (day === "" || (looksLikeDay(day) && !filled(rows[at + 1] ?? row, date)));
    if (!isHeading) lines.push(line);
  }
  return lines;
}

/** Seasons with other players may be stacked in one sheet. */
function looksLikeHeader(row: Row, { header, byRole }: Layout): boolean {
  const results = [...byRole.score, ...byRole.place, ...byRole.mark].map((column) => filled(row, column));
  const day = filled(row, byRole.date[0]);
  if (results.some((cell) => isFigure(cell) || markIn(cell)) || looksLikeDate(day)) return false;
  // A remark fills one cell, and a row of units repeats one word.
  return (
    new Set(results.filter(Boolean)).size > 1 || (day !== "" && nameKey(day) === nameKey(peek(header, byRole.date[0])))
  );
}

/** A later round may leave out the names. */
function withNamesFrom(above: Row, row: Row, { names }: Layout): Row {
  if (names.length < 2 || names.some((column) => filled(row, column))) return row;
  const cells = [...row.cells];
  for (const column of names) cells[column.index] = peek(above, column);
  return { ...row, cells };
}

function repeats({ cells }: Row, header: Row): boolean {
  const isSame = (cell: string, index: number): boolean => nameKey(cell) === nameKey(peek(header, { index }));
  return cells.length === header.cells.length && cells.every(isSame);
}

/** With the date from above, a row of totals would be logged as a game. The function must see every row, in order. */
function summaryFinder({ columns, byRole, names }: Layout): (row: Row, followsGap: boolean) => string | undefined {
  const labelled = columns.filter(({ role }) => role !== "note" && role !== "round");
  const isLabel = memoized(isSummaryLabel);
  const sinceTop = new RunningTotal();
  let sinceTotal = new RunningTotal();
  let undated = 0;
  let isFooter = false;
  return (row, followsGap) => {
    const isDated = /\p{Nd}/u.test(peek(row, byRole.date[0]));
    const label = (isDated ? names : labelled).map((column) => peek(row, column)).find(isLabel);
    const values = byRole.score.map((column) => numberIn(peek(row, column)) || 0);
    const isNameless = !isDated && !names.some((column) => filled(row, column));
    const isSum = isNameless && byRole.round.length === 0 && (sinceTotal.equals(values) || sinceTop.equals(values));
    // Where each game above has its own date, whatever stands apart without one is no game.
    const standsApart = isFooter || followsGap || isSum || label !== undefined;
    isFooter = isNameless && undated === 0 && sinceTop.count > 1 && standsApart;
    if (label || isSum) {
      sinceTotal = new RunningTotal();
      return `It ${label ? `is labelled ${quote(label)}` : "adds up the rows above it"}, so it is no game.`;
    }
    if (isFooter) return "It has no date, and stands apart from the games above.";
    if (!isDated) undated++;
    sinceTop.add(values);
    sinceTotal.add(values);
    return undefined;
  };
}

class RunningTotal {
  count = 0;
  private sums: number[] = [];

  add(values: readonly number[]): void {
    this.count++;
    this.sums = values.map((value, at) => value + (this.sums[at] ?? 0));
  }

  equals(values: readonly number[]): boolean {
    const isClose = (value: number, at: number): boolean => Math.abs(value - Number(this.sums[at])) < 0.005;
    return this.count > 1 && values.some(Boolean) && values.every(isClose);
  }
}
