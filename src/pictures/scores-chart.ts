import { blankCanvas, drawableName, drawPaper, drawText, encodePng, FADED_INK, WIDTH } from "./canvas.ts";
import { COUNT_AXIS, placeChart } from "./chart.ts";

const HEIGHT = 440;

export interface ScoresPicture {
  readonly name: string;
  readonly counts: readonly (readonly [score: number, games: number])[];
}

/** How often a player ended on each score. */
export function drawScoresChart({ name, counts }: ScoresPicture): Promise<Buffer> {
  const { canvas, pen } = blankCanvas(WIDTH, HEIGHT);
  drawPaper(pen, WIDTH, HEIGHT);
  drawText(pen, drawableName(name, "Guess a Card"), 24, 38, { size: 30, bold: true, cutAt: 390 });
  drawText(pen, "games at each score", WIDTH - 24, 38, { size: 24, colour: FADED_INK, align: "right" });
  placeChart(pen, [14, 76, WIDTH - 32, HEIGHT - 88], {
    type: "bar",
    data: {
      labels: counts.map(([score]) => String(score)),
      datasets: [
        { data: counts.map(([, games]) => games), backgroundColor: "#1f6b58", borderRadius: 5, maxBarThickness: 64 },
      ],
    },
    options: {
      scales: { x: { grid: { display: false }, ticks: { autoSkip: false, maxRotation: 90 } }, y: COUNT_AXIS },
    },
  });
  return encodePng(canvas);
}
