import { NUMBERS, SUITS } from "./card.ts";

export const STARTING_POINTS = 40;
export const PENALTIES = { suit: [5, 10, 15], number: [2, 6, 12, 20] } as const;

export type Phase = keyof typeof PENALTIES;
export type Verdict = "right" | "wrong" | "higher" | "lower";
export type Outcome = "won" | "lost";

const positions = new Map<string, Position>();

/** All that the player knows at one point in a game. It never holds the card, so it is safe to show. */
export class Position {
  static readonly start: Position = new Position("suit", STARTING_POINTS, 0, SUITS);

  private readonly next: Record<Verdict, Position[]> = { right: [], wrong: [], higher: [], lower: [] };

  private constructor(
    readonly phase: Phase,
    readonly points: number,
    readonly misses: number,
    /** The suits or numbers that have not been ruled out. */
    readonly candidates: readonly number[],
    readonly outcome?: Outcome,
  ) {}

  get attemptsLeft(): number {
    return PENALTIES[this.phase].length - this.misses;
  }

  get nextPenalty(): number {
    return Number(PENALTIES[this.phase][this.misses]);
  }

  /** Every valid guess, ruled out or not. */
  get choices(): readonly number[] {
    return this.phase === "suit" ? SUITS : NUMBERS;
  }

  verdict(guess: number, answer: number): Verdict {
    if (guess === answer) return "right";
    if (this.phase === "suit") return "wrong";
    return answer > guess ? "higher" : "lower";
  }

  after(guess: number, verdict: Verdict): Position {
    const known = this.next[verdict];
    known[guess] ??= this.computeNext(guess, verdict);
    return known[guess];
  }

  private computeNext(guess: number, verdict: Verdict): Position {
    const points = verdict === "right" ? this.points : this.points - this.nextPenalty;
    const phaseOver = verdict === "right" || this.attemptsLeft === 1;
    if (this.phase === "suit" && phaseOver) return Position.of("number", points, 0, NUMBERS, undefined);
    if (verdict === "right") return Position.of("number", points, this.misses, [guess], "won");

    const candidates = this.candidates.filter((answer) => this.verdict(guess, answer) === verdict);
    return Position.of(this.phase, points, this.misses + 1, candidates, phaseOver || points <= 0 ? "lost" : undefined);
  }

  /** Equal positions are one object. There are few of them, and the solver remembers each by identity. */
  private static of(...facts: [Phase, number, number, readonly number[], Outcome | undefined]): Position {
    const key = facts.join(" ");
    const position = positions.get(key) ?? new Position(...facts);
    positions.set(key, position);
    return position;
  }
}
