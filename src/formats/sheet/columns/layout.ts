// The whole model of a sheet: its seats, and the columns that say when, what and who won.
import { nameKey } from "../../../domain/text.ts";
import type { Choices } from "../../choices.ts";
import type { ColumnUse } from "../../incoming.ts";
import { findTable, type Table } from "../header.ts";
import { meansJust } from "../headings.ts";
import { isExport } from "../own-columns.ts";
import type { Row } from "../rows.ts";
import { isResultMark, seatsNamedIn } from "../winner-cell.ts";
import { findSeating } from "./find-seating.ts";
import { namesHeadings } from "./names.ts";
import { type Column, findColumns, type Role } from "./roles.ts";
import type { Seating } from "./seating.ts";

export interface Layout extends Table, Pick<Seating, "layout" | "seats"> {
  readonly date: Column | undefined;
  readonly time: Column | undefined;
  readonly title: Column | undefined;
  readonly winner: Column | undefined;
  /** The winner's column has a mark a player, such as `yes`, and not names. */
  readonly hasWinnerMarks: boolean;
  readonly round: Column | undefined;
  readonly gameNumbers: readonly Column[];
  readonly uses: readonly ColumnUse[];
}

export function findLayout(rows: readonly Row[], choices: Choices): Layout {
  const table = findTable(rows);
  const columns = findColumns(table, choices);
  const seating = findSeating(table, columns, choices);
  const { layout, seats, offered, doubts } = seating;
  const ticks = choices.columns ?? {};
  const seated = new Set(
    seats.flatMap(({ name, member, scores, rounds }) => [name, member ?? "", ...scores, ...rounds]),
  );
  const free = columns.filter((column) => !seated.has(column));
  const withRole = (role: Role): Column[] => free.filter((column) => column.role === role);

  const isOwn = isExport(table.header);
  const titles = withRole("title");
  const maybeTitles = titles.length > 0 ? [] : free.filter((column) => mayHoldTitles(column, offered));
  const title = [...titles, ...maybeTitles].find((column) => ticks[column.index] ?? column === titles[0]);
  const winners = free.filter((column) => holdsWinners(column, seating)).slice(0, 1);
  const winner = winners.find(({ index }) => ticks[index] ?? true);
  const hasWinnerMarks = layout === "a row a player" && Boolean(winner?.sample.some(isResultMark));
  const [[date], [time], rounds, gameNumbers] = [
    withRole("date"),
    withRole("time"),
    withRole("round"),
    withRole("game number"),
  ];
  const round = rounds.find(({ heading }) => heading.means.has("round")) ?? rounds[0];

  const useOf = (column: Column): ColumnUse => {
    const { index, heading } = column;
    const name = heading.text || `Column ${index + 1}`;
    const isOpen = ticks[index] === undefined;
    if (winners.includes(column)) return { index, name, counts: column === winner, readAs: "winners" };
    if (titles.includes(column) || maybeTitles.includes(column)) {
      const doubt = isOpen && !title && !choices.title ? "may name the games" : undefined;
      return { index, name, counts: column === title, readAs: "titles", doubt };
    }
    const counts = seats.some(({ scores }) => scores.includes(column));
    if (!offered.includes(column)) return { index, name, counts };
    return { index, name, counts, readAs: "scores", doubt: isOpen ? doubts.get(index) : undefined };
  };
  const isPlain = (column: Column): boolean =>
    column.holds === "nothing" || [date, time].includes(column) || (!offered.includes(column) && seated.has(column));
  const uses = (isOwn ? [] : columns).filter((column) => !isPlain(column)).map(useOf);
  return { ...table, layout, seats, date, time, title, winner, hasWinnerMarks, round, gameNumbers, uses };
}

function mayHoldTitles(column: Column, figures: readonly Column[]): boolean {
  const { role, holds, heading, hasNumber } = column;
  const isUnknown =
    role === "none" ? heading.means.size === 0 || heading.means.has("game") : meansJust(heading, "player");
  return isUnknown && heading.text !== "" && holds === "text" && !hasNumber && !namesHeadings(column, figures);
}

function holdsWinners({ role, heading, sample }: Column, { layout, seats }: Seating): boolean {
  if (layout === "a row a player" && meansJust(heading, "rank")) return sample.some(isResultMark);
  if (role !== "winner") return false;
  if (layout === "a row a player" && sample.some(isResultMark)) return true;
  const names = [...new Set(seats.flatMap(({ name }) => (typeof name === "string" ? name : name.sample)).map(nameKey))];
  return sample.some((cell) => seatsNamedIn(cell, names));
}
