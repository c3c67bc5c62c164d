// Sheets in Cardtable's own JSON: a title's set-up, a game's with its cells, and a match.
import { z } from "zod";
import { MAX_SEATS } from "../../domain/log/game.ts";
import { MAX_SCORE } from "../../domain/log/score.ts";
import type { Expedition } from "../../domain/lost-cities/expedition.ts";
import { Hand } from "../../domain/lost-cities/hand.ts";
import { Match, type RoundEntry } from "../../domain/lost-cities/match.ts";
import { parseRoundEntry } from "../../domain/lost-cities/round-entry.ts";
import { Refusal } from "../../domain/refusal.ts";
import { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import { cellText, MAX_CELL_TEXT_LENGTH, MAX_ROW_NAME_LENGTH, MAX_TABLE_LENGTH } from "../../domain/sheets/row.ts";
import type { Cells } from "../../domain/sheets/score-sheet.ts";
import { checkRowCount, MAX_SHEET_ROUNDS, type Setup } from "../../domain/sheets/setup.ts";
import { parseLine } from "../../domain/text.ts";
import { shortText } from "./parse-shape.ts";

const MAX_RULE_LENGTH = 100;

const figure = z.int().min(-999_999).max(999_999);
const row = z.object({
  name: shortText,
  times: z.number().min(-1e6).max(1e6).multipleOf(0.01).optional(),
  per: figure.min(1).optional(),
  table: z.array(figure).min(2).max(MAX_TABLE_LENGTH).readonly().optional(),
  isScience: z.literal(true).optional(),
  bonus: z.object({ points: figure, from: figure.min(0) }).optional(),
});

export const ownSetup = z.object({
  rows: z.array(row).min(1).readonly().optional(),
  rounds: z.int().min(1).max(MAX_SHEET_ROUNDS).optional(),
  target: z.number().positive().max(MAX_SCORE).optional(),
  goesOn: z.literal(true).optional(),
  tie: z.object({ rule: shortText, rows: z.array(shortText).max(5).readonly().optional() }).optional(),
});

export const ownSheet = ownSetup.extend({
  cells: z
    .array(z.array(z.string().max(MAX_CELL_TEXT_LENGTH)).max(MAX_SEATS).readonly())
    .min(1)
    .readonly(),
});

export function readSetup({ rows, tie, ...rest }: z.infer<typeof ownSetup>): Setup {
  const nameOf = (name: string): string => parseLine(name, "row", MAX_ROW_NAME_LENGTH, "A row has no name.");
  checkRowCount(rows?.length ?? 0);
  if (rows && (rest.rounds || rest.target || rest.goesOn)) throw new Refusal("A sheet has rows or rounds, not both.");
  if (rows?.[0]?.bonus) throw new Refusal("A sheet's first row cannot be a bonus.");
  const rule = tie && parseLine(tie.rule, "rule", MAX_RULE_LENGTH, "The rule for a tie is blank.");
  return {
    ...rest,
    ...(rows && { rows: rows.map((each) => ({ ...each, name: nameOf(each.name) })) }),
    ...(rule && { tie: { rule, ...(tie?.rows && { rows: tie.rows.map(nameOf) }) } }),
  };
}

export function readOwnSheet({ cells, ...typed }: z.infer<typeof ownSheet>): PointsSheet {
  const setup = readSetup(typed);
  const isEven = cells.every(({ length }) => length === cells[0]?.length);
  if (!isEven || (setup.rows && setup.rows.length !== cells.length)) {
    throw new Refusal("Its sheet needs a list of cells for each row, all of one length.");
  }
  return new PointsSheet(
    setup,
    cells.map((texts) => texts.map(cellText)),
  );
}

/**
 * Expeditions by their spelling. An export has up to millions, and parsing each would take most of its time, but the
 * deck allows only some 12,000 different ones.
 */
const expeditions = new Map<string, Expedition>();

/** Gives what `Match.fromCells` does. */
export function readMatch(colours: number, cells: Cells): Match {
  return new Match(
    colours,
    cells.map((round) => round.map((text) => readEntry(text, colours))),
  );
}

function readEntry(text: string, colours: number): RoundEntry {
  const known = text.split("\n").map((line) => expeditions.get(line));
  if (known.every((each) => each !== undefined)) return new Hand(known, colours);
  const entry = parseRoundEntry(text, colours);
  // Without a colour, `5` is a card in a hand but a total by itself.
  for (const each of entry instanceof Hand ? entry.expeditions : [])
    if (each.colour) expeditions.set(String(each), each);
  return entry;
}
