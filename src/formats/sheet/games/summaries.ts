// Tells the rows that are about the games, such as totals, from the games. With a date from above they would be logged.
import { quote } from "../../../domain/refusal.ts";
import { isBlank, wholeNumberIn } from "../../score-cell.ts";
import type { Layout } from "../columns/layout.ts";
import { roundNumber } from "../columns/roles.ts";
import { isSummaryLabel } from "../headings.ts";
import { peek, type Row } from "../rows.ts";

/** The function says why a row is no game. It must see every row, in order. `scores` are column indexes. */
export function summaryFinder(layout: Layout, scores: readonly number[]): (row: Row) => string | undefined {
  const { rows, date, round, seats } = layout;
  const names = seats.flatMap(({ name }) => (typeof name === "string" ? [] : name));
  const isDated = (row: Row): boolean => /\p{Nd}/u.test(peek(row, date));
  // In a row with a date or a name, a note may well say `final`.
  const labelCells = (row: Row): readonly string[] => {
    if (isDated(row)) return layout.layout === "a row a player" ? [peek(row, names[0])] : [];
    return peek(row, names[0]) ? [peek(row, date), peek(row, names[0])] : row.cells;
  };
  // Totals run from the top of the sheet, from the last total, or from the last date.
  const start = () => ({ rows: 0, sums: scores.map(() => 0) });
  const running = { all: start(), sinceTotal: start(), sinceDate: start() };
  const tail = undatedTail(rows, isDated);
  let isFooter = tail?.isApart;

  return (row) => {
    const isTail = tail && row.number >= tail.from;
    // A game's own total is checked against its rounds.
    const isGameTotal = round && roundNumber(peek(row, round)) === undefined;
    if (isGameTotal && !isBlank(peek(row, round))) return undefined;

    const values = scores.map((index) => wholeNumberIn(peek(row, { index })) || 0);
    const addsUp =
      !isDated(row) &&
      (isGameTotal || !round) &&
      names.every((name) => peek(row, name) === "") &&
      values.some(Boolean) &&
      (round ? [running.all] : Object.values(running)).some(
        (total) => total.rows > 1 && total.sums.every((each, at) => each === values[at]),
      );
    const label = labelCells(row).find(isSummaryLabel);
    if (label || addsUp) {
      running.sinceTotal = start();
      isFooter ||= isTail;
      return `It ${label ? `is labelled ${quote(label)}` : "adds up the rows above it"}, so it is no game.`;
    }
    if (isTail && isFooter) return "It has no date, and stands apart from the games above.";

    if (isDated(row)) running.sinceDate = start();
    for (const total of isGameTotal ? [] : Object.values(running)) {
      total.rows++;
      for (const [at, value] of values.entries()) total.sums[at] = Number(total.sums[at]) + value;
    }
    return undefined;
  };
}

/** The undated rows at the end of a sheet whose other rows each have a date, and whether a gap sets them off. */
function undatedTail(
  rows: readonly Row[],
  isDated: (row: Row) => boolean,
): { from: number; isApart: boolean } | undefined {
  const at = rows.findIndex((row) => !isDated(row));
  if (at < 2 || rows.slice(at).some(isDated)) return undefined;
  const followsGap = (row: Row, index: number): boolean => row.number > Number(rows[index - 1]?.number) + 1;
  const first = rows[at] as Row;
  return { from: first.number, isApart: followsGap(first, at) && !followsGap(rows[1] as Row, 1) };
}
