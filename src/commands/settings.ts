import { channelMention } from "discord.js";
import type { Stores } from "../db/stores.ts";
import { RECAP_TIME, type RecapSetting, type RecapStop } from "../domain/guess/recap.ts";
import { minuteOf } from "../domain/log/game.ts";
import { keepRefusal, Refusal } from "../domain/refusal.ts";
import { type Calendar, parseZone, zonesLike } from "../domain/time/calendar.ts";
import { requireManager } from "../interactions/call.ts";
import { command } from "../interactions/command.ts";
import { bold, lines, refusalText } from "../interactions/replies/markdown.ts";
import { type Message, post } from "../interactions/replies/reply.ts";

const STOPS: Readonly<Record<RecapStop, (channel: string) => string>> = {
  deleted: () => "its channel was deleted",
  forbidden: (channel) => `I lost my permission to post in ${channel}`,
  closed: (channel) => `${channel} is locked or archived`,
};

export const settings = command({
  name: "settings",
  description: "Show or set the time zone, and the daily card's morning recap",
  options: {
    timezone: {
      type: "text",
      description: "A zone, like Europe/Berlin or America/Los_Angeles (needs Manage Server)",
      maxLength: 100,
      suggest: zonesLike,
    },
    recap: {
      type: "boolean",
      description: `Post the daily card's results in this channel at ${RECAP_TIME} (needs Manage Server)`,
    },
  },
  async run({ timezone, recap }, { call, stores, now }) {
    const isChange = timezone !== undefined || recap !== undefined;
    if (isChange) requireManager(call, timezone === undefined ? "switch the recap on or off" : "change the time zone");
    const zone = timezone === undefined ? undefined : parseZone(timezone);
    // This may ask Discord, so it comes before the place is locked.
    const here = await call.channelToPostIn().catch(keepRefusal);
    const obstacle = here instanceof Refusal ? refusalText(here) : undefined;
    if (!isChange) return post(settingsMessage({ ...(await readSettings(stores)), obstacle }, now));

    const channelId = recap ? here : null;
    if (channelId instanceof Refusal) throw channelId;
    const saved = await stores.change(async (locked) => {
      if (recap !== undefined) await locked.setRecapChannel(channelId);
      const shift = zone && (await changeZone(locked, zone));
      return { ...(await readSettings(locked)), obstacle, isSaved: true, shift };
    });
    return post(settingsMessage(saved, now));
  },
});

async function readSettings(stores: Stores): Promise<Omit<SettingsView, "obstacle">> {
  const [calendar, ownZone, recap] = await Promise.all([stores.calendar(), stores.timeZone(), stores.recapSetting()]);
  return { calendar, isDefaultZone: ownZone === undefined, recap };
}

/** A game that was logged as played now keeps its moment, so a new zone can move it to another day. */
async function changeZone(locked: Stores, zone: string): Promise<string | undefined> {
  const before = await locked.calendar();
  await locked.setTimeZone(zone);
  const log = await locked.log();
  const [game] = await log.newest(1, { wasPlayedNow: true });
  if (!game || minuteOf(game, before) === minuteOf(game, log.calendar)) return undefined;
  return `Games that were logged without a date now read by this clock: game ${await log.numberOf(game)} was ${minuteOf(game, before)}, and is ${minuteOf(game, log.calendar)}. Dates that were typed stay as they are.`;
}

interface SettingsView {
  readonly calendar: Calendar;
  readonly isDefaultZone: boolean;
  readonly recap: RecapSetting | undefined;
  /** Why a recap cannot be posted in this channel. */
  readonly obstacle: string | undefined;
  readonly isSaved?: boolean;
  /** What a new time zone did to the log's times. */
  readonly shift?: string;
}

function settingsMessage(view: SettingsView, now: Date): Message {
  const { calendar, isDefaultZone, isSaved, shift } = view;
  const content = lines(
    `${isSaved ? "Saved. " : ""}Time zone: ${bold(calendar.zone.name)}, where it is ${calendar.minute(now)}.`,
    (isDefaultZone || !isSaved) &&
      `-# ${isDefaultZone ? "That is the bot's default. " : ""}Change it with \`/settings timezone\`.`,
    shift,
    ...recapLines(view),
  );
  return { content };
}

function recapLines({ recap, obstacle }: SettingsView): string[] {
  if (!recap) {
    const offer = `\`/settings recap:True\` posts the daily card's results here at ${RECAP_TIME}.`;
    return ["Recap: **off**.", `-# ${obstacle ?? offer}`];
  }
  const channel = channelMention(recap.channelId);
  if (recap.stop) {
    return [
      `Recap: **stopped**, because ${STOPS[recap.stop](channel)}.`,
      "-# `/settings recap:True` starts it again, in the channel where you send that.",
    ];
  }
  return [
    `Recap: **on**, in ${channel} at ${RECAP_TIME}, after each day on which someone plays \`/guess daily\`.`,
    "-# `/settings recap:False` ends it.",
  ];
}
