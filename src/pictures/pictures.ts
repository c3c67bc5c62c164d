// Pictures are drawn one at a time on a thread of their own, so they neither hold up moves nor pile up in memory.
// Their library is native code, which not every host can load. Views draw through here, so that they can do without.
import { extname } from "node:path";
import { Tinypool } from "tinypool";
import type * as worker from "./worker.ts";

const extension = extname(import.meta.url);
const filename = new URL(`./worker${extension}`, import.meta.url).href;

/** For running from source. `--import tsx` does nothing in a thread. */
function tsxLoader(): string[] {
  return [
    "--import",
    `data:text/javascript,import { register } from "${import.meta.resolve("tsx/esm/api")}"; register()`,
  ];
}

const thread = new Tinypool({
  minThreads: 1,
  maxThreads: 1,
  // With atomics, an idle thread is blocked and frees nothing.
  useAtomics: false,
  ...(extension === ".ts" && { execArgv: tsxLoader() }),
  // A canvas is freed only when the heap is collected, which a small heap makes frequent.
  resourceLimits: { maxYoungGenerationSizeMb: 2 },
});

function drawer<Name extends keyof typeof worker>(name: Name) {
  return async (picture: Parameters<(typeof worker)[Name]>[0]): Promise<Buffer> =>
    Buffer.from(await thread.run(picture, { filename, name }));
}

const canDraw = await thread.run(undefined, { filename, name: "check" }).then(
  () => true,
  () => thread.destroy().then(() => false),
);

/** Undefined where the library cannot load. */
export const pictures = canDraw
  ? {
      drawCard: drawer("drawCard"),
      drawScoresChart: drawer("drawScoresChart"),
      drawSheet: drawer("drawSheet"),
      drawStandingsChart: drawer("drawStandingsChart"),
    }
  : undefined;

/** With fewer, a chart says no more than the figures above it. */
export const FEWEST_CHARTED_GAMES = 5;

/** The standings chart has a style for each. */
export const MAX_LINES = 5;
