import type { GuessSession } from "../../domain/guess/session.ts";
import { worstSlip } from "../../domain/guess/solver.ts";
import { plural } from "../../domain/text.ts";
import { formatDecimal } from "../../interactions/replies/markdown.ts";
import { guessName } from "./board-view.ts";

export function reviewLine({ moves, isWon }: GuessSession): string {
  const slip = worstSlip(moves);
  if (!slip) return isWon ? "Perfect play." : "Perfect play, bad luck.";
  const { from, guess, verdict } = slip.move;
  const made = `${guessName(from.phase, guess)}${from.phase === "suit" ? " again" : ""}`;
  const advice = `${guessName(from.phase, slip.better)} was a better guess than ${made}`;
  return `${verdict === "right" ? "Lucky! " : ""}${advice}: ${plural(Number(formatDecimal(slip.cost)), "point")} more on average.`;
}
