import { dailyStreak } from "../../domain/guess/daily.ts";
import { command } from "../../interactions/command.ts";
import { bold } from "../../interactions/replies/markdown.ts";
import { post } from "../../interactions/replies/reply.ts";
import { statsMessage } from "./stats-view.ts";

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
