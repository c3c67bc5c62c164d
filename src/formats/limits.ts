import { Refusal } from "../domain/refusal.ts";
import { formatCount } from "../domain/text.ts";

export const MIB = 2 ** 20;
export const MAX_FILE_BYTES = 10 * MIB;
export const MAX_UNPACKED_BYTES = 100 * MIB;
/** For one import, and for a log that imports fill. */
export const MAX_GAMES = 50_000;
export const MAX_ID_LENGTH = 100;
/** For a sheet's cell and for a text in JSON. Patterns and Unicode normalisation crawl on longer ones. */
export const MAX_CELL_LENGTH = 1000;

export const OVER_CELL_LIMIT = `over ${formatCount(MAX_CELL_LENGTH)} characters, the limit for one entry`;

export function tooManyGames(): Refusal {
  return new Refusal(`This file has more than ${formatCount(MAX_GAMES)} games, the limit for an import.`);
}

export function logTooLong(): Refusal {
  return new Refusal(`With this file the log would pass ${formatCount(MAX_GAMES)} games, the limit for imports.`);
}

export function withinCellLimit(text: string): string {
  if (text.length > MAX_CELL_LENGTH) throw new Refusal(`It has a text of ${OVER_CELL_LIMIT}.`);
  return text;
}
