import type { Stores } from "../db/stores.ts";
import { Calendar, parseZone, zonesLike } from "../domain/time/calendar.ts";
import { requireManager } from "../interactions/call.ts";
import { command } from "../interactions/command.ts";
import { bold, lines } from "../interactions/replies/markdown.ts";
import { post } from "../interactions/replies/reply.ts";

export const settings = command({
  name: "settings",
  description: "Show or set the time zone for dates and the daily card",
  options: {
    timezone: {
      type: "text",
      description: "A zone, like Europe/Berlin or America/Los_Angeles (needs Manage Server)",
      maxLength: 100,
      suggest: zonesLike,
    },
  },
  async run({ timezone }, { call, stores, now }) {
    const describe = (calendar: Calendar): string =>
      `Time zone: ${bold(calendar.zone.name)}, where it is ${calendar.minute(now)}.`;
    if (timezone === undefined) {
      const isDefault = (await stores.timeZone()) === undefined;
      const hint = `-# ${isDefault ? "That is the bot's default. " : ""}Change it with \`/settings timezone\`.`;
      return post({ content: lines(describe(await stores.calendar()), hint) });
    }
    requireManager(call, "change the time zone");
    const zone = parseZone(timezone);
    const after = Calendar.of(zone);
    const shift = await stores.change(async (locked) => {
      const before = await locked.calendar();
      await locked.setTimeZone(zone);
      return describeShift(locked, before, after);
    });
    return post({ content: lines(`Saved. ${describe(after)}`, shift) });
  },
});

/** The log keeps moments, not clock times, so a new zone can move a game to another day. */
async function describeShift({ games }: Stores, before: Calendar, after: Calendar): Promise<string | undefined> {
  const [game] = await games.lastEntered(1);
  if (!game || before.minute(game.playedAt) === after.minute(game.playedAt)) return undefined;
  return `The log's times now read by this clock: game ${await games.numberOf(game)} was ${before.minute(game.playedAt)}, and is ${after.minute(game.playedAt)}. \`/scores edit\` corrects a date.`;
}
