import { sum } from "../numbers.ts";
import { extendStreaks, NO_STREAKS, type Streaks } from "../streaks.ts";
import type { GameKind, GameSummary } from "./game-summary.ts";
import type { WinRecord } from "./standings.ts";

/** One player's games of one title and kind. Scores are never summed across either. */
export interface KindTotals {
  readonly title: string;
  readonly titleKey: string;
  readonly kind: GameKind;
  readonly played: number;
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

export interface PlayerRecord extends WinRecord {
  /** Games of every kind, solo ones included. */
  readonly played: number;
  readonly cooperative: number;
  readonly cooperativeWins: number;
  readonly streaks: Streaks;
  /** Most played first. */
  readonly titles: readonly TitleTotals[];
  /** Who won most often when the player lost. A tie goes to the player who was stored first. */
  readonly nemesis: { readonly playerId: number; readonly wins: number } | undefined;
}

class KindTally {
  private played = 0;
  private readonly scores = { count: 0, total: 0, lowest: Infinity, highest: -Infinity };

  constructor(
    private readonly kind: GameKind,
    private newest: GameSummary,
  ) {}

  add(game: GameSummary, score: number | null): void {
    this.played++;
    if (game.id > this.newest.id) this.newest = game;
    if (score === null) return;
    const { scores } = this;
    scores.count++;
    scores.total += score;
    scores.lowest = Math.min(scores.lowest, score);
    scores.highest = Math.max(scores.highest, score);
  }

  get totals(): KindTotals {
    const { kind, played, scores } = this;
    const { name: title, key: titleKey, lowestWins } = this.newest.title;
    const best = lowestWins ? scores.lowest : scores.highest;
    return { title, titleKey, kind, played, scored: scores.count, best, average: scores.total / scores.count };
  }
}

/** Adds up one player's games, which must come in the log's order. */
export class PlayerTally {
  private readonly counts = { played: 0, games: 0, wins: 0, shared: 0, cooperative: 0, cooperativeWins: 0 };
  private readonly kinds = new Map<string, Partial<Record<GameKind, KindTally>>>();
  private readonly lostTo = new Map<number, number>();
  private streaks = NO_STREAKS;

  constructor(private readonly playerId: number) {}

  add(game: GameSummary): void {
    const { counts } = this;
    const { playerIds, winners, cooperativeResult, title } = game;
    const seat = game.seatOf(this.playerId);
    const [kind, kinds] = [game.kindAt(seat), this.kinds.get(title.key) ?? {}];
    kinds[kind] ??= new KindTally(kind, game);
    kinds[kind].add(game, game.scoreAt(seat));
    this.kinds.set(title.key, kinds);
    counts.played++;
    counts.cooperative += Number(cooperativeResult !== null);
    counts.cooperativeWins += Number(cooperativeResult === "everyone");
    if (playerIds.length < 2 || winners.length === 0) return;

    const hasWon = winners.includes(seat);
    counts.games++;
    counts.wins += Number(hasWon);
    counts.shared += Number(hasWon && winners.length > 1);
    this.streaks = extendStreaks(this.streaks, hasWon);
    for (const winner of hasWon ? [] : winners) {
      const rival = playerIds[winner - 1];
      if (rival) this.lostTo.set(rival, (this.lostTo.get(rival) ?? 0) + 1);
    }
  }

  get record(): PlayerRecord {
    const totals = [...this.kinds.values()].flatMap((kinds) => Object.values(kinds).map((kind) => kind.totals));
    const [nemesis] = [...this.lostTo]
      .map(([playerId, wins]) => ({ playerId, wins }))
      .sort((a, b) => b.wins - a.wins || a.playerId - b.playerId);
    return { ...this.counts, streaks: this.streaks, titles: mostPlayed(totals), nemesis };
  }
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
