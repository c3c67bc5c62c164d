// A review as one picture: its big figures on felt, its champion in gold, and short lists on paper.
import { isolate } from "../domain/isolate.ts";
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
  type TextStyle,
  textWidth,
  truncate,
  WIDTH,
} from "./canvas.ts";

const EDGE = 32;
const INNER = WIDTH - 2 * EDGE;
const HEADER = 232;
const BANNER = 124;
const SECTION_HEADING = 56;
const ROW = 40;
const GAP = 18;
const NARROWEST_NAME = 70;
const GOLD = "#f6dd8f";
const DARK_GOLD = "#6b4e00";
const PALE_FELT = "#b9d8cc";
const BAR = "#d5e7de";
const TEXT = { size: 26 };
const NAMES = { size: 26, bold: true };

export interface PosterRow {
  readonly title?: string;
  /** The names of each side. */
  readonly sides?: readonly (readonly string[])[];
  readonly figure: string;
  /** The length of a bar behind the row, from 0 to 1. */
  readonly bar?: number;
}

export interface PosterSection {
  readonly emoji: string;
  readonly heading: string;
  readonly rows: readonly PosterRow[];
  /** How many of them the text has at most, and how many the picture has. */
  readonly most: number;
  readonly drawn: number;
}

export interface Poster {
  readonly heading: string;
  readonly subheading: string;
  readonly figures: readonly (readonly [count: string, noun: string])[];
  readonly champions:
    | { readonly label: string; readonly names: readonly string[]; readonly figure: string }
    | undefined;
  readonly sections: readonly PosterSection[];
  readonly remark?: string;
}

export function drawPoster(poster: Poster): Promise<Buffer> {
  const { champions, sections } = poster;
  const heightOf = ({ rows, drawn }: PosterSection): number => SECTION_HEADING + Math.min(rows.length, drawn) * ROW;
  let top = HEADER + (champions ? BANNER : 0);
  const height = sections.reduce((total, section) => total + heightOf(section), top + EDGE - 8);
  const { canvas, pen } = blankCanvas(WIDTH, height);
  drawPaper(pen, WIDTH, height);
  drawHeader(pen, poster);
  if (champions) drawChampions(pen, champions);
  for (const section of sections) {
    drawSection(pen, section, top);
    top += heightOf(section);
  }
  return encodePng(canvas);
}

function drawHeader(pen: Pen, { heading, subheading, figures }: Poster): void {
  drawBox(pen, [0, 0, WIDTH, HEADER], 20, FELT);
  pen.fillRect(0, HEADER / 2, WIDTH, HEADER / 2);
  const centred = { colour: PAPER, align: "center" } as const;
  drawText(pen, heading.toUpperCase(), WIDTH / 2, 36, { ...centred, size: 22, bold: true, colour: GOLD });
  drawText(pen, subheading, WIDTH / 2, 80, { ...centred, size: 46, bold: true, shrinkTo: INNER });
  const pitch = INNER / figures.length;
  for (const [index, [count, noun]] of figures.entries()) {
    const x = EDGE + (index + 0.5) * pitch;
    drawText(pen, count, x, 154, { ...centred, size: 52, bold: true, shrinkTo: pitch - GAP });
    drawText(pen, noun, x, 200, { ...centred, size: 24, colour: PALE_FELT });
  }
}

function drawChampions(pen: Pen, { label, names, figure }: NonNullable<Poster["champions"]>): void {
  const top = HEADER + 20;
  drawBox(pen, [EDGE - 8, top, INNER + 16, BANNER - 20], 16, GOLD);
  const caption = `★ ${label.toUpperCase()} · ${figure} ★`;
  drawText(pen, caption, WIDTH / 2, top + 26, { size: 22, bold: true, colour: DARK_GOLD, align: "center" });
  const style = { size: names.length > 1 ? 32 : 40, bold: true, align: "center" } as const;
  drawText(pen, fitSides(pen, [names], INNER - GAP, style), WIDTH / 2, top + 68, style);
}

function drawSection(pen: Pen, { heading, rows, drawn }: PosterSection, top: number): void {
  const style = { size: 22, bold: true, colour: FELT };
  const more = rows.length > drawn ? `+${formatCount(rows.length - drawn)} more` : "";
  const start = EDGE + textWidth(pen, heading.toUpperCase(), style) + 12;
  const end = WIDTH - EDGE - (more ? textWidth(pen, more, { size: 22 }) + 12 : 0);
  drawText(pen, heading.toUpperCase(), EDGE, top + 36, style);
  drawBox(pen, [start, top + 35, end - start, 2], 0, RULE);
  drawText(pen, more, WIDTH - EDGE, top + 36, { size: 22, colour: FADED_INK, align: "right" });

  const shown = rows.slice(0, drawn).map((row) => ({ ...row, title: row.title && drawableName(row.title, "A game") }));
  const widest = (widthOf: (row: PosterRow) => number): number => Math.max(...shown.map(widthOf));
  const figureWidth = Math.min(
    widest(({ figure }) => textWidth(pen, figure, TEXT)),
    INNER * 0.45,
  );
  const room = INNER - figureWidth - GAP;
  const namesWidth = widest(({ sides = [] }) => textWidth(pen, fitSides(pen, sides, room, NAMES), NAMES));
  // Titles and names share the room equally where both want more than half of it.
  const titleRoom = namesWidth > 0 ? Math.max(room - namesWidth, room / 2) - GAP : room;
  const titleWidth = Math.min(
    widest(({ title = "" }) => textWidth(pen, title, TEXT)),
    titleRoom,
  );
  const namesLeft = titleWidth > 0 ? titleWidth + GAP : 0;
  for (const [index, { title = "", sides = [], figure, bar }] of shown.entries()) {
    const y = top + SECTION_HEADING + (index + 0.5) * ROW;
    if (bar) drawBox(pen, [EDGE - 8, y - ROW / 2 + 2, Math.max((INNER + 16) * bar, 16), ROW - 5], 8, BAR);
    drawText(pen, title, EDGE, y, { ...TEXT, cutAt: sides.length > 0 ? titleWidth : room });
    drawText(pen, fitSides(pen, sides, room - namesLeft, NAMES), EDGE + namesLeft, y, NAMES);
    drawText(pen, figure, WIDTH - EDGE, y, { ...TEXT, align: "right", shrinkTo: figureWidth });
  }
}

/** The longest names are cut short first, so that everyone is still named. */
function fitSides(pen: Pen, sides: NonNullable<PosterRow["sides"]>, width: number, style: TextStyle): string {
  const drawable = sides.map((names) => names.map((name) => drawableName(name, "Someone")));
  const within = (nameWidth: number): string => {
    const cut = (name: string): string => isolate(truncate(pen, name, nameWidth, style));
    return drawable.map((names) => joinNames(names.map(cut))).join(" vs ");
  };
  let nameWidth = width;
  while (nameWidth > NARROWEST_NAME && textWidth(pen, within(nameWidth), style) > width) nameWidth *= 0.85;
  return truncate(pen, within(nameWidth), width, style);
}
