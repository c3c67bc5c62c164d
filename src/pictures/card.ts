import { type Card, numberLabel, suitName, suitSymbol } from "../domain/guess/card.ts";
import { blankCanvas, drawBox, drawText, encodePng, INK, type Pen } from "./canvas.ts";

const WIDTH = 240;
const HEIGHT = 336;
const RED = "#c4162a";

type Spot = readonly [column: number, row: number];

const sides = (...rows: number[]): Spot[] =>
  rows.flatMap((row): Spot[] => [
    [-1, row],
    [1, row],
  ]);
const middle = (...rows: number[]): Spot[] => rows.map((row) => [0, row]);

/** Where a standard deck puts its pips, from -1 to 1 each way. */
const PIPS: Readonly<Record<number, readonly Spot[]>> = {
  2: middle(-1, 1),
  3: middle(-1, 0, 1),
  4: sides(-1, 1),
  5: [...sides(-1, 1), ...middle(0)],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), ...middle(-0.5)],
  8: [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
  9: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)],
  10: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
};
const COURT_EMBLEMS: Readonly<Record<number, string>> = { 11: "♞", 12: "♛", 13: "♚" };

export function drawCard(card: Card): Promise<Buffer> {
  const { canvas, pen } = blankCanvas(WIDTH, HEIGHT);
  const colour = ["Hearts", "Diamonds"].includes(suitName(card.suit)) ? RED : INK;
  const suit = suitSymbol(card.suit);
  drawBox(pen, [1, 1, WIDTH - 2, HEIGHT - 2], 18, "#ffffff", "#a9adb4");
  pen.translate(WIDTH / 2, HEIGHT / 2);

  const emblem = COURT_EMBLEMS[card.number];
  if (emblem) drawBox(pen, [-68, -128, 136, 256], 8, "#fbf0d2", colour);
  for (const half of [-1, 1]) {
    mark(pen, numberLabel(card.number), half * 95, half * 139, 23, colour);
    mark(pen, suit, half * 95, half * 108, 24, colour);
    if (!emblem) continue;
    mark(pen, emblem, 0, half * 54, 86, colour);
    mark(pen, suit, half * 48, half * 107, 22, colour);
  }
  if (card.number === 1) mark(pen, suit, 0, 0, 118, colour);
  for (const [column, row] of PIPS[card.number] ?? []) mark(pen, suit, column * 46, row * 102, 46, colour);
  return encodePng(canvas);
}

/** Centres the glyph's ink, `height` tall, on the spot. The lower half of a card is upside down. */
function mark(pen: Pen, glyph: string, x: number, y: number, height: number, colour: string): void {
  const style = { size: Math.round(height / 0.73), bold: true, colour, align: "center" } as const;
  pen.save();
  pen.translate(x, y);
  if (y > 0) pen.rotate(Math.PI);
  if (glyph.length > 1) pen.scale(0.8, 1); // The 10 must fit the same corner.
  drawText(pen, "", 0, 0, style);
  const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = pen.measureText(glyph);
  drawText(pen, glyph, 0, (above - below) / 2, style);
  pen.restore();
}
