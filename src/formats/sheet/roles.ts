/** What a column can be taken for: how the preview says it, and what its menu adds. */
export const ROLES = {
  none: ["left out", "It is not imported"],
  score: ["scores", "Of the player in its heading, or of the names beside it"],
  place: ["places", "1 for first"],
  mark: ["won or lost", "W or L, yes or no, 1 or 0"],
  name: ["names", "One player, or several in a cell"],
  winner: ["who won", "One of the game's players"],
  winnerName: ["winners", "A player who won, and is in no other column"],
  loserName: ["losers", "A player who lost, and is in no other column"],
  team1: ["names in team 1", "Team-mates share a score"],
  team2: ["names in team 2", "Team-mates share a score"],
  team3: ["names in team 3", "Team-mates share a score"],
  team: ["team", "Team-mates have the same text"],
  title: ["game", "Its title, like Azul"],
  date: ["date", "With or without a time"],
  time: ["time of day", "Like 20:15"],
  number: ["game number", "It holds one game's rows together"],
  round: ["round number", "1, 2, 3 within a game"],
  note: ["note", "It is kept with the game"],
} as const;

export type Role = keyof typeof ROLES;

export const TEAM_ROLES: readonly Role[] = ["team1", "team2", "team3"];
export const NAME_ROLES: readonly Role[] = ["name", "winnerName", "loserName", ...TEAM_ROLES];
export const RESULT_ROLES: readonly Role[] = ["score", "place", "mark"];

export function isRole(text: string | undefined): text is Role {
  return text !== undefined && Object.hasOwn(ROLES, text);
}
