// Where each seat's name and score are, in any of the three layouts.
import { quote, Refusal } from "../../../domain/refusal.ts";
import type { LayoutName } from "../../incoming.ts";
import { EXAMPLE_HEADERS, quoteAll, type Table } from "../header.ts";
import type { Column } from "./roles.ts";
import type { ScoreColumns, ScorePicker } from "./score-columns.ts";

export interface SeatColumns extends ScoreColumns {
  /** A column of names, or the one name that a heading gives. */
  readonly name: Column | string;
  readonly member?: Column;
}

export interface Seating {
  readonly layout: LayoutName;
  readonly seats: readonly SeatColumns[];
  /** The columns that the person may tick as scores. */
  readonly offered: readonly Column[];
  readonly doubts: ReadonlyMap<number, string>;
}

export interface Sheet {
  readonly table: Table;
  readonly columns: readonly Column[];
  /** The columns that hold scores, as far as each shows by itself. */
  readonly figures: readonly Column[];
  readonly picker: ScorePicker;
}

export function withNumbers(columns: readonly Column[]): Column[] {
  return columns.filter(({ role, hasNumber }) => hasNumber && role !== "date" && role !== "time" && role !== "title");
}

export function noPartner(column: Column | undefined): Refusal {
  return new Refusal(
    `The column ${quote(column?.heading.text ?? "")} has no partner: each column of names needs one of scores. Head them \`Player 1\`, \`Score 1\`, \`Player 2\`, \`Score 2\`.`,
  );
}

export function noScores({ header }: Table, lacking = "scores in it"): Refusal {
  return new Refusal(
    `No column of this sheet has ${lacking}. I saw ${quoteAll(header.cells)}. Start it like ${EXAMPLE_HEADERS}.`,
  );
}
