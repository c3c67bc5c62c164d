import { sum } from "../numbers.ts";
import type { Position } from "./position.ts";
import type { Move } from "./session.ts";

/** Differences below this are rounding noise: real ones are multiples of a small fraction of a point. */
const TOLERANCE = 1e-9;

const solved = new Map<Position, { readonly values: readonly number[]; readonly best: number }>();

/** For each choice, the average final score after making it here and playing perfectly from then on. */
function solve(position: Position): { readonly values: readonly number[]; readonly best: number } {
  let solution = solved.get(position);
  if (!solution) {
    const { choices, candidates } = position;
    const averages = (guess: number): number[] =>
      candidates.map((answer) => bestAverage(position.after(guess, position.verdict(guess, answer))));
    const values = choices.map((guess) => sum(averages(guess)) / candidates.length);
    solution = { values, best: Math.max(...values) };
    solved.set(position, solution);
  }
  return solution;
}

function guessValue(position: Position, guess: number): number {
  return Number(solve(position).values[guess - 1]);
}

/** The average final score from here with perfect play. */
export function bestAverage(position: Position): number {
  return position.outcome ? position.points : solve(position).best;
}

function costOf(position: Position, guess: number): number {
  const cost = bestAverage(position) - guessValue(position, guess);
  return cost < TOLERANCE ? 0 : cost;
}

export function bestGuesses(position: Position): number[] {
  return position.choices.filter((guess) => costOf(position, guess) === 0);
}

export interface Slip {
  readonly move: Move;
  readonly better: number;
  /** How many points more the better guess averages. */
  readonly cost: number;
}

/** The guess that gave away most. Undefined if the play was perfect. */
export function worstSlip(moves: readonly Move[]): Slip | undefined {
  const costs = moves.map(({ from, guess }) => costOf(from, guess));
  const cost = Math.max(...costs);
  const move = moves[costs.indexOf(cost)];
  return move && cost > 0 ? { move, better: middle(bestGuesses(move.from)), cost } : undefined;
}

function middle(guesses: readonly number[]): number {
  return Number(guesses[Math.floor(guesses.length / 2)]);
}
