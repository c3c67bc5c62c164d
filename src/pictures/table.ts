// A sheet of points as a paper score pad: a column for each side, and the totals at the foot.
import {
  blankCanvas,
  drawableName,
  drawBox,
  drawSheetHeading,
  drawText,
  encodePng,
  FADED_INK,
  FELT,
  INK,
  MARGIN,
  PAPER,
  type Pen,
  SHADE,
  textWidth,
  WIDTH,
} from "./canvas.ts";

const HEADING = 70;
const NAME_LINE = 30;
const SLANTED_NAMES = 128;
const ROW = 46;
const TOTALS = 96;
/** More columns leave too little room for a name across the top. */
const MOST_UPRIGHT = 5;
const LETTERS_IN_NARROW_COLUMN = 3;
/** Of a total, at the smallest size that a phone shows well. */
const DIGIT_WIDTH = 18;
const OVERHANG = 17;
const SLANT = -Math.PI / 3;
const LINES_OF_A_TEAM = 3;
const LEADER_TINT = "#dcebe3";

export interface TableColumn {
  /** A team has several. */
  readonly names: readonly string[];
  readonly total: string;
  /** A word under the total, for a side that is not behind. */
  readonly verdict: string | undefined;
}

export interface TablePicture {
  readonly title: string;
  readonly date: string;
  readonly columns: readonly TableColumn[];
  readonly rows: readonly { readonly name: string; readonly cells: readonly (number | null)[] }[];
  readonly lowestWins: boolean;
  /** Which rows these are, if the sheet has more. */
  readonly remark: string | undefined;
}

/** Where the columns are. */
interface Grid {
  readonly left: number;
  readonly pitch: number;
}

export function drawTable({ title, date, columns, rows, lowestWins, remark }: TablePicture): Promise<Buffer> {
  const hasLongName = columns.some(({ names }) => names.join(" ").length > LETTERS_IN_NARROW_COLUMN);
  const isSlanted = columns.length > MOST_UPRIGHT && hasLongName;
  const left = MARGIN + labelWidth(rows, columns.length);
  // A slanted name leans out to the right of its column.
  const grid = { left, pitch: (WIDTH - MARGIN - left - (isSlanted ? 22 : 0)) / columns.length };
  const teamLines = Math.min(Math.max(...columns.map(({ names }) => names.length)), LINES_OF_A_TEAM);
  const top = HEADING + (isSlanted ? SLANTED_NAMES : teamLines * NAME_LINE + 14);
  const foot = top + rows.length * ROW + 8;
  const height = foot + TOTALS + (remark ? 36 : 0) + MARGIN;
  const { canvas, pen } = blankCanvas(WIDTH, height);
  drawSheetHeading(pen, height, drawableName(title, "Score sheet"), date);

  pen.fillStyle = SHADE;
  for (let row = 0; row < rows.length; row += 2) pen.fillRect(MARGIN, top + row * ROW, WIDTH - 2 * MARGIN, ROW);
  for (const [index, column] of columns.entries()) {
    const x = grid.left + index * grid.pitch;
    const names = column.names.map((name) => drawableName(name, `Player ${index + 1}`));
    pen.fillStyle = LEADER_TINT;
    if (column.verdict && columns.some(({ verdict }) => !verdict))
      pen.fillRect(x + 3, top, grid.pitch - 6, foot - top + 14);
    if (isSlanted) drawSlantedNames(pen, names, x + grid.pitch / 2, top);
    else drawNames(pen, names, x + grid.pitch / 2, top, grid.pitch);
  }
  drawTotals(pen, columns, foot, grid);
  for (const [index, { name, cells }] of rows.entries()) {
    const middle = top + (index + 0.5) * ROW + 1;
    drawRowName(pen, drawableName(name, `Row ${index + 1}`), middle, left - MARGIN - 12);
    drawCells(pen, cells, middle, grid, lowestWins);
  }
  if (rows.length > 0) drawText(pen, "Total", MARGIN + 8, foot + TOTALS / 2, { size: 26, bold: true });
  if (remark) drawText(pen, remark, MARGIN + 8, foot + TOTALS + 24, { size: 22, colour: FADED_INK });
  return encodePng(canvas);
}

function labelWidth(rows: TablePicture["rows"], columns: number): number {
  if (rows.length === 0) return 0;
  const longest = Math.max(...rows.map(({ name }) => name.length));
  return Math.min(Math.max(longest * 13 + 24, 110), columns > MOST_UPRIGHT ? 160 : 240);
}

function drawNames(pen: Pen, names: readonly string[], centre: number, bottom: number, width: number): void {
  const more = names.length - LINES_OF_A_TEAM + 1;
  const shown = names.length > LINES_OF_A_TEAM ? [...names.slice(0, LINES_OF_A_TEAM - 1), `+${more}`] : names;
  for (const [line, name] of shown.toReversed().entries()) {
    const style = { size: width < 120 ? 22 : 26, bold: true, align: "center", cutAt: width - 6 } as const;
    drawText(pen, name, centre, bottom - 22 - line * NAME_LINE, style);
  }
}

function drawSlantedNames(pen: Pen, names: readonly string[], centre: number, bottom: number): void {
  pen.save();
  pen.translate(centre - 8, bottom - 10);
  pen.rotate(SLANT);
  drawText(pen, names.join(" & "), 0, 0, { size: 22, bold: true, cutAt: SLANTED_NAMES + 6 });
  pen.restore();
}

/** A name that is too wide goes on two lines. */
function drawRowName(pen: Pen, name: string, middle: number, width: number): void {
  const words = name.split(" ");
  const style = { size: 22, cutAt: width };
  if (words.length === 1 || textWidth(pen, name, style) <= width) {
    drawText(pen, name, MARGIN + 8, middle, style);
    return;
  }
  const half = Math.ceil(words.length / 2);
  drawText(pen, words.slice(0, half).join(" "), MARGIN + 8, middle - 11, style);
  drawText(pen, words.slice(half).join(" "), MARGIN + 8, middle + 10, style);
}

/** The best of a row is bold, unless all are level. */
function drawCells(pen: Pen, cells: readonly (number | null)[], middle: number, grid: Grid, lowestWins: boolean): void {
  const scores = cells.filter((cell) => cell !== null);
  const best = lowestWins ? Math.min(...scores) : Math.max(...scores);
  const isContested = scores.length === cells.length && scores.some((score) => score !== best);
  for (const [index, cell] of cells.entries()) {
    if (cell === null) continue;
    const style = {
      size: grid.pitch < 75 ? 22 : 26,
      bold: isContested && cell === best,
      align: "center",
      shrinkTo: grid.pitch - 8,
    } as const;
    drawText(pen, String(cell), grid.left + (index + 0.5) * grid.pitch, middle, style);
  }
}

function drawTotals(pen: Pen, columns: readonly TableColumn[], top: number, { left, pitch }: Grid): void {
  // Long totals in narrow columns take turns in two lines, which gives each more width.
  const isCrowded = columns.some(({ total }) => total.length * DIGIT_WIDTH > pitch);
  const width = isCrowded ? pitch + 2 * OVERHANG : pitch - 6;
  const height = isCrowded ? TOTALS / 2 - 2 : TOTALS;
  for (const [index, { total, verdict }] of columns.entries()) {
    const centre = left + (index + 0.5) * pitch;
    const y = top + (isCrowded ? (index % 2) * (TOTALS / 2) : 0);
    const style = { colour: verdict ? PAPER : INK, align: "center", shrinkTo: width - 6 } as const;
    const word = !isCrowded && (pitch < 110 ? verdict?.replace(/^★.*/, "★") : verdict);
    drawBox(pen, [centre - width / 2, y, width, height], 12, verdict ? FELT : SHADE);
    const size = isCrowded || pitch < 90 ? 32 : 44;
    drawText(pen, total, centre, y + (word ? 40 : height / 2 + 1), { ...style, size, bold: true });
    if (word) drawText(pen, word, centre, y + 77, { ...style, size: 22 });
  }
}
