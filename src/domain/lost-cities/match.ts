import type { Sheet } from "../log/game.ts";
import { sum } from "../numbers.ts";
import { Refusal } from "../refusal.ts";
import { Hand } from "./hand.ts";
import { FinishedScore } from "./player-score.ts";
import { formatRoundEntry, parseRoundEntry } from "./round-entry.ts";

export const MAX_ROUNDS = 5;
export const DEFAULT_ROUNDS = 3;
export const COLOUR_COUNTS = [5, 6] as const;

export const MATCH_SEATS = [0, 1] as const;
export type MatchSeat = (typeof MATCH_SEATS)[number];

/** One player's round: their cards, or only their total. Null until it is entered, which is not the same as 0. */
export type RoundEntry = Hand | FinishedScore | null;
export type Round = readonly [RoundEntry, RoundEntry];

export class Match {
  /** Each player's total over the rounds entered so far. */
  readonly totals: readonly [FinishedScore, FinishedScore];

  constructor(
    readonly colours: number,
    readonly rounds: readonly Round[],
  ) {
    if (!COLOUR_COUNTS.some((count) => count === colours)) {
      throw new Refusal(`A match has ${COLOUR_COUNTS.join(" or ")} colours, not ${colours}.`);
    }
    checkRoundCount(rounds.length);
    for (const [first, second] of rounds) {
      if (first instanceof Hand && second instanceof Hand) first.checkAgainst(second);
    }
    const total = (seat: MatchSeat): FinishedScore =>
      new FinishedScore(sum(rounds.map((round) => round[seat]?.score ?? 0)));
    this.totals = [total(0), total(1)];
  }

  static open(rounds: number = DEFAULT_ROUNDS, colours: number = COLOUR_COUNTS[0]): Match {
    checkRoundCount(rounds);
    return new Match(colours, Array(rounds).fill([null, null]));
  }

  static fromSheet({ colours, rounds }: Sheet): Match {
    return new Match(
      colours,
      rounds.map(([first, second]) => [parseRoundEntry(first, colours), parseRoundEntry(second, colours)]),
    );
  }

  get sheet(): Sheet {
    const rounds = this.rounds.map(([first, second]) => [formatRoundEntry(first), formatRoundEntry(second)] as const);
    return { colours: this.colours, rounds };
  }

  get isComplete(): boolean {
    return this.rounds.every((round) => !round.includes(null));
  }

  get isBlank(): boolean {
    return this.rounds.flat().every((entry) => entry === null);
  }

  get completeRounds(): Round[] {
    return this.rounds.filter((round) => !round.includes(null));
  }

  /** The missing hand of the first round that has only one. */
  get awaitedHand(): { round: number; seat: MatchSeat } | undefined {
    const index = this.rounds.findIndex(([first, second]) => (first === null) !== (second === null));
    return index < 0 ? undefined : { round: index + 1, seat: this.round(index + 1)[0] ? 1 : 0 };
  }

  /** A round has one hand but not the other, so the totals cannot be compared yet. */
  get isLopsided(): boolean {
    return this.awaitedHand !== undefined;
  }

  /** Undefined when the totals are level. */
  get leader(): MatchSeat | undefined {
    const lead = this.totals[0].score - this.totals[1].score;
    return lead === 0 ? undefined : lead > 0 ? 0 : 1;
  }

  /** The first round that lacks this player's hand. */
  nextRoundFor(seat: MatchSeat): number | undefined {
    return this.rounds.findIndex((round) => round[seat] === null) + 1 || undefined;
  }

  /** The match as it stands, without the rounds that are not complete. */
  cutShort(): Match {
    if (this.completeRounds.length === 0) throw new Refusal("No round has both hands yet, so there is nothing to log.");
    return new Match(this.colours, this.completeRounds);
  }

  /** Rounds count from 1. */
  round(number: number): Round {
    const round = this.rounds[number - 1];
    if (!round) throw new Refusal(`This match has no round ${number}.`);
    return round;
  }

  withRound(number: number, round: Round): Match {
    return new Match(this.colours, this.rounds.with(number - 1, round));
  }
}

function checkRoundCount(rounds: number): void {
  if (rounds < 1 || rounds > MAX_ROUNDS) throw new Refusal(`A match has 1 to ${MAX_ROUNDS} rounds, not ${rounds}.`);
}
