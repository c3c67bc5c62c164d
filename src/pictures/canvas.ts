import { createRequire } from "node:module";
import { type Canvas, createCanvas, GlobalFonts, PngFilter, type SKRSContext2D } from "@napi-rs/canvas";

const require = createRequire(import.meta.url);
// Under one family name, the weight that was registered last would be used for both.
GlobalFonts.registerFromPath(require.resolve("dejavu-fonts-ttf/ttf/DejaVuSans.ttf"), "Cardtable");
GlobalFonts.registerFromPath(require.resolve("dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf"), "CardtableBold");

/** The bundled font has no CJK, Indic or Thai letters. These fonts are used for them, if the host has any. */
const HOST_FONTS =
  /^(Noto Sans( CJK SC| Thai| Devanagari| Bengali| Tamil)|Noto Color Emoji|PingFang SC|Apple (SD Gothic Neo|Color Emoji)|Microsoft YaHei|Malgun Gothic|Nirmala UI|Segoe UI Emoji)$/;
const hostFonts = GlobalFonts.families.map(({ family }) => family).filter((family) => HOST_FONTS.test(family));

export const FONT_FAMILY = ["Cardtable", ...hostFonts].map((family) => `"${family}"`).join(", ");

/** Every picture has its own background, so it reads the same on Discord's dark and light themes. */
export const PAPER = "#fcfaf5";
export const INK = "#1e2228";
export const FADED_INK = "#555c66";
export const RULE = "#d6d1c4";
export const SHADE = "#eeeadf";
export const FELT = "#17493d";

/** A phone shows a picture about 320 points wide, so text on this width is set at 22 pixels or more. */
export const WIDTH = 720;
/** Around a score sheet. */
export const MARGIN = 20;

export type Pen = SKRSContext2D;

export function blankCanvas(width: number, height: number): { canvas: Canvas; pen: Pen } {
  const canvas = createCanvas(width, height);
  return { canvas, pen: canvas.getContext("2d") };
}

/** They would otherwise be kept until the heap is next collected. */
export function freePixels(canvas: Canvas): void {
  canvas.width = 1;
}

/** PNG row filters suit photographs. On flat colours they take over half the time, and make the file larger. */
export async function encodePng(canvas: Canvas): Promise<Buffer> {
  const png = await canvas.encode("png", { filters: PngFilter.None });
  freePixels(canvas);
  return png;
}

export function drawBox(
  pen: Pen,
  [x, y, width, height]: readonly [number, number, number, number],
  radius: number,
  fill: string,
  edge?: string,
): void {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fillStyle = fill;
  pen.fill();
  if (!edge) return;
  pen.strokeStyle = edge;
  pen.lineWidth = 2;
  pen.stroke();
}

export function drawPaper(pen: Pen, width: number, height: number): void {
  drawBox(pen, [1, 1, width - 2, height - 2], 20, PAPER, RULE);
}

/** The paper of a score sheet, with its title and its date. */
export function drawSheetHeading(pen: Pen, height: number, title: string, date: string): void {
  drawPaper(pen, WIDTH, height);
  drawText(pen, title, MARGIN + 4, 38, { size: 30, bold: true, cutAt: 510 });
  drawText(pen, date, WIDTH - MARGIN - 4, 38, { size: 24, colour: FADED_INK, align: "right" });
}

export interface TextStyle {
  readonly size: number;
  readonly bold?: boolean;
  readonly colour?: string;
  readonly align?: "left" | "center" | "right";
  /** A name that is wider is cut short. */
  readonly cutAt?: number;
  /** A number that is wider is set smaller, since part of a number would be a wrong one. */
  readonly shrinkTo?: number;
}

function fontOf({ size, bold }: TextStyle): string {
  return `${bold ? `bold ${size}px "CardtableBold",` : `${size}px`} ${FONT_FAMILY}`;
}

export function textWidth(pen: Pen, text: string, style: TextStyle): number {
  pen.font = fontOf(style);
  return pen.measureText(text).width;
}

/** Writes one line, centred on `y`. */
export function drawText(pen: Pen, text: string, x: number, y: number, style: TextStyle): void {
  pen.font = fontOf(style);
  const share = style.shrinkTo ? style.shrinkTo / pen.measureText(text).width : 1;
  if (share < 1) pen.font = fontOf({ ...style, size: Math.floor(style.size * share) });
  pen.fillStyle = style.colour ?? INK;
  pen.textAlign = style.align ?? "left";
  pen.textBaseline = "middle";
  pen.fillText(style.cutAt ? truncate(pen, text, style.cutAt, style) : text, x, y);
}

function graphemes(text: string): string[] {
  return [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
}

export function truncate(pen: Pen, text: string, width: number, style: TextStyle): string {
  if (text === "" || textWidth(pen, text, style) <= width) return text;
  const kept = graphemes(text);
  while (kept.length > 1 && pen.measureText(`${kept.join("")}…`).width > width) kept.pop();
  return `${kept.join("").trimEnd()}…`;
}

const glyphCanvas = blankCanvas(32, 32);

function pixelsOf(character: string): Buffer {
  glyphCanvas.pen.clearRect(0, 0, 32, 32);
  drawText(glyphCanvas.pen, character, 2, 16, { size: 24 });
  return Buffer.from(glyphCanvas.canvas.data());
}

const MISSING_GLYPH = pixelsOf("\u{10ffff}");

/** Drops the characters that no font here can draw, and returns `standIn` if that leaves no letter. */
export function drawableName(name: string, standIn: string): string {
  const canDraw = (grapheme: string): boolean =>
    [...grapheme].every(
      (point) => /\p{Default_Ignorable_Code_Point}|[ -~]/u.test(point) || !pixelsOf(point).equals(MISSING_GLYPH),
    );
  const left = graphemes(name).filter(canDraw).join("").trim();
  return left === name || /\p{L}/u.test(left) ? left : standIn;
}
