import { GuessRecords } from "../../db/guess/guess-records.ts";
import { describeResults } from "../../domain/guess/player.ts";
import { Position } from "../../domain/guess/position.ts";
import { bestAverage } from "../../domain/guess/solver.ts";
import { sum } from "../../domain/numbers.ts";
import { dayStreak, winStreaks } from "../../domain/streaks.ts";
import { plural } from "../../domain/text.ts";
import { calendarOf, command } from "../../interactions/command.ts";
import { escapeMarkdown, formatDecimal, formatPercent, lines } from "../../interactions/replies/markdown.ts";
import { post } from "../../interactions/replies/reply.ts";
import { drawScoresChart } from "../../pictures/scores-chart.ts";

export const guessStats = command({
  name: "guess stats",
  description: "All-time record, streaks and a chart of scores",
  options: { player: { type: "user", description: "Whose record (default: yours)" } },
  async run({ player: asked }, context) {
    const { call, db, now } = context;
    const person = asked ?? call.user;
    const records = new GuessRecords(db, call.place);
    const [player, history, calendar] = await Promise.all([
      records.player(person.id),
      records.history(person.id),
      calendarOf(context),
    ]);
    const name = player?.chosenName ?? person.name;
    if (!player || history.length === 0) {
      return post({
        content: `**${escapeMarkdown(name)}** hasn't finished a game here yet. \`/guess start\` deals one.`,
      });
    }

    const wins = winStreaks(history.map(({ won }) => won));
    const days = history.flatMap(({ day }) => day ?? []);
    // Yesterday's streak is still alive until today is over.
    const yesterday = calendar.local(now).minus({ days: 1 }).toJSDate();
    const dailyStreak = dayStreak(days, calendar.day(now)) || dayStreak(days, calendar.day(yesterday));
    const counts = new Map<number, number>();
    for (const { score } of history) counts.set(score, (counts.get(score) ?? 0) + 1);
    const bars = [...counts].sort(([a], [b]) => a - b);
    const figures = bars.map(([score, games]) => `${score} (×${games})`).join(", ");

    const content = lines(
      `**${escapeMarkdown(name)}** at Guess a Card`,
      ...describeResults(player.allTime),
      `Win rate: ${formatPercent(player.allTime.gamesWon, player.allTime.gamesPlayed)}`,
      `Average score: ${formatDecimal(sum(history.map(({ score }) => score)) / history.length)} (perfect play averages ${formatDecimal(bestAverage(Position.start))})`,
      `Win streak: ${wins.current} (best ${wins.best})`,
      `Daily streak: ${plural(dailyStreak, "day")}`,
      `-# Scores: ${figures}`,
    );
    const data = await drawScoresChart(name, bars);
    return post({
      content,
      files: [{ name: "scores.png", data, description: `Bar chart of ${name}'s scores: ${figures}.` }],
    });
  },
});
