import fs from "node:fs";

/** Ends the process. The message is one line for the operator: the cause, then the remedy. */
export class Fatal extends Error {
  override readonly name: string = "Fatal";
}

/** The code of an error or of its cause: an errno name, an SQLSTATE, or one of Discord's numbers. */
export function errorCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return "code" in error && error.code !== undefined ? String(error.code) : errorCode(error.cause);
}

/** The message of the error that lies under all the wrappers. */
export function rootMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? rootMessage(error.cause) : error.message.replace(/\s+/g, " ");
}

export const OUT_OF_MEMORY =
  "There is not enough memory. Allow the bot 512 MB, or set DATABASE_URL so that it runs no database of its own.";

/** Neither V8 nor the embedded Postgres has a code for it. */
export function isOutOfMemory(message: string): boolean {
  return /allocation failed|(not|cannot) allocate|out of memory/i.test(message);
}

/** For code that a thrown error could never leave. */
export function exitAtOnce({ message }: Fatal): never {
  try {
    fs.writeSync(process.stderr.fd, `cardtable: ${message}\n`);
  } finally {
    process.exit(1); // The log may be on the disk that is full.
  }
}

/** Whether an error's code is one of Node's or OpenSSL's for a certificate that was not accepted. */
export function isCertificateCode(code: string | undefined): boolean {
  return /CERT|UNABLE_TO_VERIFY/.test(code ?? "");
}
