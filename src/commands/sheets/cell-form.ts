// The form in which cells are typed: some of one row's, or some of one side's.
import type { Play } from "../../domain/log/game.ts";
import { sidesOf } from "../../domain/log/outcome.ts";
import { Match } from "../../domain/lost-cities/match.ts";
import { range } from "../../domain/numbers.ts";
import { Refusal } from "../../domain/refusal.ts";
import { formatRow, MAX_CELL_TEXT_LENGTH, prizeOf, type Row } from "../../domain/sheets/row.ts";
import type { Cell, ScoreSheet } from "../../domain/sheets/score-sheet.ts";
import { MAX_SHEET_ROUNDS } from "../../domain/sheets/setup.ts";
import { sheetOf } from "../../domain/sheets/sheet-game.ts";
import { plural } from "../../domain/text.ts";
import { type Field, FORM_FIELDS, Form, type FormValues, LABEL_LENGTH } from "../../interactions/forms/form.ts";
import { prefill, type Revision } from "../../interactions/forms/revision.ts";
import { plainName } from "../../interactions/replies/components.ts";
import type { Reply } from "../../interactions/replies/reply.ts";
import { fingerprint } from "../../runtime/fingerprint.ts";
import { cellsForm } from "../custom-ids.ts";
import { HAND_FIELD } from "./lost-cities/calc.ts";
import { sideNames } from "./standing.ts";

/** The cells `first` to `last` of one row, or of one side. */
export interface Part {
  readonly of: string;
  readonly index: number;
  readonly first: number;
  readonly last: number;
}

/** A form has five fields, so a longer line comes in parts of about equal size. */
export function partsOf(of: "row" | "side", index: number, along: readonly number[]): Part[] {
  const count = Math.ceil(along.length / FORM_FIELDS);
  const start = (part: number): number => Math.ceil((part * along.length) / count);
  return range(0, count - 1).map((part) => ({
    of,
    index,
    first: Number(along[start(part)]),
    last: Number(along[start(part + 1) - 1]),
  }));
}

export function cellsIn(sheet: ScoreSheet, { of, index, first, last }: Part): Cell[] {
  const isInPart = (each: number): boolean => each >= first && each <= last;
  const rows = sheet.askedRows.filter((row) => (of === "row" ? row === index : isInPart(row)));
  const sides = sheet.sides.filter((side) => (of === "row" ? isInPart(side) : side === index));
  return rows.flatMap((row) => sides.map((side) => ({ row, side }))).slice(0, FORM_FIELDS);
}

/** An untouched part comes before one with a gap, which may have been left on purpose. Undefined if all are full. */
export function nextPart(sheet: ScoreSheet, parts: readonly Part[]): Part | undefined {
  const isEmpty = (cell: Cell): boolean => sheet.isEmpty(cell);
  const untouched = parts.find((part) => cellsIn(sheet, part).every(isEmpty));
  return untouched ?? parts.find((part) => cellsIn(sheet, part).some(isEmpty));
}

export class CellForm {
  readonly sheet: ScoreSheet;
  /** By the names of their fields. */
  readonly cells: ReadonlyMap<string, Cell>;
  readonly form: Form<string>;
  private readonly names: readonly string[];

  constructor(
    private readonly game: Play & { readonly id: number },
    private readonly part: Part,
  ) {
    this.sheet = sheetOf(game);
    this.names = sideNames(game);
    const cells = cellsIn(this.sheet, part);
    if (cells.length === 0) {
      const isFull = this.sheet.rows.length === MAX_SHEET_ROUNDS;
      throw new Refusal(
        isFull ? `A sheet holds ${MAX_SHEET_ROUNDS} rounds.` : "The sheet has no such row or player now.",
      );
    }
    this.cells = new Map(
      cells.map((cell) => [part.of === "row" ? `player${cell.side + 1}` : `row${cell.row + 1}`, cell]),
    );
    this.form = new Form(Object.fromEntries([...this.cells].map(([name, cell]) => [name, this.fieldOf(cell)])));
  }

  get values(): FormValues<string> {
    return this.form.mapFields((name) => this.sheet.textOf(this.cells.get(name) as Cell));
  }

  /** Stands for whose cells these are, and in which rows. A position could come to mean another. */
  get fingerprint(): string {
    const sides = sidesOf(this.game).map((side) => side.map(({ player }) => player?.id));
    const meanings = [...this.cells.values()].map(({ row, side }) => [formatRow(this.rowAt(row)), sides[side]]);
    return fingerprint(JSON.stringify(meanings));
  }

  labelOf({ row, side }: Cell): string {
    return this.part.of === "row" ? String(this.names[side]) : this.rowAt(row).name;
  }

  open(draft: number, refused?: Revision<string>): Reply {
    const { values, prefills } = prefill(this.form, this.values, refused);
    const id = cellsForm.id({ game: this.game.id, ...this.part, shown: this.fingerprint, prefills, draft });
    return this.form.open(id, this.title, values);
  }

  /** `Birds`, or `Ana (1 of 2)`. */
  private get title(): string {
    const { sheet, part } = this;
    const isRow = part.of === "row";
    const parts = partsOf("row", 0, isRow ? sheet.sides : sheet.askedRows);
    const number = parts.findIndex(({ first, last }) => first === part.first && last === part.last) + 1;
    const count = parts.length > 1 && number > 0 ? ` (${number} of ${parts.length})` : "";
    const name = isRow ? this.rowAt(part.index).name : String(this.names[part.index]);
    return plainName(name, LABEL_LENGTH - count.length) + count;
  }

  private rowAt(row: number): Row {
    return this.sheet.rows[row] as Row;
  }

  private fieldOf(cell: Cell): Field {
    const label = plainName(this.labelOf(cell), LABEL_LENGTH);
    if (this.sheet instanceof Match) {
      return { ...HAND_FIELD, label, description: "Cards by colour (w is a wager), or just the round's total" };
    }
    const { description, placeholder } = helpFor(this.rowAt(cell.row));
    const isRepeat = this.part.of === "row" && cell.side !== this.part.first;
    return { label, description: isRepeat ? undefined : description, placeholder, maxLength: MAX_CELL_TEXT_LENGTH };
  }
}

/** Whether a row wants points or a count. */
function helpFor(row: Row): Pick<Field, "description" | "placeholder"> {
  const { times, per, table, isScience } = row;
  const prize = prizeOf(row);
  const howMany = (worth: string): Pick<Field, "description" | "placeholder"> => ({
    description: `How many? ${worth}`,
    placeholder: "3 (a count, not points)",
  });
  const points = (count: number): string => plural(count, "point");
  if (isScience) return { description: "How many of each symbol, and then any wild ones", placeholder: "3 2 1" };
  if (prize !== undefined) return { description: `Worth ${points(prize)}`, placeholder: "1 for yes, 0 for no" };
  if (times !== undefined) return howMany(times < 0 ? `Each costs ${points(-times)}.` : `Each gives ${points(times)}.`);
  if (per) return howMany(`Every ${per} give 1 point.`);
  return table ? howMany("I look up the points.") : { placeholder: "12 points, or 5 + 7" };
}
