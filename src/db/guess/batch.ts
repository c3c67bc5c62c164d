const LARGEST_BATCH = 500;

interface Waiter<In, Out> {
  readonly item: In;
  readonly resolve: (result: Out) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Lets calls that arrive together share one statement, and so one round trip and one sync of the disk.
 * A lone call waits only for the end of the event loop's turn. `run` returns one result per item, in order.
 */
export function batched<In, Out>(run: (items: In[]) => Promise<Out[]>): (item: In) => Promise<Out> {
  const waiting: Waiter<In, Out>[] = [];
  let busy = false;

  async function flush(): Promise<void> {
    const batch = waiting.splice(0, LARGEST_BATCH);
    try {
      const results = await run(batch.map(({ item }) => item));
      for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Out);
    } catch (error) {
      // The waiting calls fail too. In an outage they would otherwise pile up, and run long after their deadline.
      for (const { reject } of [...batch, ...waiting.splice(0)]) reject(error);
    }
    busy = waiting.length > 0;
    if (busy) setImmediate(flush);
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!busy) setImmediate(flush);
      busy = true;
    });
}
