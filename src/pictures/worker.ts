// What the picture thread can draw. Only plain data reaches it, and each function takes one argument.
export { drawCard } from "./card.ts";
export { drawMatch } from "./match.ts";
export { drawPoster } from "./poster.ts";
export { drawScoresChart } from "./scores-chart.ts";
export { drawStandingsChart } from "./standings-chart.ts";
export { drawTable } from "./table.ts";

/** It can be called only if the picture library has loaded. */
export async function check(): Promise<void> {}
