import { nameKey } from "../text.ts";

/** Fewer games would let a lucky start top the table. */
export const QUALIFYING_GAMES = 10;

/** A leaderboard's period is this, or a month such as `2021-08`. */
export const ALL_TIME = "all";

export interface LeaderboardRow {
  readonly userId: string;
  readonly games: number;
  readonly average: number;
}

/** Gives each namesake the end of their user id, which stays the same from one table to the next. */
export function tellApart(namesById: ReadonlyMap<string, string>): Map<string, string> {
  const keys = [...namesById.values()].map(nameKey);
  const isShared = (name: string): boolean => keys.filter((key) => key === nameKey(name)).length > 1;
  return new Map([...namesById].map(([id, name]) => [id, isShared(name) ? `${name} (…${id.slice(-4)})` : name]));
}
