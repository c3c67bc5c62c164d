import type { z } from "zod";
import { Refusal } from "../../domain/refusal.ts";

/** The value as the schema describes it, or a refusal that names the first key that does not fit. */
export function parseShape<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const path = parsed.error.issues[0]?.path.join(".");
  throw new Refusal(path ? `Its \`${path}\` is missing or not of the right kind.` : "It is not a game.");
}
