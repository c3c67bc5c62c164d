import { Calendar, parseZone, zonesLike } from "../domain/time/calendar.ts";
import { requireManager } from "../interactions/call.ts";
import { command } from "../interactions/command.ts";
import { escapeMarkdown, lines } from "../interactions/replies/markdown.ts";
import { post } from "../interactions/replies/reply.ts";

export const settings = command({
  name: "settings",
  description: "Show or set the time zone for dates and the daily card",
  example: "timezone:Europe/Berlin",
  options: {
    timezone: {
      type: "text",
      description: "Start typing a city (needs Manage Server)",
      maxLength: 100,
      suggest: zonesLike,
    },
  },
  async run({ timezone }, { call, stores, now }) {
    const describe = (calendar: Calendar): string =>
      `Time zone: **${escapeMarkdown(calendar.zone.name)}**, where it is ${calendar.minute(now)}.`;
    if (timezone === undefined) {
      return post({ content: lines(describe(await stores.calendar()), "-# Change it with `/settings timezone`.") });
    }
    requireManager(call, "change the time zone");
    const zone = parseZone(timezone);
    await stores.change((locked) => locked.setTimeZone(zone));
    return post({ content: `Saved. ${describe(Calendar.of(zone))}` });
  },
});
