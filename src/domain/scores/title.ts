import { nameKey, parseLine } from "../text.ts";

export const LOST_CITIES = "Lost Cities";
export const MAX_TITLE_LENGTH = 100;

/** What a place knows of a title. It is read from the title's games, so it goes when they do. */
export interface Title {
  readonly name: string;
  /** The same for every spelling, and short enough for a custom id. */
  readonly key: string;
  readonly lowestWins: boolean;
}

export function namesLostCities(text: string): boolean {
  return nameKey(text) === LOST_CITIES.toLowerCase();
}

/** Lost Cities comes back in its one spelling, so that `===` can tell it. */
export function parseTitle(text: string): string {
  const title = parseLine(text, "title", MAX_TITLE_LENGTH, "The title is blank. Say what you played, like `Azul`.");
  return namesLostCities(title) ? LOST_CITIES : title;
}
