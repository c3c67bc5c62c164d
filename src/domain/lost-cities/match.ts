// Lost Cities as a kind of score sheet: two sides, a few rounds, and cells that are hands.
import { Refusal } from "../refusal.ts";
import { type Cells, roundRow, ScoreSheet } from "../sheets/score-sheet.ts";
import { Hand } from "./hand.ts";
import type { FinishedScore } from "./player-score.ts";
import { formatRoundEntry, parseRoundEntry } from "./round-entry.ts";

export const MAX_ROUNDS = 5;
export const DEFAULT_ROUNDS = 3;
export const COLOUR_COUNTS = [5, 6] as const;
export const MATCH_SIDES = 2;

/** One player's round: their cards, or only their total. Null until it is entered, which is not the same as 0. */
export type RoundEntry = Hand | FinishedScore | null;

export class Match extends ScoreSheet {
  constructor(
    readonly colours: number,
    readonly rounds: readonly (readonly RoundEntry[])[],
  ) {
    if (!COLOUR_COUNTS.some((count) => count === colours)) {
      throw new Refusal(`A match has ${COLOUR_COUNTS.join(" or ")} colours, not ${colours}.`);
    }
    checkRoundCount(rounds.length);
    for (const round of rounds) {
      if (round.length !== MATCH_SIDES) throw new Refusal(`A match takes two players, not ${round.length}.`);
      const [first, second] = round;
      if (first instanceof Hand && second instanceof Hand) first.checkAgainst(second);
    }
    const cells = rounds.map((round) => round.map(formatRoundEntry));
    const points = rounds.map((round) => round.map((entry) => entry?.score ?? null));
    super({ colours, cells }, [...rounds.keys()].map(roundRow), points);
  }

  static open(rounds: number = DEFAULT_ROUNDS, colours: number = COLOUR_COUNTS[0]): Match {
    checkRoundCount(rounds);
    return new Match(colours, Array(rounds).fill([null, null]));
  }

  static fromCells(colours: number, cells: Cells): Match {
    return new Match(
      colours,
      cells.map((round) => round.map((text) => parseRoundEntry(text, colours))),
    );
  }

  get isOver(): boolean {
    return this.nextRow === undefined;
  }

  readCell(_row: number, typed: string): string {
    return formatRoundEntry(parseRoundEntry(typed, this.colours));
  }

  withCells(cells: Cells): Match {
    return Match.fromCells(this.colours, cells);
  }

  /** A round with only one hand is left out. */
  cutShort(): Match {
    const complete = this.rounds.filter((round) => !round.includes(null));
    if (complete.length === 0) throw new Refusal("No round has both hands yet, so there is nothing to log.");
    return new Match(this.colours, complete);
  }
}

function checkRoundCount(rounds: number): void {
  if (rounds < 1 || rounds > MAX_ROUNDS) throw new Refusal(`A match has 1 to ${MAX_ROUNDS} rounds, not ${rounds}.`);
}
