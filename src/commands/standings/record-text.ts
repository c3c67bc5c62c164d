// The words that standings and stats share, so that the same thing reads the same in both.
import type { ScoreKind } from "../../domain/log/result.ts";
import { FIRST_RATING, type WinRecord } from "../../domain/log/standings.ts";
import { formatCount, plural } from "../../domain/text.ts";
import { formatPercent } from "../../interactions/replies/markdown.ts";
import type { Scope } from "../common/scope.ts";

type Counts = Omit<WinRecord, "count">;

export function kindLabel(kind: ScoreKind): string {
  if (kind === "hand") return "Single hands";
  return kind === "total" ? "Finished scores" : `${kind}-round matches`;
}

export const RATING_RULE = `Everyone starts at ${FIRST_RATING}. You take points from each player whom you finish ahead of, and more from stronger ones.`;

/** Says where ratings are not those of the whole log. */
export function ratingScope({ title, span }: Scope): string | undefined {
  if (span.from) return `Ratings start afresh for this stretch of time${title ? ", and count only this game" : ""}.`;
  return title && "Ratings here count only this game.";
}

/** `3 wins (1 shared) and 2 draws in 10 games · 30%` */
export function formatRecord({ wins, shared, draws, games }: Counts): string {
  const sharedWins = shared ? ` (${formatCount(shared)} shared)` : "";
  const drawn = draws ? ` and ${plural(draws, "draw")}` : "";
  return `${plural(wins, "win")}${sharedWins}${drawn} in ${plural(games, "game")} · ${formatPercent(wins, games)}`;
}

/** `3 co-op or solo` and `1 with no result`: the games that a record of wins leaves out. */
export function otherPlays({ played, games, cooperative }: Counts): string[] {
  const undecided = played - games - cooperative;
  return [
    ...(cooperative > 0 ? [`${formatCount(cooperative)} co-op or solo`] : []),
    ...(undecided > 0 ? [`${formatCount(undecided)} with no result`] : []),
  ];
}

/** `3 wins, 5 losses` */
export function formatWinsAndLosses(wins: number, games: number): string {
  return `${plural(wins, "win")}, ${plural(games - wins, "loss", "losses")}`;
}
