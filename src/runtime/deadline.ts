/** How long the bot waits before it gives up. Tests lengthen these, so that a slow machine cannot fail them. */
export const DEADLINES_MS = {
  /** Discord allows three seconds. After this come the database's check, and the first answer's journey. */
  answer: 1800,
  /** A reply that is ready later than this sends its files after its first answer. */
  upload: 1000,
  databaseCheck: 500,
  /** For a move's statements, and for the check of the database. */
  query: 2000,
  /** A step of the start that takes longer says what it is doing. */
  silence: 800,
  connect: 5000,
  firstQuery: 6000,
  memberLookup: 1000,
  /** Storing who used a command must not keep a reply from them. */
  rememberMember: 300,
  gatewayCloseCode: 1000,
  readinessCheck: 1000,
  /** The largest files take a fifth of this on an ordinary server. */
  readFile: 60_000,
  /** Orchestrators allow 30 seconds. An import that is cut off then has added nothing. */
  shutdown: 25_000,
};

export class DeadlineError extends Error {
  override readonly name: string = "DeadlineError";
}

/** Rejects with a `DeadlineError` after `ms`. The work goes on, because a commit cannot be cancelled halfway. */
export function withDeadline<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new DeadlineError()), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
