import pino from "pino";
import { DEADLINES_MS } from "./deadline.ts";
import { errorCode, Fatal } from "./fatal.ts";

export type Log = pino.Logger;

export const LOG_LEVELS = ["silent", "fatal", "error", "warn", "info", "debug", "trace"] as const;

export function createLog(level: (typeof LOG_LEVELS)[number], destination: pino.DestinationStream): Log {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters }, destination);
}

/** Lines for people in a terminal, and JSON anywhere else. */
export async function openLog(level: (typeof LOG_LEVELS)[number], stream: NodeJS.WriteStream): Promise<Log> {
  if (!stream.isTTY) return createLog(level, stream);
  const { prettyFactory } = await import("pino-pretty");
  const format = prettyFactory({
    colorize: stream.hasColors(),
    singleLine: true,
    translateTime: "SYS:HH:MM:ss",
    // On a line of its own, a link is easy to see and to copy.
    messageFormat: ({ msg }) => String(msg).replace(/ (https:\S+)$/, "\n\n$1\n"),
  });
  return createLog(level, { write: (line) => void stream.write(format(line)) });
}

/**
 * What may be logged of an error: its kind, its code and where it was thrown. Never its message or its other
 * fields, because database errors hold what people typed and Discord's errors hold interaction tokens.
 */
export function describeError(error: unknown): Record<string, unknown> {
  if (!(error instanceof Error)) return { kind: typeof error };
  if (error instanceof Fatal) return { cause: error.message }; // It was written for the operator.
  const stack = error.stack ?? "";
  const messageAt = stack.indexOf(error.message);
  const frames = messageAt < 0 ? [] : stack.slice(messageAt + error.message.length).split("\n");
  return {
    kind: error.constructor.name,
    code: errorCode(error),
    status: "status" in error ? Number(error.status) : undefined,
    fields: "rawError" in error ? refusedFields((error.rawError as { errors?: unknown }).errors) : undefined,
    at: frames.filter((line) => /^ +at /.test(line)).map((line) => line.trim().slice(3)),
  };
}

/** Discord nests what it refuses by path. Each field's message is left out, because it can quote the value. */
function refusedFields(errors: unknown, path: readonly string[] = []): { path: string; code: string }[] | undefined {
  if (typeof errors !== "object" || errors === null) return undefined;
  return Object.entries(errors).flatMap(([key, inner]) => {
    if (key !== "_errors") return refusedFields(inner, [...path, key]) ?? [];
    return (inner as { code: string }[]).map(({ code }) => ({ path: path.join("."), code }));
  });
}

/** Says what is being waited for, unless the wait is over before anyone would wonder. */
export function sayIfSlow<T>(log: Log, message: string, step: Promise<T>): Promise<T> {
  const timer = setTimeout(() => log.info(message), DEADLINES_MS.silence);
  return step.finally(() => clearTimeout(timer));
}
