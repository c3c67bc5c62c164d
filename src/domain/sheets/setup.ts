// What a title's score sheet looks like, and the three texts in which people say so.
import { allOrRefuse, inField, mapAll, orRefusal, quote, Refusal } from "../refusal.ts";
import { formatCount, normalizeInput } from "../text.ts";
import { amountOf, cellText, formatRow, parseRow, type Row } from "./row.ts";

const MAX_ROWS = 40;
export const MAX_SHEET_ROUNDS = 200;

export interface Setup {
  /** Without these it is played in rounds. */
  readonly rows?: readonly Row[];
  /** It ends with this round. */
  readonly rounds?: number;
  /** It ends with the round in which a total reaches this. */
  readonly target?: number;
  /** Something follows that end, so it is over only when the players say so. */
  readonly goesOn?: true;
  /** `rule` is told to the players. `rows` settle it without them, each in turn, by the higher cell. */
  readonly tie?: { readonly rule: string; readonly rows?: readonly string[] };
}

export const ONE_ROW: Setup = { rows: [{ name: "Scores" }] };

export type TypedSetup = Readonly<Record<"rows" | "rounds" | "target", string>>;

const ANY_NUMBER = "any";
/** A comma between digits belongs to a number. */
const BETWEEN_ROWS = /(?<!\d)[,，、]|[,，、](?!\d)|;/;

export function formatSetup({ rows = [], rounds, target }: Setup): TypedSetup {
  const isEndless = rows.length === 0 && !rounds && !target;
  const typedRows = rows.map(formatRow).join("\n");
  return {
    rows: typedRows === ONE_ROW.rows?.[0]?.name ? "" : typedRows,
    rounds: isEndless ? ANY_NUMBER : String(rounds ?? ""),
    target: String(target ?? ""),
  };
}

/** What cannot be typed is kept from `before`. */
export function parseSetup(typed: TypedSetup, before: Setup): Setup {
  const [rows, rounds, target] = allOrRefuse([
    orRefusal(() => inField("Rows", () => parseRows(typed.rows, before.rows ?? []))),
    orRefusal(() => inField("Rounds", () => parseRounds(cellText(typed.rounds)))),
    orRefusal(() => inField("Target", () => parseTarget(cellText(typed.target)))),
  ]);
  const hasRounds = rounds !== undefined || target !== undefined;
  if (hasRounds && rows.length > 0) {
    throw new Refusal("A sheet has named rows or rounds, not both. Empty Rows, or else Rounds and Target.");
  }
  const tie = before.tie && { tie: before.tie };
  if (!hasRounds) return { ...(rows.length > 0 ? { rows } : ONE_ROW), ...tie };
  return {
    ...(typeof rounds === "number" && { rounds }),
    ...(target && { target }),
    ...(target && before.goesOn && { goesOn: true }),
    ...tie,
  };
}

/** A line that spells a known row is that row, whatever signs its name has. */
function parseRows(text: string, known: readonly Row[]): Row[] {
  const knownRow = (line: string): Row | undefined => known.find((row) => formatRow(row) === line.trim());
  const lines = text.split(/[\r\n]+/).flatMap((line) => (knownRow(line) ? line : line.split(BETWEEN_ROWS)));
  const filled = lines.filter((line) => normalizeInput(line).trim() !== "");
  checkRowCount(filled.length);
  const rows = mapAll(filled, (line) => knownRow(line) ?? parseRow(line));
  if (rows[0]?.bonus) throw new Refusal(`${quote(rows[0].name)} is a bonus, so it needs rows above it.`);
  return rows;
}

export function checkRowCount(count: number): void {
  if (count > MAX_ROWS) throw new Refusal(`A sheet holds up to ${MAX_ROWS} rows, not ${formatCount(count)}.`);
}

function parseRounds(text: string): number | typeof ANY_NUMBER | undefined {
  if (text === "") return undefined;
  if (text.toLowerCase() === ANY_NUMBER) return ANY_NUMBER;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_SHEET_ROUNDS) return Number(text);
  throw new Refusal(`It cannot be ${quote(text)}. A sheet holds 1 to ${MAX_SHEET_ROUNDS} rounds, or type \`any\`.`);
}

function parseTarget(text: string): number | undefined {
  if (text === "") return undefined;
  const target = amountOf(text);
  if (target <= 0) throw new Refusal(`It cannot be ${quote(text)}. Type the total that ends the game, like \`100\`.`);
  return target;
}
