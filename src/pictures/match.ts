import { COLOURS, type Colour, type Expedition } from "../domain/lost-cities/expedition.ts";
import { Hand } from "../domain/lost-cities/hand.ts";
import { Match, type RoundEntry } from "../domain/lost-cities/match.ts";
import type { Cells } from "../domain/sheets/score-sheet.ts";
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
  RULE,
  SHADE,
  WIDTH,
} from "./canvas.ts";

const HEADER = 216;
const ROUND_TITLE = 44;
const ROW = 60;
const NAME_WIDTH = 136;
const TOTAL_WIDTH = 92;

const TINTS: Readonly<Record<Colour, string>> = {
  yellow: "#f8dc62",
  blue: "#a3c8f5",
  white: "#ffffff",
  green: "#a3dba4",
  red: "#f5a9a0",
  purple: "#d3b4f0",
};

export interface MatchPicture {
  readonly colours: number;
  readonly cells: Cells;
  readonly names: readonly string[];
  /** A word under each total, for a player who is not behind. */
  readonly verdicts: readonly (string | undefined)[];
  readonly date: string;
}

export function drawMatch({ colours, cells, names, verdicts, date }: MatchPicture): Promise<Buffer> {
  const match = Match.fromCells(colours, cells);
  const roundHeight = ROUND_TITLE + 2 * ROW;
  // Rounds that are still to come would only push the buttons off a phone's screen.
  const rounds = match.rounds.slice(0, match.rounds.findLastIndex((round) => round.some(Boolean)) + 1);
  const height = HEADER + rounds.length * roundHeight + MARGIN;
  const { canvas, pen } = blankCanvas(WIDTH, height);
  const shown = names.map((name, seat) => drawableName(name, `Player ${seat + 1}`));
  drawSheetHeading(pen, height, "Lost Cities", date);
  drawTotals(pen, match, shown, verdicts);

  for (const [index, round] of rounds.entries()) {
    const top = HEADER + index * roundHeight;
    drawText(pen, `Round ${index + 1}`, MARGIN + 4, top + 24, { size: 22, bold: true, colour: FADED_INK });
    drawBox(pen, [MARGIN + NAME_WIDTH, top + 23, WIDTH - 2 * MARGIN - NAME_WIDTH, 2], 0, RULE);
    for (const [seat, entry] of round.entries()) {
      drawEntry(pen, entry, String(shown[seat]), top + ROUND_TITLE + seat * ROW, match.colours);
    }
  }
  return encodePng(canvas);
}

function drawTotals(pen: Pen, match: Match, names: readonly string[], verdicts: MatchPicture["verdicts"]): void {
  const totals = match.totals.map(Number);
  const width = (WIDTH - 3 * MARGIN) / 2;
  for (const [seat, total] of totals.entries()) {
    const left = MARGIN + seat * (width + MARGIN);
    const verdict = verdicts[seat];
    const colour = verdict ? PAPER : INK;
    const centred = { colour, align: "center" } as const;
    drawBox(pen, [left, 70, width, 138], 14, verdict ? FELT : SHADE);
    drawText(pen, String(names[seat]), left + width / 2, 97, { ...centred, size: 26, bold: true, cutAt: width - 24 });
    drawText(pen, String(total), left + width / 2, 144, { ...centred, size: 56, bold: true, shrinkTo: width - 24 });
    if (verdict) drawText(pen, verdict, left + width / 2, 188, { ...centred, size: 22 });
  }
}

function drawEntry(pen: Pen, entry: RoundEntry, name: string, top: number, colours: number): void {
  const middle = top + ROW / 2;
  const right = WIDTH - MARGIN - 4;
  drawText(pen, name, MARGIN + 4, middle, {
    size: 24,
    cutAt: (entry instanceof Hand ? NAME_WIDTH : WIDTH / 2 - 2 * MARGIN) - 12,
  });
  if (entry === null) {
    drawText(pen, "to come", right, middle, { size: 22, colour: FADED_INK, align: "right" });
    return;
  }
  const shrinkTo = entry instanceof Hand ? TOTAL_WIDTH - 12 : WIDTH / 2;
  drawText(pen, String(entry.score), right, middle, { size: 32, bold: true, align: "right", shrinkTo });
  if (!(entry instanceof Hand)) return;

  const pitch = (WIDTH - 2 * MARGIN - NAME_WIDTH - TOTAL_WIDTH) / colours;
  const unnamed = entry.expeditions.filter(({ colour }) => !colour);
  for (const [column, colour] of COLOURS.slice(0, colours).entries()) {
    const expedition = entry.expeditions.find((each) => each.colour === colour) ?? unnamed.shift();
    if (expedition) drawChip(pen, expedition, MARGIN + NAME_WIDTH + column * pitch, top + 2, pitch - 4);
  }
}

/** Each chip spells out its colour, so that none depends on hue. */
function drawChip(pen: Pen, { colour, tally }: Expedition, left: number, top: number, width: number): void {
  const centred = { align: "center", shrinkTo: width - 4 } as const;
  drawBox(pen, [left, top, width, ROW - 5], 8, colour ? TINTS[colour] : SHADE, colour === "white" ? RULE : undefined);
  if (colour) drawText(pen, colour, left + width / 2, top + 14, { ...centred, size: 22 });
  drawText(pen, String(tally.score), left + width / 2, top + (colour ? 40 : 28), { ...centred, size: 26, bold: true });
}
