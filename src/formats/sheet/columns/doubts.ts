// Why a column of numbers may not be a player's, although its heading could be a name.
import { sum } from "../../../domain/numbers.ts";
import { quote } from "../../../domain/refusal.ts";
import { containsName } from "../../../domain/text.ts";
import { isBlank, wholeNumberIn } from "../../score-cell.ts";
import { peek, type Row } from "../rows.ts";

const ROWS_COMPARED = 100;
/** Pairs are looked for among this many of the other columns, which keeps a wide sheet quick. */
const PAIRED_COLUMNS = 12;

export interface Figures {
  readonly index: number;
  readonly name: string;
  /** Undefined where a cell is blank, and NaN where it is no whole number. */
  readonly values: readonly (number | undefined)[];
}

export function figuresOf(index: number, name: string, rows: readonly Row[]): Figures {
  const cells = rows.slice(0, ROWS_COMPARED).map((row) => peek(row, { index }));
  return { index, name, values: cells.map((cell) => (isBlank(cell) ? undefined : wholeNumberIn(cell))) };
}

function stepsOf(numbers: readonly number[]): number[] {
  return numbers.slice(1).map((number, at) => number - Number(numbers[at]));
}

/**
 * `1 2 3` and `7 7 8 9` rise, as games' numbers do. `1 2 3 1 2` restarts, as rounds do. Two scores are one apart
 * too often to doubt them, unless they stand where a number would: `isLeading`, before two more columns of figures.
 */
export function countingPattern(cells: readonly string[], isLeading: boolean): "rises" | "restarts" | undefined {
  const numbers = cells.map(wholeNumberIn);
  const steps = stepsOf(numbers);
  const enough = isLeading ? 1 : 2;
  for (const step of [1, -1]) {
    const moves = steps.filter((each) => each === step).length;
    const isLongEnough = moves > 1 || (moves === enough && (numbers.length === 2 ? step > 0 : numbers[0] === 1));
    if (isLongEnough && steps.every((each) => each === step || each === 0)) return "rises";
  }
  const isRounds = steps.every((step, at) => step === 0 || step === 1 || numbers[at + 1] === 1);
  return isRounds && numbers[0] === 1 && steps.length > enough && steps.some((step) => step < 0)
    ? "restarts"
    : undefined;
}

/** The doubts by column index. Of three columns where one is the sum of two, the last is doubted. */
export function findDoubts(columns: readonly Figures[]): Map<number, string> {
  const doubts = new Map<number, string>();
  const trusted = (among: readonly Figures[]): Figures[] => among.filter(({ index }) => !doubts.has(index));
  const check = (find: (column: Figures, others: Figures[], at: number) => string | undefined): void => {
    for (const [at, column] of columns.entries()) {
      const doubt = doubts.has(column.index) ? undefined : find(column, trusted(columns.toSpliced(at, 1)), at);
      if (doubt) doubts.set(column.index, doubt);
    }
  };
  check(oddShape);
  check((column, _, at) => relation(column, trusted(columns.slice(0, at))));
  check(relation);
  return doubts;
}

function filled({ values }: Figures): number[] {
  return values.filter((value) => value !== undefined);
}

function oddShape(column: Figures, others: readonly Figures[]): string | undefined {
  const isFractions = (each: Figures): boolean => filled(each).filter(Number.isNaN).length * 2 > filled(each).length;
  const isFlags = (each: Figures): boolean => filled(each).every((value) => value === 0 || value === 1);
  const numbers = filled(column);
  const steps = stepsOf(numbers);
  const isOneWay = [1, -1].some(
    (way) => steps.every((step) => step * way >= 0) && steps.filter((step) => step * way > 0).length > 5,
  );
  if (isOneWay) return "only moves one way";
  if (others.filter((other) => !isFractions(other)).length < 2) return undefined;
  if (isFractions(column)) return "is not whole numbers";
  if (steps.length > 1 && steps.every((step) => step === 0)) return "never changes";
  return steps.length > 2 && isFlags(column) && !others.some(isFlags) ? "has only 0 and 1" : undefined;
}

/** One row could agree by chance. In a longer column, one row in ten may have a slip. */
function follows({ values }: Figures, expected: (row: number) => number | undefined, leastHits = 2): boolean {
  let [hits, misses] = [0, 0];
  for (const [row, value] of values.entries()) {
    if (value === undefined) continue;
    if (value !== expected(row)) misses++;
    else if (value !== 0) hits++;
    if (misses > hits + 2) return false;
  }
  return hits >= leastHits && misses * 10 <= hits;
}

export function isSumOf(column: Figures, parts: readonly Figures[]): boolean {
  return follows(column, (row) => overRow(parts, row, sum));
}

export function isMostlySumOf(column: Figures, parts: readonly Figures[]): boolean {
  const gaps = column.values.map((value, row) => Number(value) - sum(parts.map((part) => part.values[row] ?? 0)));
  return gaps.filter(Boolean).length <= gaps.filter((gap) => gap === 0).length;
}

function overRow(parts: readonly Figures[], row: number, combine: (values: number[]) => number): number | undefined {
  const values = parts.map((part) => part.values[row]).filter((value) => value !== undefined);
  return values.length > 1 ? combine(values) : undefined;
}

const OVER_ALL: Readonly<Record<string, (values: number[]) => number>> = {
  "equals the sum of other columns": sum,
  "equals the highest score": (values) => Math.max(...values),
  "equals the lowest score": (values) => Math.min(...values),
  "equals the gap between scores": (values) => Math.max(...values) - Math.min(...values),
  "equals the winner's lead": (values) => -Number(stepsOf(values.toSorted((a, b) => b - a))[0]),
};

function relation(column: Figures, others: readonly Figures[]): string | undefined {
  const sizes = { ...column, values: column.values.map((value) => value && Math.abs(value)) };
  const near = others.slice(-PAIRED_COLUMNS);
  for (const [at, first] of near.entries()) {
    const upTo = (from: number, to?: number): number => sum(first.values.slice(from, to).map((value) => value || 0));
    const leastHits = containsName(column.name, first.name) ? 1 : 2;
    if (follows(column, (row) => upTo(0, row + 1), leastHits) || follows(column, upTo, leastHits))
      return `is a running total of ${quote(first.name)}`;
    for (const second of near.slice(at + 1)) {
      const gap = (row: number): number => Math.abs(Number(first.values[row]) - Number(second.values[row]));
      const link = isSumOf(column, [first, second]) ? "sum" : follows(sizes, gap) && "difference";
      if (link) return `equals the ${link} of ${quote(first.name)} and ${quote(second.name)}`;
    }
  }
  const groups = likelyPlayers(others);
  const fits = (combine: (values: number[]) => number): boolean =>
    groups.some((players) => follows(column, (row) => overRow(players, row, combine)));
  return Object.entries(OVER_ALL).find(([, combine]) => fits(combine))?.[0];
}

/** Up to two of the columns may be helpers themselves, and would hide a sum of the rest. */
function likelyPlayers(columns: readonly Figures[]): (readonly Figures[])[] {
  const suspects = columns.length > PAIRED_COLUMNS ? [] : columns;
  const without = (...left: Figures[]): Figures[] => columns.filter((column) => !left.includes(column));
  return [columns, ...suspects.flatMap((first, at) => suspects.slice(at).map((second) => without(first, second)))];
}
