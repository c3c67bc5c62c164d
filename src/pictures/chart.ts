import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  type ChartItem,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
} from "chart.js";
import { blankCanvas, FADED_INK, FONT_FAMILY, freePixels, type Pen, RULE } from "./canvas.ts";

Chart.register(BarController, BarElement, LineController, LineElement, PointElement, CategoryScale, LinearScale);
Object.assign(Chart.defaults, {
  responsive: false,
  animation: false,
  devicePixelRatio: 1,
  color: FADED_INK,
  borderColor: RULE,
});
Object.assign(Chart.defaults.font, { family: FONT_FAMILY, size: 22 });

/** An axis that counts things: from zero, in whole steps. */
export const COUNT_AXIS = { beginAtZero: true, ticks: { precision: 0, maxTicksLimit: 6 }, border: { display: false } };

/** Chart.js takes a whole canvas, so it gets its own, which is then placed on the picture. */
export function placeChart(
  pen: Pen,
  [x, y, width, height]: readonly [number, number, number, number],
  configuration: ChartConfiguration,
): void {
  const layer = blankCanvas(width, height);
  const chart = new Chart(layer.pen as unknown as ChartItem, {
    ...configuration,
    options: { locale: "en", ...configuration.options },
  });
  pen.drawImage(layer.canvas, x, y);
  chart.destroy();
  freePixels(layer.canvas);
}
