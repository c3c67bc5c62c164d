import { isolate } from "./isolate.ts";

/**
 * A person's mistake, as opposed to a fault in the bot. The message is plain text that is shown to them as it
 * stands, except that `backticks` mark something to type.
 */
export class Refusal extends Error {
  override readonly name: string = "Refusal";
}

/** The link is the bot's own, and is shown after the message. */
export class LinkedRefusal extends Refusal {
  constructor(
    message: string,
    readonly link: { readonly label: string; readonly url: string },
  ) {
    super(message);
  }
}

const QUOTE_LENGTH = 40;
const SPELLING_LENGTH = 80;
/** More than a reply has room for. Stopping there keeps a file of nonsense quick to refuse. */
const MOST_MISTAKES = 10;

/** The start of someone's text, on one line. */
export function excerpt(text: string, length = QUOTE_LENGTH): string {
  const characters = [
    ...text
      .replaceAll("`", "'")
      .replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, " ")
      .trim(),
  ];
  return `${characters.slice(0, length).join("")}${characters.length > length ? "…" : ""}`;
}

/** Someone's own text, fit to stand inside a refusal: short, on one line, and unable to open a backtick span. */
export function quote(text: string): string {
  return `“${isolate(excerpt(text))}”`;
}

/** Something to type that is made from someone's own text. */
export function spelling(text: string): string {
  return `\`${excerpt(text, SPELLING_LENGTH)}\``;
}

/** Runs `read`, and names the field on each line of any refusal. */
export function inField<T>(field: string, read: () => T): T {
  const result = orRefusal(read);
  if (result instanceof Refusal) throw withField(field, result);
  return result;
}

export function withField(field: string, { message }: Refusal): Refusal {
  return new Refusal(message.replace(/^/gm, () => `${field}: `));
}

/** Gives back the values, or refuses with every mistake among them, each on its own line. */
export function allOrRefuse<const Results extends readonly unknown[]>(
  results: Results,
): { [Index in keyof Results]: Exclude<Results[Index], Refusal> } {
  const refusals = results.filter((result) => result instanceof Refusal);
  if (refusals.length === 0) return results as never;
  throw new Refusal([...new Set(refusals.flatMap(({ message }) => message.split("\n")))].join("\n"));
}

/** Like `map`, but one item's mistake does not hide the next one's. */
export function mapAll<Item, Result>(items: readonly Item[], read: (item: Item, index: number) => Result): Result[] {
  const results: (Result | Refusal)[] = [];
  let mistakes = 0;
  for (const [index, item] of items.entries()) {
    results.push(orRefusal(() => read(item, index)));
    if (results.at(-1) instanceof Refusal && ++mistakes === MOST_MISTAKES) break;
  }
  return allOrRefuse(results);
}

/** For a promise's `catch`: returns a refusal, and throws anything else on. */
export function keepRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** Runs `read`, and returns a refusal instead of throwing it. */
export function orRefusal<T>(read: () => T): T | Refusal {
  try {
    return read();
  } catch (error) {
    return keepRefusal(error);
  }
}
