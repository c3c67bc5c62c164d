import { type Card, numberLabel, suitName, suitSymbol } from "../domain/guess/card.ts";
import { blankCanvas, drawBox, drawText, encodePng, INK } from "./canvas.ts";

// Discord shows a thumbnail 80 points tall, which has room for the number and the suit but not for pips.
const WIDTH = 114;
const HEIGHT = 160;
const RED = "#c4162a";

export function drawCard(card: Pick<Card, "suit" | "number">): Promise<Buffer> {
  const { canvas, pen } = blankCanvas(WIDTH, HEIGHT);
  const colour = ["Hearts", "Diamonds"].includes(suitName(card.suit)) ? RED : INK;
  drawBox(pen, [1, 1, WIDTH - 2, HEIGHT - 2], 12, "#ffffff", "#a9adb4");
  drawText(pen, numberLabel(card.number), WIDTH / 2, 46, { size: 60, bold: true, colour, align: "center" });
  drawText(pen, suitSymbol(card.suit), WIDTH / 2, 114, { size: 80, colour, align: "center" });
  return encodePng(canvas);
}
