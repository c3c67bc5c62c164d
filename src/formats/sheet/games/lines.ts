// Reads down a sheet, and gives each row what was written once above it.
import { nameKey, normalizeInput } from "../../../domain/text.ts";
import { looksLikeDay } from "../../../domain/time/parse-date.ts";
import { isBlank } from "../../score-cell.ts";
import type { Layout } from "../columns/layout.ts";
import { type Column, roundNumber } from "../columns/roles.ts";
import { isOtherHeader } from "../header.ts";
import { isSummaryLabel } from "../headings.ts";
import { peek, type Row } from "../rows.ts";
import { summaryFinder } from "./summaries.ts";

export interface Line {
  readonly row: Row;
  readonly date: string;
  readonly title: string;
  readonly gameNumber: string;
  /** Undefined in a game's row of totals. */
  readonly round: number | undefined;
  /** Why the row is part of no game. */
  readonly problem: string | undefined;
}

export function readLines(layout: Layout): Line[] {
  const { rows, date, title, round, gameNumbers } = layout;
  const problemOf = problemFinder(layout);
  const isOneTitle = new Set(title?.sample.map(nameKey)).size === 1;
  const own = (row: Row, column: Column | undefined): string => (isBlank(peek(row, column)) ? "" : peek(row, column));
  let above = { date: "", title: "", gameNumber: "" };

  const lines = rows.map((row): Line => {
    const day = own(row, date);
    const number = normalizeInput(gameNumbers.flatMap((column) => own(row, column) || []).join());
    const count = round && roundNumber(peek(row, round));
    const goesOn = gameNumbers.length > 0 ? !number || number === above.gameNumber : round && count !== 1;
    const isSameGame = (!day || day === above.date) && (goesOn || layout.layout === "a row a player");
    // A title holds for the rest of its game, and for as long as its date does.
    const holdsTitle = isOneTitle || isSameGame || (date && !day);
    const line = {
      row,
      date: day || above.date,
      title: own(row, title) || (holdsTitle ? above.title : ""),
      gameNumber: number || above.gameNumber,
      round: count,
      problem: problemOf(row),
    };
    // Under a row that could not be read, an earlier date may no longer hold.
    if (!line.problem || (day && !isSummaryLabel(day))) above = line;
    return line;
  });
  // A date on a row of its own only heads the rows under it.
  const isHeading = ({ row }: Line, next: Line | undefined): boolean =>
    next !== undefined &&
    !own(next.row, date) &&
    looksLikeDay(peek(row, date)) &&
    row.cells.every((cell, index) => cell === "" || index === date?.index || index === title?.index);
  return lines.filter((line, at) => !isHeading(line, lines[at + 1]));
}

/** The function must see every row, in order. */
function problemFinder(layout: Layout): (row: Row) => string | undefined {
  const { header, date, afterRepeats } = layout;
  const scores = layout.seats.flatMap((seat) => seat.scores.map(({ index }) => index));
  const summaryProblem = summaryFinder(layout, scores);
  let otherHeader: number | undefined;
  return (row) => {
    if (afterRepeats.has(row.number)) otherHeader = undefined;
    if (isOtherHeader(row, header, date?.index, scores)) otherHeader = row.number;
    if (otherHeader)
      return `Row ${otherHeader} looks like another header, so these may be other players' scores. Delete that row, or save its table in a file of its own.`;
    return summaryProblem(row);
  };
}
