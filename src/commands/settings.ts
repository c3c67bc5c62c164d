import { changePlace, setTimeZone } from "../db/places.ts";
import { Calendar, parseZone, zonesLike } from "../domain/time/calendar.ts";
import { calendarOf, command, requireManager } from "../interactions/command.ts";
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
  async run({ timezone }, context) {
    const { call, db, now } = context;
    const describe = (calendar: Calendar): string =>
      `Time zone: **${escapeMarkdown(calendar.zone.name)}**, where it is ${calendar.minute(now)}.`;
    if (timezone === undefined) {
      return post({ content: lines(describe(await calendarOf(context)), "-# Change it with `/settings timezone`.") });
    }
    requireManager(call, "change the time zone");
    const zone = parseZone(timezone);
    await changePlace(db, call, (tx) => setTimeZone(tx, call.place, zone));
    return post({ content: `Saved. ${describe(Calendar.of(zone))}` });
  },
});
