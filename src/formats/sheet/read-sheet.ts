import { MAX_SEATS } from "../../domain/log/game.ts";
import { parseTitle } from "../../domain/log/title.ts";
import { LOST_CITIES } from "../../domain/lost-cities/calculator.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Choices } from "../choices.ts";
import type { FileGame, Incoming, ReadOptions } from "../incoming.ts";
import { MAX_GAMES, tooManyGames, withinCellLimit } from "../limits.ts";
import { findLayout, type Layout } from "./columns/layout.ts";
import { SheetDates } from "./games/dates.ts";
import { groupRows, type RowGroup } from "./games/group-rows.ts";
import type { Line } from "./games/lines.ts";
import { readSeats } from "./games/read-seats.ts";
import { isExport, ownColumnsReader } from "./own-columns.ts";
import { type Row, readCell } from "./rows.ts";

/** Reads the games in one sheet, whether it came as text or in a workbook. */
export function readSheet(rows: readonly Row[], options: ReadOptions, incoming: Incoming): void {
  const { choices } = options;
  for (const { cells } of rows) incoming.noteNames(cells);
  const layout = findLayout(rows, choices);
  const { groups, addsRounds, joinedBy } = groupRows(layout, choices);
  if (groups.length > MAX_GAMES) throw tooManyGames();
  const dates = new SheetDates(
    groups.map(({ lines, problem }) => (problem ? "" : String(lines[0]?.date))),
    options,
  );
  const readOwn = isExport(layout.header) ? ownColumnsReader(layout.header) : undefined;
  let lacksTitle = false;

  for (const [index, group] of groups.entries()) {
    incoming.add(whereIs(group), (): FileGame => {
      if (group.problem) throw new Refusal(group.problem);
      if (group.lines.some(({ row }) => row.cells.length > layout.header.width))
        throw new Refusal(
          "It has more cells than the header, so its columns may have slipped. Look for a stray separator.",
        );
      const [first] = group.lines as [Line];
      const own = readOwn?.(first.row);
      const seated = readSeats(layout, group.lines, incoming, own);
      lacksTitle ||= !own && first.title === "";
      const time = options.calendar.written(dates.read(index, readCell(first.row, layout.time)));
      const fields = own?.fieldsFor(seated.seats) ?? readTitle(first, layout, choices);
      if (seated.seats.length > MAX_SEATS) {
        throw new Refusal(`It has ${seated.seats.length} scores, and a game has at most ${MAX_SEATS}.`);
      }
      return { ...time, ...seated, ...fields };
    });
  }
  incoming.findings.sheet = {
    layout: layout.layout,
    columns: layout.uses.filter((use) => !joinedBy.some(({ index }) => index === use.index)),
    addsRounds,
    hasTitles: !readOwn && layout.title !== undefined,
    lacks: { ...dates.lacks, title: lacksTitle },
  };
}

function whereIs({ lines }: RowGroup): string {
  const [first, last] = [lines[0]?.row.number, lines.at(-1)?.row.number];
  return first === last ? `Row ${first}` : `Rows ${first} to ${last}`;
}

function readTitle({ title }: Line, layout: Layout, choices: Choices): Pick<FileGame, "title" | "lowestWins"> {
  if (title) return { title: { name: parseTitle(withinCellLimit(title)) } };
  if (layout.title && !choices.title) throw new Refusal("It does not say which game was played.");
  return { title: { name: choices.title ?? LOST_CITIES }, lowestWins: choices.lowestWins };
}
