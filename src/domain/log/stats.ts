// One player's games, and how they fared against others.
import { sum } from "../numbers.ts";
import { compareSeats, isCompetitive, isSameSide } from "./outcome.ts";
import { type GameResult, kindOf, type ScoreKind, seatOf, wasCutShort } from "./result.ts";
import { WinRecord } from "./standings.ts";

export function recordOf(games: readonly GameResult[], playerId: number): WinRecord {
  const record = new WinRecord();
  for (const game of games) {
    const seat = seatOf(game, playerId);
    if (seat) record.count(game.outcome, seat);
  }
  return record;
}

/** Of whole games only, as records are. */
export function scoresOf(games: readonly GameResult[], playerId: number, kind: ScoreKind): number[] {
  return games.flatMap((game) => {
    const seat = seatOf(game, playerId);
    return seat && kindOf(game, seat) === kind && !wasCutShort(game) ? (seat.score ?? []) : [];
  });
}

/** A player's games with one other. */
export class HeadToHead {
  /** Games of every kind. */
  played = 0;
  /** These three are the competitive games in which they were opponents. */
  ahead = 0;
  behind = 0;
  tied = 0;
  /** The competitive games in which they were in one team. */
  readonly partners = new WinRecord();
  /** By how much the player's score was higher, where both had one as opponents. */
  readonly leads: number[] = [];

  get averageLead(): number | undefined {
    return this.leads.length > 0 ? sum(this.leads) / this.leads.length : undefined;
  }
}

/** By the id of everyone with whom the player has sat. */
function headToHeads(games: readonly GameResult[], playerId: number): Map<number, HeadToHead> {
  const all = new Map<number, HeadToHead>();
  for (const game of games) {
    const seat = seatOf(game, playerId);
    for (const other of game.seats) {
      if (!seat || other === seat || other.player === null) continue;
      const pair = all.get(other.player) ?? new HeadToHead();
      all.set(other.player, pair);
      pair.played++;
      if (!isCompetitive(game.outcome)) continue;
      if (isSameSide(seat, other)) {
        pair.partners.count(game.outcome, seat);
        continue;
      }
      const edge = compareSeats(game, game.outcome, seat, other);
      if (edge > 0) pair.ahead++;
      else if (edge < 0) pair.behind++;
      else pair.tied++;
      if (seat.score !== null && other.score !== null) pair.leads.push(seat.score - other.score);
    }
  }
  return all;
}

export function headToHead(games: readonly GameResult[], playerId: number, otherId: number): HeadToHead {
  return headToHeads(games, playerId).get(otherId) ?? new HeadToHead();
}

/** Whoever is furthest ahead of the player. A tie goes to the longer rivalry, and then to who was stored first. */
export function nemesisOf(games: readonly GameResult[], playerId: number): [id: number, HeadToHead] | undefined {
  const deficit = ({ ahead, behind }: HeadToHead): number => behind - ahead;
  const rivals = [...headToHeads(games, playerId)].filter(([, pair]) => deficit(pair) > 0);
  return rivals.sort(
    ([firstId, a], [secondId, b]) => deficit(b) - deficit(a) || b.behind - a.behind || firstId - secondId,
  )[0];
}
