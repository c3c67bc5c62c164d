// Who won a game. It is competitive if the scores or a person named its winners, co-operative if everyone or
// nobody won, and otherwise just played.
import { range } from "../numbers.ts";
import type { Play } from "./logged-game.ts";

export const COOPERATIVE_RESULTS = ["everyone", "nobody"] as const;
export type CooperativeResult = (typeof COOPERATIVE_RESULTS)[number];

/** Seats are counted from 1, in rising order. */
export type ChosenWinner = readonly number[] | CooperativeResult;

type Decided = Pick<Play<unknown>, "seats" | "lowestWins" | "chosenWinner">;

export function scoresOf({ seats }: Pick<Decided, "seats">): (number | null)[] {
  return seats.map(({ result }) => result?.score ?? null);
}

export function hasScores({ seats }: Decided): boolean {
  return seats.some(({ result }) => result);
}

export function isFullyScored({ seats }: Decided): boolean {
  return seats.every(({ result }) => result);
}

export function isCooperative({ chosenWinner }: Decided): boolean {
  return typeof chosenWinner === "string";
}

export function isJustPlayed(game: Decided): boolean {
  return !game.chosenWinner && !hasScores(game);
}

/** The seats with the best score. One without a score is never among them. */
export function bestSeats(game: Decided): number[] {
  const scores = scoresOf(game);
  const best = (game.lowestWins ? Math.min : Math.max)(...scores.filter((score) => score !== null));
  return scores.flatMap((score, index) => (score === best ? [index + 1] : []));
}

export function winnersOf(game: Decided): readonly number[] {
  const { chosenWinner, seats } = game;
  if (chosenWinner === "everyone") return range(1, seats.length);
  if (chosenWinner === "nobody") return [];
  return chosenWinner ?? bestSeats(game);
}

/** Those who won against others. A co-operative game has none. */
export function competitiveWinners(game: Decided): readonly number[] {
  return isCooperative(game) ? [] : winnersOf(game);
}

export function chooseSeats(seats: readonly number[]): number[] {
  return [...new Set(seats)].sort((a, b) => a - b);
}

/** `40 vs 40 vs -12, winner player(s): 1, 2`, or a few words if a seat has no score. */
export function formatResult(game: Decided): string {
  if (isFullyScored(game))
    return `${scoresOf(game).join(" vs ")}, winner player(s): ${winnersOf(game).join(", ") || "none"}`;
  if (isCooperative(game)) return `Co-operative ${game.chosenWinner === "everyone" ? "win" : "loss"}`;
  if (isJustPlayed(game)) return "Played, no result";
  return hasScores(game) ? "Some scores" : "No scores";
}
