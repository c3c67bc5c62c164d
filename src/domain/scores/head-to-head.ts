import type { GameSummary } from "./game-summary.ts";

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

/** A winner is ahead of the rest, and among those, scores decide. */
export class HeadToHeadTally {
  private readonly counts = { played: 0, games: 0, ahead: 0, behind: 0 };
  private readonly leads = { count: 0, total: 0 };
  private readonly titleKeys = new Set<string>();

  constructor(
    private readonly playerId: number,
    private readonly opponentId: number,
  ) {}

  add(game: GameSummary): void {
    const { counts, leads } = this;
    const [seat, otherSeat] = [game.seatOf(this.playerId), game.seatOf(this.opponentId)];
    if (!seat || !otherSeat) return;
    const { winners, title } = game;
    counts.played++;
    this.titleKeys.add(title.key);
    if (winners.length === 0) return;

    const [score, otherScore] = [game.scoreAt(seat), game.scoreAt(otherSeat)];
    const hasScores = score !== null && otherScore !== null;
    const lead = hasScores ? score - otherScore : 0;
    leads.count += Number(hasScores);
    leads.total += lead;

    const [hasWon, hasOtherWon] = [winners.includes(seat), winners.includes(otherSeat)];
    const edge = hasWon || hasOtherWon ? Number(hasWon) - Number(hasOtherWon) : title.lowestWins ? -lead : lead;
    counts.games++;
    counts.ahead += Number(edge > 0);
    counts.behind += Number(edge < 0);
  }

  /** Undefined if the two never sat in one game. */
  get record(): HeadToHead | undefined {
    const { counts, leads } = this;
    const averageLead = this.titleKeys.size === 1 && leads.count > 0 ? leads.total / leads.count : null;
    return counts.played > 0 ? { ...counts, averageLead } : undefined;
  }
}
