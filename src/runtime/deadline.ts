export class Late extends Error {
  override readonly name: string = "Late";
}

/** Rejects with `Late` after `ms`. The work itself goes on: it may be a commit, which cannot be called back. */
export function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Late()), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
