import { z } from "zod";
import { Refusal } from "../../domain/refusal.ts";
import { MAX_CELL_LENGTH, OVER_CELL_LIMIT } from "../limits.ts";

export const shortText = z.string().max(MAX_CELL_LENGTH);

/** The value as the schema describes it, or a refusal that names the first key that does not fit. */
export function parseShape<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const isTooLong = issue?.code === "too_big" && issue.maximum === MAX_CELL_LENGTH;
  const path = issue?.path.join(".");
  if (!path) throw new Refusal("It is not a game.");
  throw new Refusal(`Its \`${path}\` is ${isTooLong ? OVER_CELL_LIMIT : "missing or not of the right kind"}.`);
}
