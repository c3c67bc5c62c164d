import { sum } from "../numbers.ts";

export type SeatResult = "won" | "shared" | "lost";
/** Only Lost Cities has the first two. */
export type GameKind = "match" | "hand" | "finished";

/** One player's games of one title and kind. Scores are never summed across either. */
export interface KindTotals {
  readonly title: string;
  readonly titleKey: string;
  readonly kind: GameKind;
  readonly played: number;
  readonly cooperative: number;
  readonly cooperativeWins: number;
  /** The games in which the player has a score. */
  readonly scored: number;
  /** The lowest, if that won the last of these games to be entered. */
  readonly best: number;
  readonly average: number;
}

export interface TitleTotals {
  readonly title: string;
  readonly played: number;
  readonly kinds: readonly KindTotals[];
}

/** Most played first, and then by name. */
export function mostPlayed(totals: readonly KindTotals[]): TitleTotals[] {
  const byTitle = new Map<string, TitleTotals>();
  for (const row of totals) {
    const kinds = [...(byTitle.get(row.titleKey)?.kinds ?? []), row];
    const played = sum(kinds.map((kind) => kind.played));
    byTitle.set(row.titleKey, { title: row.title, played, kinds });
  }
  return [...byTitle.values()].sort((a, b) => b.played - a.played || a.title.localeCompare(b.title, "en"));
}

/** One player's games with one other. */
export interface HeadToHead {
  /** Games of every kind. */
  readonly played: number;
  /** Competitive games only. */
  readonly games: number;
  readonly ahead: number;
  readonly behind: number;
  /** Over the competitive games in which both have a score. Null unless all their games are of one title. */
  readonly averageLead: number | null;
}
