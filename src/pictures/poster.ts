// A review as one picture: its big figures on felt, its champion in gold, and short lists on paper.
import { isolate } from "../domain/isolate.ts";
import { sum } from "../domain/numbers.ts";
import { formatCount, joinNames } from "../domain/text.ts";
import {
  blankCanvas,
  drawableName,
  drawBox,
  drawPaper,
  drawText,
  encodePng,
  FADED_INK,
  FELT,
  PAPER,
  type Pen,
  RULE,
  SHADE,
  type TextStyle,
  textWidth,
  truncate,
  WIDTH,
} from "./canvas.ts";

const EDGE = 32;
const INNER = WIDTH - 2 * EDGE;
const HEADER = 196;
const BANNER = 106;
const SECTION_HEADING = 46;
const ROW = 36;
const LABEL_WIDTH = 128;
const GAP = 18;
const NARROWEST_NAME = 70;
const LISTED_IN_A_LINE = 8;
const GOLD = "#f6dd8f";
const DARK_GOLD = "#6b4e00";
const PALE_FELT = "#b9d8cc";
const BAR = "#d5e7de";
const TEXT = { size: 26 };
const NAMES = { size: 26, bold: true };
const LABEL = { size: 22, bold: true, colour: FELT };
/** For a name that no font here can draw. */
const STAND_IN = "(see below)";

export interface PosterRow {
  readonly title?: string;
  /** The names of each side. */
  readonly sides?: readonly (readonly string[])[];
  readonly figure: string;
  /** The length of a bar behind the row, from 0 to 1. */
  readonly bar?: number;
}

export interface PosterList {
  readonly emoji: string;
  readonly heading: string;
  readonly rows: readonly PosterRow[];
  /** How many of them the picture has room for. */
  readonly drawn: number;
}

/** A list that takes one line, after a word for its heading. */
export interface PosterLine extends Omit<PosterList, "drawn"> {
  readonly label: string;
}

export interface Poster {
  readonly heading: string;
  readonly subheading: string;
  readonly figures: readonly (readonly [count: string, noun: string])[];
  readonly champions?: { readonly label: string; readonly names: readonly string[]; readonly figure: string };
  readonly lists: readonly PosterList[];
  readonly brief: readonly PosterLine[];
  readonly remark?: string;
}

/** A phone shrinks a picture that is over about 900 pixels tall, so the lists are short. */
export function drawPoster(poster: Poster): Promise<Buffer> {
  const { champions, lists, brief } = poster;
  const heightOf = ({ rows, drawn }: PosterList): number => SECTION_HEADING + Math.min(rows.length, drawn) * ROW;
  const briefHeight = brief.length > 0 ? GAP + brief.length * ROW : 0;
  let top = HEADER + (champions ? BANNER : 0);
  const height = top + sum(lists.map(heightOf)) + briefHeight + GAP;
  const { canvas, pen } = blankCanvas(WIDTH, height);
  drawPaper(pen, WIDTH, height);
  drawHeader(pen, poster);
  if (champions) drawChampions(pen, champions);
  for (const list of lists) {
    drawList(pen, list, top);
    top += heightOf(list);
  }
  if (brief.length > 0) drawBox(pen, [EDGE - 8, top + GAP - 6, INNER + 16, briefHeight - 8], 12, SHADE);
  for (const [index, line] of brief.entries()) drawLine(pen, line, top + GAP + index * ROW);
  return encodePng(canvas);
}

function drawHeader(pen: Pen, { heading, subheading, figures }: Poster): void {
  drawBox(pen, [0, 0, WIDTH, HEADER], 20, FELT);
  pen.fillRect(0, HEADER / 2, WIDTH, HEADER / 2);
  const centred = { colour: PAPER, align: "center" } as const;
  drawText(pen, heading.toUpperCase(), WIDTH / 2, 28, { ...centred, size: 22, bold: true, colour: GOLD });
  drawText(pen, subheading, WIDTH / 2, 68, { ...centred, size: 44, bold: true, shrinkTo: INNER });
  const pitch = INNER / figures.length;
  for (const [index, [count, noun]] of figures.entries()) {
    const x = EDGE + (index + 0.5) * pitch;
    drawText(pen, count, x, 130, { ...centred, size: 48, bold: true, shrinkTo: pitch - GAP });
    drawText(pen, noun, x, 170, { ...centred, size: 24, colour: PALE_FELT });
  }
}

function drawChampions(pen: Pen, { label, names, figure }: NonNullable<Poster["champions"]>): void {
  const top = HEADER + 16;
  drawBox(pen, [EDGE - 8, top, INNER + 16, BANNER - 16], 16, GOLD);
  const caption = `★ ${label.toUpperCase()} · ${figure} ★`;
  drawText(pen, caption, WIDTH / 2, top + 22, { size: 22, bold: true, colour: DARK_GOLD, align: "center" });
  const style = { size: names.length > 1 ? 32 : 40, bold: true, align: "center" } as const;
  drawText(pen, fitSides(pen, [names], INNER - GAP, style), WIDTH / 2, top + 60, style);
}

function drawList(pen: Pen, { heading, rows, drawn }: PosterList, top: number): void {
  const more = rows.length > drawn ? `+${formatCount(rows.length - drawn)} more` : "";
  const start = EDGE + textWidth(pen, heading.toUpperCase(), LABEL) + 12;
  const end = WIDTH - EDGE - (more ? textWidth(pen, more, { size: 22 }) + 12 : 0);
  drawText(pen, heading.toUpperCase(), EDGE, top + 28, LABEL);
  drawBox(pen, [start, top + 27, end - start, 2], 0, RULE);
  drawText(pen, more, WIDTH - EDGE, top + 28, { size: 22, colour: FADED_INK, align: "right" });
  drawRows(pen, rows.slice(0, drawn).map(withDrawableTitle), EDGE, top + SECTION_HEADING);
}

function drawLine(pen: Pen, { label, rows }: PosterLine, top: number): void {
  const titles = rows.slice(0, LISTED_IN_A_LINE).map((row) => withDrawableTitle(row).title);
  const joined = { title: titles.join(", "), figure: `${formatCount(rows.length)} in all` };
  drawText(pen, label.toUpperCase(), EDGE, top + ROW / 2, LABEL);
  drawRows(pen, rows.length > 1 ? [joined] : rows.map(withDrawableTitle), EDGE + LABEL_WIDTH, top);
}

function withDrawableTitle(row: PosterRow): PosterRow {
  return { ...row, title: row.title && drawableName(row.title, STAND_IN) };
}

function drawRows(pen: Pen, rows: readonly PosterRow[], left: number, top: number): void {
  const widest = (widthOf: (row: PosterRow) => number): number => Math.max(...rows.map(widthOf));
  const wantedByFigures = widest(({ figure }) => textWidth(pen, figure, TEXT));
  const figureWidth = Math.min(wantedByFigures, INNER * 0.4);
  const room = WIDTH - EDGE - left - figureWidth - GAP;
  const wantedByNames = widest(({ sides = [] }) => textWidth(pen, fitSides(pen, sides, room, NAMES), NAMES));
  const wantedByTitles = widest(({ title = "" }) => textWidth(pen, title, TEXT));
  // Titles and names share the room equally where both want more than half of it.
  const titleRoom = wantedByNames > 0 ? Math.max(room - wantedByNames, room / 2) - GAP : room;
  const titleWidth = Math.min(wantedByTitles, titleRoom);
  const namesLeft = titleWidth > 0 ? titleWidth + GAP : 0;
  for (const [index, { title = "", sides = [], figure, bar }] of rows.entries()) {
    const y = top + (index + 0.5) * ROW;
    if (bar) drawBox(pen, [left - 8, y - ROW / 2 + 1, Math.max((INNER + 16) * bar, 16), ROW - 4], 8, BAR);
    drawText(pen, title, left, y, { ...TEXT, cutAt: sides.length > 0 ? titleWidth : room });
    drawText(pen, fitSides(pen, sides, room - namesLeft, NAMES), left + namesLeft, y, NAMES);
    drawText(pen, figure, WIDTH - EDGE, y, { ...TEXT, align: "right", shrinkTo: figureWidth });
  }
}

/** The longest names are cut short first, so that everyone is still named. */
function fitSides(pen: Pen, sides: NonNullable<PosterRow["sides"]>, width: number, style: TextStyle): string {
  const drawable = sides.map((names) => names.map((name) => drawableName(name, STAND_IN)));
  const within = (nameWidth: number): string => {
    const cut = (name: string): string => isolate(truncate(pen, name, nameWidth, style));
    return drawable.map((names) => joinNames(names.map(cut))).join(" vs ");
  };
  let nameWidth = width;
  while (nameWidth > NARROWEST_NAME && textWidth(pen, within(nameWidth), style) > width) nameWidth *= 0.85;
  return truncate(pen, within(nameWidth), width, style);
}
