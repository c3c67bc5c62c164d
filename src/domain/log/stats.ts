// One player's record, and two players' games with each other.
import { extendStreaks, NO_STREAKS } from "../streaks.ts";
import { compareSeats, isCompetitive, isCooperative, isSameSide, outcomeOf } from "./outcome.ts";
import { type GameResult, type ResultSeat, WinRecord } from "./standings.ts";

/** A whole match, a single hand and a score from elsewhere cannot be compared, so each has its own figures. */
export type ScoreKind = "sheet" | "hand" | "finished";

class ScoreTotals {
  count = 0;
  total = 0;
  lowest = Number.POSITIVE_INFINITY;
  highest = Number.NEGATIVE_INFINITY;

  add(score: number): void {
    this.count++;
    this.total += score;
    this.lowest = Math.min(this.lowest, score);
    this.highest = Math.max(this.highest, score);
  }
}

export interface TitleTotals {
  played: number;
  readonly scores: Partial<Record<ScoreKind, ScoreTotals>>;
}

function seatOf(game: GameResult, playerId: number): ResultSeat | undefined {
  return game.seats.find(({ player }) => player === playerId);
}

/** Adds up the games of one player, which must come in the log's order. */
export class PlayerStats extends WinRecord {
  cooperative = 0;
  cooperativeWins = 0;
  streaks = NO_STREAKS;
  /** By the title's id. */
  readonly titles = new Map<number, TitleTotals>();
  private readonly lostTo = new Map<number, number>();

  constructor(private readonly playerId: number) {
    super();
  }

  add(game: GameResult): void {
    const seat = seatOf(game, this.playerId) as ResultSeat;
    const outcome = outcomeOf(game);
    this.count(outcome, seat);
    this.addScore(game, seat);
    if (isCooperative(outcome)) this.cooperative++;
    if (outcome.kind === "won together") this.cooperativeWins++;
    if (!isCompetitive(outcome)) return;

    const hasWon = outcome.winners.includes(seat);
    this.streaks = extendStreaks(this.streaks, hasWon);
    if (hasWon) return;
    for (const { player } of outcome.winners) {
      if (player !== null) this.lostTo.set(player, (this.lostTo.get(player) ?? 0) + 1);
    }
  }

  /** Who won most often when the player lost. A tie goes to the player who was stored first. */
  get nemesis(): { readonly playerId: number; readonly wins: number } | undefined {
    const rivals = [...this.lostTo].map(([playerId, wins]) => ({ playerId, wins }));
    return rivals.sort((a, b) => b.wins - a.wins || a.playerId - b.playerId)[0];
  }

  private addScore({ title, isMatch }: GameResult, { score, hasHand }: ResultSeat): void {
    const totals = this.titles.get(title) ?? { played: 0, scores: {} };
    this.titles.set(title, totals);
    totals.played++;
    if (score === null) return;
    const kind = isMatch ? "sheet" : hasHand ? "hand" : "finished";
    totals.scores[kind] ??= new ScoreTotals();
    totals.scores[kind].add(score);
  }
}

/** Adds up one player's games with one other. */
export class HeadToHead {
  /** Games of every kind. */
  played = 0;
  /** These three are the competitive games in which they were opponents. */
  ahead = 0;
  behind = 0;
  tied = 0;
  /** The competitive games in which they were in one team. */
  readonly partners = new WinRecord();
  private readonly leads = new ScoreTotals();
  private readonly titles = new Set<number>();

  constructor(
    private readonly playerId: number,
    private readonly otherId: number,
  ) {}

  add(game: GameResult): void {
    const seat = seatOf(game, this.playerId);
    const other = seatOf(game, this.otherId);
    if (!seat || !other) return;
    this.played++;
    this.titles.add(game.title);
    const outcome = outcomeOf(game);
    if (!isCompetitive(outcome)) return;
    if (isSameSide(seat, other)) {
      this.partners.count(outcome, seat);
      return;
    }

    const edge = compareSeats(game, outcome, seat, other);
    if (edge > 0) this.ahead++;
    else if (edge < 0) this.behind++;
    else this.tied++;
    if (seat.score !== null && other.score !== null) this.leads.add(seat.score - other.score);
  }

  /** Over the games in which both have a score, as opponents. Null unless all their games are of one title. */
  get averageLead(): number | null {
    return this.titles.size === 1 && this.leads.count > 0 ? this.leads.total / this.leads.count : null;
  }
}
