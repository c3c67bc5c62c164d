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
  let above = { date: "", time: "", title: "", number: "" };
  let otherHeader: string | undefined;
  for (const [at, row] of rows.entries()) {
    if (repeats(row, header)) {
      otherHeader = undefined;
      continue;
    }
    if (looksLikeHeader(row, layout)) otherHeader = `Row ${row.number} ${ANOTHER_HEADER}`;
    const previous = rows[at - 1] ?? row;
    const day = filled(row, date);
    const line = {
      row,
      date: day || above.date,
      time: filled(row, byRole.time[0]) || (day ? "" : above.time),
      title: filled(row, title) || above.title,
      number: byRole.number.map((column) => filled(row, column)).join("") || above.number,
      round: byRole.round[0] && roundIn(peek(row, byRole.round[0])),
      isDatedAnew: day !== "" && filled(previous, date) === "",
      problem: otherHeader ?? summary(row, row.number > previous.number + 1),
    };
    // A date or a title on a row of its own only heads the rows under it.
    const isBare = row.cells.every((cell, index) => cell === "" || index === date?.index || index === title?.index);
    const isHeading = isBare && (day === "" || (looksLikeDay(day) && !filled(rows[at + 1] ?? row, date)));
    if (!isHeading && isRemark(row, layout)) line.problem ??= "It has no scores.";
    if (!line.problem) above = line;
    if (!isHeading) lines.push(line);
  }
  return lines;
}

/** It has neither a name nor a result. */
function isRemark(row: Row, { names, results }: Layout): boolean {
  return !names.some((column) => filled(row, column)) && !results.some((column) => isResult(peek(row, column)));
}

function isResult(cell: string): boolean {
  return isFigure(cell) || markIn(cell) !== undefined;
}

/** Seasons with other players may be stacked in one sheet. A remark fills one cell, and units repeat one word. */
function looksLikeHeader(row: Row, { header, byRole, results }: Layout): boolean {
  const cells = results.map((column) => filled(row, column)).filter(Boolean);
  const day = filled(row, byRole.date[0]);
  if (cells.some(isResult) || looksLikeDate(day)) return false;
  return new Set(cells).size > 1 || (day !== "" && nameKey(day) === nameKey(peek(header, byRole.date[0])));
}

function repeats({ cells }: Row, header: Row): boolean {
  const isSame = (cell: string, index: number): boolean => nameKey(cell) === nameKey(peek(header, { index }));
  return cells.length === header.cells.length && cells.every(isSame);
}

/** With the date from above, a row of totals would be logged as a game. The function must see every row, in order. */
function summaryFinder({ columns, byRole, names }: Layout): (row: Row, followsGap: boolean) => string | undefined {
  const labelled = columns.filter(({ role }) => role !== "note" && role !== "round");
  const isLabel = memoized(isSummaryLabel);
  let sums = byRole.score.map(() => 0);
  let count = 0;
  let isAllDated = true;
  let isFooter = false;
  return (row, followsGap) => {
    const isDated = /\p{Nd}/u.test(peek(row, byRole.date[0]));
    const label = (isDated ? names : labelled).map((column) => peek(row, column)).find(isLabel);
    const scores = byRole.score.map((column) => Math.round(numberIn(peek(row, column)) * 100) || 0);
    const mayBeSummary = count > 1 && !isDated && !names.some((column) => filled(row, column));
    const isSum = mayBeSummary && byRole.round.length === 0 && scores.some(Boolean) && scores.join() === sums.join();
    // Where each game above has its own date, whatever stands apart without one is no game.
    isFooter = mayBeSummary && isAllDated && (isFooter || followsGap || isSum || label !== undefined);
    if (label || isSum) {
      sums = sums.map(() => 0);
      return `It ${label ? `is labelled ${quote(label)}` : "adds up the rows above it"}, so it is no game.`;
    }
    if (isFooter) return "It has no date, and stands apart from the games above.";
    sums = sums.map((sum, at) => sum + Number(scores[at]));
    count++;
    isAllDated &&= isDated;
    return undefined;
  };
}
