export class DeadlineError extends Error {
  override readonly name: string = "Late";
}

/** Rejects with `Late` after `ms`. The work itself goes on: it may be a commit, which cannot be called back. */
export function withDeadline<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new DeadlineError()), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
