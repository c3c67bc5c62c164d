/**
 * A person's mistake, as opposed to a fault in the bot. The message is plain text that is shown to them as it
 * stands, except that `backticks` mark something to type.
 */
export class Refusal extends Error {
  override readonly name: string = "Refusal";
}

const QUOTE_LENGTH = 40;

/** Someone's own text, fit to stand inside a refusal: short, on one line, and unable to open a backtick span. */
export function quote(text: string): string {
  const characters = [
    ...text
      .replaceAll("`", "'")
      .replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, " ")
      .trim(),
  ];
  return `“${characters.slice(0, QUOTE_LENGTH).join("")}${characters.length > QUOTE_LENGTH ? "…" : ""}”`;
}

/** Runs `read`, and names the field in any refusal. */
export function inField<T>(field: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${field}: ${error.message}`) : error;
  }
}

/** Runs `read`, and returns a refusal instead of throwing it. */
export function orRefusal<T>(read: () => T): T | Refusal {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
