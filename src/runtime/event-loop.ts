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

let lastInLine = Promise.resolve();

/** One caller goes on in each turn of the loop, so a turn stays short however many long tasks there are. */
export function yieldToEventLoop(): Promise<void> {
  lastInLine = lastInLine.then(() => setImmediate());
  return lastInLine;
}
