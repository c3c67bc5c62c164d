/** Aborts when the process is asked to stop. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  // The listener stays after the first signal, because npm forwards Ctrl+C and so it arrives twice.
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => controller.abort());
  return controller.signal;
}
