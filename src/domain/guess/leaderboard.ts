/** Fewer games would let a lucky start top the table. */
export const QUALIFYING_GAMES = 10;

/** A leaderboard's period is this, or a month such as `2021-08`. */
export const ALL_TIME = "all";

export interface LeaderboardRow {
  readonly userId: string;
  readonly games: number;
  readonly average: number;
}
