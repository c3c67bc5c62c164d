import { setImmediate } from "node:timers/promises";

const SLICE_MS = 15;

/**
 * Walks a long list without holding the event loop, so that moves and gateway heartbeats go on meanwhile.
 * The embedded engine needs this between queries too: awaiting one never lets timers or sockets run.
 */
export async function forEachYielding<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let sliceStart = performance.now();
  for (const item of items) {
    visit(item);
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await yieldToEventLoop();
    sliceStart = performance.now();
  }
}

/** A move takes several turns to be read, saved and answered. With only one, it would wait for a step in each. */
const TURNS_BETWEEN_STEPS = 4;

let lastInLine = Promise.resolve();

/** Callers go on one at a time, so a move waits for about one step however many long tasks there are. */
export function yieldToEventLoop(): Promise<void> {
  lastInLine = lastInLine.then(async () => {
    for (let turn = 0; turn < TURNS_BETWEEN_STEPS; turn++) await setImmediate();
  });
  return lastInLine;
}
