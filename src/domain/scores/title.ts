import { quote, Refusal } from "../refusal.ts";
import { nameKey, toSingleLine } from "../text.ts";

export const LOST_CITIES = "Lost Cities";
export const MAX_TITLE_LENGTH = 100;

/** What a place knows of a title. It is read from the title's games, so it goes when they do. */
export interface Title {
  readonly name: string;
  /** The same for every spelling, and short enough for a custom id. */
  readonly key: string;
  readonly lowestWins: boolean;
}

/** Lost Cities comes back in its one spelling, so that `===` can tell it. */
export function parseTitle(text: string): string {
  const title = toSingleLine(text);
  const key = nameKey(title);
  if (key === "") throw new Refusal("The title is blank. Say what you played, like `Azul`.");
  if ([...title].length > MAX_TITLE_LENGTH) {
    throw new Refusal(`The title ${quote(title)} is too long. Use up to ${MAX_TITLE_LENGTH} characters.`);
  }
  return key === LOST_CITIES.toLowerCase() ? LOST_CITIES : title;
}
