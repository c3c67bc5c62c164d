import { channelMention } from "discord.js";
import { RECAP_TIME, type RecapSetting, type RecapStop } from "../domain/guess/recap.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import { bold, lines } from "../interactions/replies/markdown.ts";
import type { Message } from "../interactions/replies/reply.ts";

export interface SettingsView {
  readonly calendar: Calendar;
  readonly isDefaultZone: boolean;
  readonly recap: RecapSetting | undefined;
  /** Why a recap cannot be posted in this channel. */
  readonly obstacle: string | undefined;
  readonly isSaved?: boolean;
  /** What a new time zone did to the log's times. */
  readonly shift?: string;
}

const STOPS: Readonly<Record<RecapStop, (channel: string) => string>> = {
  deleted: () => "its channel was deleted",
  forbidden: (channel) => `I lost my permission to post in ${channel}`,
  closed: (channel) => `${channel} is locked or archived`,
};

export function settingsMessage(view: SettingsView, now: Date): Message {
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
