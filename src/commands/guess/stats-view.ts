import { describeResults, type Results } from "../../domain/guess/player.ts";
import { Position } from "../../domain/guess/position.ts";
import { bestAverage } from "../../domain/guess/solver.ts";
import { sum } from "../../domain/numbers.ts";
import { winStreaks } from "../../domain/streaks.ts";
import { plural } from "../../domain/text.ts";
import { bold, formatDecimal, formatPercent, lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { FEWEST_CHARTED_GAMES, pictures } from "../../pictures/pictures.ts";

export interface StatsView {
  readonly name: string;
  readonly results: Results;
  /** Every finished game, oldest first. */
  readonly history: readonly { readonly score: number; readonly won: boolean }[];
  readonly streak: number;
}

export async function statsMessage({ name, results, history, streak }: StatsView): Promise<Message> {
  const wins = winStreaks(history.map(({ won }) => won));
  const counts = new Map<number, number>();
  for (const { score } of history) counts.set(score, (counts.get(score) ?? 0) + 1);
  const bars = [...counts].sort(([a], [b]) => a - b);
  const figures = bars.map(([score, games]) => `${score} (×${games})`).join(", ");

  const content = lines(
    `${bold(name)} at Guess a Card`,
    ...describeResults(results),
    `Win rate: ${formatPercent(results.gamesWon, results.gamesPlayed)}`,
    `Average score: ${formatDecimal(sum(history.map(({ score }) => score)) / history.length)} (perfect play averages ${formatDecimal(bestAverage(Position.start))})`,
    `Win streak: ${wins.current} (best ${wins.best})`,
    `Daily streak: ${plural(streak, "day")}`,
    `-# Scores: ${figures}`,
  );
  if (!pictures || history.length < FEWEST_CHARTED_GAMES) return { content };
  const data = await pictures.drawScoresChart({ name, counts: bars });
  return { content, files: [{ name: "scores.png", data, description: `Bar chart of ${name}'s scores: ${figures}.` }] };
}
