// A row of a score sheet: how people write it, and what a cell in it is worth.
import { ARITHMETIC, addUp, checkScore, withoutEnding } from "../log/score.ts";
import { range, sum } from "../numbers.ts";
import { quote, Refusal, spelling } from "../refusal.ts";
import { normalizeInput, parseLine } from "../text.ts";

export const MAX_ROW_NAME_LENGTH = 32;
export const MAX_TABLE_LENGTH = 20;
export const MAX_CELL_TEXT_LENGTH = 100;
const MOST_SYMBOLS = 20;
const SET_OF_SYMBOLS = 7;

/** With only a name, its cells are points. */
export interface Row {
  readonly name: string;
  /** `Cities x2`: the points for each one counted. */
  readonly times?: number;
  /** `Coins /3`: how many make one point. */
  readonly per?: number;
  /** `Fields = -1 -1 1 2`: the points for a count of 0, 1, 2 and so on. The last holds for any higher count. */
  readonly table?: readonly number[];
  /** `Science = science`: the symbols of 7 Wonders. */
  readonly isScience?: true;
  /** `Bonus = 35 from 63`: points for whoever has that many in the rows above. Nobody fills it in. */
  readonly bonus?: { readonly points: number; readonly from: number };
}

const FACTOR = String.raw`-?\d{1,6}(?:[.,]\d\d?)?`;
const TIMES = new RegExp(String.raw`(?:(?: | ?\()x| ?\(?[×*]) ?(${FACTOR})\)?$| \(?(${FACTOR}) ?[x×]\)?$`, "i");
/** `Age 1/3` is a name. */
const PER = /(?: |(?<!\d))\(?[/÷] ?(\d{1,6})\)?$/;
const EXPRESSION = new RegExp(`^(?:${ARITHMETIC})$`, "i");

export function parseRow(typed: string): Row {
  const text = typed.replace(/\s+/g, " ").trim();
  const keys = normalizeInput(text);
  const nameUpTo = (end: number): string =>
    parseLine(text.slice(0, end), "name", MAX_ROW_NAME_LENGTH, `The row ${quote(text)} has no name.`);

  const equals = keys.indexOf("=");
  if (equals >= 0) return { name: nameUpTo(equals), ...parseScoring(keys.slice(equals + 1).trim(), text) };
  const times = TIMES.exec(keys);
  if (times) return { name: nameUpTo(times.index), times: Number(String(times[1] ?? times[2]).replace(",", ".")) + 0 };
  const per = PER.exec(keys);
  if (!per) return { name: nameUpTo(text.length) };
  if (Number(per[1]) === 0) throw new Refusal(`${quote(text)} divides by 0. Write it like \`Coins /3\`.`);
  return { name: nameUpTo(per.index), per: Number(per[1]) };
}

function parseScoring(keys: string, text: string): Omit<Row, "name"> {
  if (keys.toLowerCase() === "science") return { isScience: true };
  const [, points, from] = /^(-?\d{1,6}) from (\d{1,6})$/i.exec(keys) ?? [];
  if (points) return { bonus: { points: Number(points), from: Number(from) } };
  const table = keys.split(/[ ,]+/);
  if (table.length >= 2 && table.length <= MAX_TABLE_LENGTH && table.every((each) => /^-?\d{1,6}$/.test(each))) {
    return { table: table.map(Number) };
  }
  throw new Refusal(
    `I can't read ${quote(text)}. After \`=\` come the points for 0, 1, 2 and up to ${MAX_TABLE_LENGTH - 1} of a thing, like \`Sets = 0 1 3 6\`.`,
  );
}

export function formatRow({ name, times, per, table, isScience, bonus }: Row): string {
  if (times !== undefined) return `${name} x${times}`;
  if (per) return `${name} /${per}`;
  if (table) return `${name} = ${table.join(" ")}`;
  if (bonus) return `${name} = ${bonus.points} from ${bonus.from}`;
  return isScience ? `${name} = science` : name;
}

/** The points of a row that one either has or has not, such as the longest road. */
export function prizeOf({ table }: Row): number | undefined {
  return table?.length === 2 && table[0] === 0 ? table[1] : undefined;
}

/** A cell as it is kept: what was typed, in plain keys and on one line. */
export function cellText(typed: string): string {
  return withoutEnding(normalizeInput(typed).replace(/\s+/g, " ").trim());
}

/** What a cell that is not empty is worth. */
export function pointsOf(row: Row, cell: string): number {
  if (row.isScience) return scienceOf(cell);
  const { times, per, table } = row;
  const amount = amountOf(cell);
  if (times === undefined && !per && !table) return amount;

  if (amount < 0) throw new Refusal(`${quote(cell)} is below 0. This row takes how many, and works out the points.`);
  if (times !== undefined) return checkScore(Number((amount * times).toFixed(2)));
  if (!table) return Math.floor(amount / Number(per));
  const prize = prizeOf(row);
  if (prize !== undefined && ![0, 1, prize].includes(amount)) {
    throw new Refusal(`It cannot be ${quote(cell)}. Type \`1\` for yes, which gives ${prize}, or \`0\` for no.`);
  }
  if (!Number.isInteger(amount)) throw new Refusal(`It cannot be ${quote(cell)}. This row takes a whole number.`);
  return Number(table[Math.min(amount, table.length - 1)]);
}

/** The number that a cell's arithmetic makes, before its row turns that into points. */
export function amountOf(cell: string): number {
  if (/^-?\d{1,9}$/.test(cell)) return Number(cell) + 0; // A long sheet has thousands of these.
  const keys = cell.replace(/^= ?/, "");
  if (/^-?\d+( \d+)+$/.test(keys)) {
    const asOne = spelling(keys.replaceAll(" ", ""));
    const asSum = spelling(keys.replaceAll(" ", " + "));
    throw new Refusal(`${quote(cell)} could be one number or several. Write ${asOne} or ${asSum}.`);
  }
  if (EXPRESSION.test(keys) && !/\d \d/.test(keys)) return addUp(keys);
  throw new Refusal(`I can't read ${quote(cell)}. Type a number, like \`12\` or \`-3\`, or a sum, like \`5 + 2 x 3\`.`);
}

/** Each symbol scores its count squared, and each full set 7 more. A fourth count is of wild symbols. */
function scienceOf(cell: string): number {
  const counts = /^\d+([ ,/]+\d+){1,3}$/.test(cell) ? cell.split(/\D+/).map(Number) : [];
  if (counts.length === 0 || counts.some((count) => count > MOST_SYMBOLS)) {
    // Nobody has eight of one symbol, and 0 and 1 are worth the same either way.
    if (cell.startsWith("=") || /^([0189]|[1-9]\d)$/.test(cell)) return amountOf(cell);
    throw new Refusal(
      `I can't read ${quote(cell)}. Count each symbol and any wild ones, like \`3 2 1\` or \`3 2 1 1\`, or give the points, like \`= 21\`.`,
    );
  }
  const [first, second, third = 0, wild = 0] = counts as [number, number, number?, number?];
  const choices = range(0, wild).flatMap((toFirst) =>
    range(0, wild - toFirst).map((toSecond) => [first + toFirst, second + toSecond, third + wild - toFirst - toSecond]),
  );
  const worth = (symbols: number[]): number =>
    sum(symbols.map((count) => count ** 2)) + SET_OF_SYMBOLS * Math.min(...symbols);
  return Math.max(...choices.map(worth));
}
