import { dailyStreak } from "../../domain/guess/daily.ts";
import { describeResults, type Results } from "../../domain/guess/player.ts";
import { Position } from "../../domain/guess/position.ts";
import { bestAverage } from "../../domain/guess/solver.ts";
import { sum } from "../../domain/numbers.ts";
import { winStreaks } from "../../domain/streaks.ts";
import { plural } from "../../domain/text.ts";
import { command } from "../../interactions/command.ts";
import { bold, formatDecimal, formatPercent, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post } from "../../interactions/replies/reply.ts";
import { FEWEST_CHARTED_GAMES, pictures } from "../../pictures/pictures.ts";

export const guessStats = command({
  name: "guess stats",
  description: "All-time record, streaks and a chart of scores",
  options: { player: { type: "user", description: "Whose record (default: yours)" } },
  async run({ player: asked }, { call, stores, now }) {
    const person = asked ?? call.user;
    const [player, history, calendar] = await Promise.all([
      stores.guessRecords.player(person.id),
      stores.guessRecords.history(person.id),
      stores.calendar(),
    ]);
    const name = player?.chosenName ?? person.name;
    if (!player || history.length === 0) {
      return post({
        content: `${bold(name)} hasn't finished a game here yet. \`/guess start\` deals one.`,
      });
    }
    const daysPlayed = history.flatMap(({ day }) => day ?? []);
    const streak = dailyStreak(daysPlayed, calendar.day(now));
    return post(await statsMessage({ name, results: player.allTime, history, streak }));
  },
});

interface StatsView {
  readonly name: string;
  readonly results: Results;
  /** Every finished game, oldest first. */
  readonly history: readonly { readonly score: number; readonly won: boolean }[];
  readonly streak: number;
}

async function statsMessage({ name, results, history, streak }: StatsView): Promise<Message> {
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
