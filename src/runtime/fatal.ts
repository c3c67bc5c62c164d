/** Ends the process. The message is one line for the operator: the cause, then the remedy. */
export class Fatal extends Error {
  override readonly name: string = "Fatal";
}

/** The code of an error or of its cause: an errno name, an SQLSTATE, or one of Discord's numbers. */
export function errorCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return "code" in error && error.code !== undefined ? String(error.code) : errorCode(error.cause);
}
