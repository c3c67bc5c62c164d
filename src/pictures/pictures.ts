// Pictures are drawn one at a time on a thread of their own, so they neither hold up moves nor pile up in memory.
// Their library is native code, which not every host can load. Views draw through here, so that they can do without.
import pLimit from "p-limit";
import { Tinypool } from "tinypool";
import { scriptAt } from "../runtime/script.ts";
import type * as worker from "./worker.ts";

const { path, loader } = scriptAt(new URL("./worker", import.meta.url));
const thread = new Tinypool({
  filename: path,
  ...(loader.length > 0 && { execArgv: loader }),
  minThreads: 1,
  maxThreads: 1,
  // With atomics, an idle thread is blocked and frees nothing.
  useAtomics: false,
  // The defaults would take memory that a small host cannot spare.
  resourceLimits: { maxYoungGenerationSizeMb: 2, stackSizeMb: 1 },
});

function drawer<Name extends keyof typeof worker>(name: Name) {
  return async (picture: Parameters<(typeof worker)[Name]>[0]): Promise<Buffer> =>
    Buffer.from(await thread.run(picture, { name }));
}

const line = pLimit(1);

/** Large pictures wait here, not in the thread's queue, so that the card that ends a game waits for one at most. */
function inLine<Picture>(draw: (picture: Picture) => Promise<Buffer>) {
  return (picture: Picture): Promise<Buffer> => line(draw, picture);
}

const canDraw = await thread.run(undefined, { name: "check" }).then(
  () => true,
  () => thread.destroy().then(() => false),
);

/** Undefined where the library cannot load. */
export const pictures = canDraw
  ? {
      drawCard: drawer("drawCard"),
      drawScoresChart: inLine(drawer("drawScoresChart")),
      drawMatch: inLine(drawer("drawMatch")),
      drawPoster: inLine(drawer("drawPoster")),
      drawTable: inLine(drawer("drawTable")),
      drawStandingsChart: inLine(drawer("drawStandingsChart")),
    }
  : undefined;

/** With fewer, a chart says no more than the figures above it. */
export const FEWEST_CHARTED_GAMES = 5;

/** The standings chart has a style for each. */
export const MAX_LINES = 5;

/** More columns could not be read on a phone. */
export const MAX_DRAWN_SIDES = 8;
