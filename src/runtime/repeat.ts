import { describeError, type Log } from "./log.ts";

/**
 * Runs a chore at once and again after each pause. The returned function stops it: it aborts the chore's signal, and
 * waits for a run to end.
 */
export function repeat(
  name: string,
  pauseMs: number,
  log: Log,
  chore: (stop: AbortSignal) => Promise<void>,
): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const stopping = new AbortController();
  const run = async (): Promise<void> => {
    await chore(stopping.signal).catch((error: unknown) =>
      log.warn({ error: describeError(error) }, `Failed at ${name}`),
    );
    if (stopping.signal.aborted) return;
    timer = setTimeout(() => {
      running = run();
    }, pauseMs).unref();
  };
  let running = run();
  return async () => {
    stopping.abort();
    clearTimeout(timer);
    await running;
  };
}
