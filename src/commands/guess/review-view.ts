import type { Move } from "../../domain/guess/session.ts";
import { type Review, review } from "../../domain/guess/solver.ts";
import { formatDecimal } from "../../interactions/replies/markdown.ts";
import { guessName } from "./board-view.ts";

/** Says how the score came about. The figures are rounded so that they still add up to it. */
export function reviewLine(moves: readonly Move[]): string {
  const { par, luck, givenAway, slip } = review(moves);
  const cost = slip ? Math.max(0.1, Number(formatDecimal(givenAway))) : 0;
  const fortune = Number(formatDecimal(luck - givenAway + cost));
  const chance =
    fortune === 0 ? "Luck played no part" : `${fortune > 0 ? "Luck added" : "Bad luck took"} ${Math.abs(fortune)}`;
  const choices = slip ? `your choices gave away ${cost}: ${advice(slip)}` : "your choices gave away nothing";
  return `Perfect play averages ${formatDecimal(par)} points. ${chance}, and ${choices}.`;
}

function advice({ phase, guess, better }: NonNullable<Review["slip"]>): string {
  return `${guessName(phase, better)} was a better guess than ${guessName(phase, guess)}${phase === "suit" ? " again" : ""}`;
}
