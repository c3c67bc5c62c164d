import { describeError, type Log } from "./log.ts";

/** Runs a chore at once and again after each pause. The returned function stops it, and waits for a run to end. */
export function repeat(name: string, pauseMs: number, log: Log, chore: () => Promise<void>): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  const run = async (): Promise<void> => {
    await chore().catch((error: unknown) => log.warn({ error: describeError(error) }, `Failed at ${name}`));
    if (stopped) return;
    timer = setTimeout(() => {
      running = run();
    }, pauseMs).unref();
  };
  let running = run();
  return async () => {
    stopped = true;
    clearTimeout(timer);
    await running;
  };
}
