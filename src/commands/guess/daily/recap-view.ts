import type { Card } from "../../../domain/guess/card.ts";
import { formatCount, joinNames, plural } from "../../../domain/text.ts";
import { buttonRows } from "../../../interactions/replies/components.ts";
import { bold, lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { cardEmbed } from "../card-embed-view.ts";
import { playDailyButton } from "../result-view.ts";
import { type DayStreaks, type DayTable, endedLine, groupStreakLine, tableLine } from "./daily-view.ts";

export interface RecapView extends DayTable, Pick<DayStreaks, "day" | "group" | "ended"> {
  /** Undefined while someone is still playing it. */
  readonly card: Card | undefined;
  /** On a Monday, who had the most points from last week's cards. */
  readonly week: { readonly names: readonly string[]; readonly points: number } | undefined;
}

export async function recapMessage(view: RecapView): Promise<Message> {
  const { day, card, group, playerCount, week } = view;
  // While the card is in play, a win can still keep the streak.
  const isBroken = !group.isKept && card !== undefined;
  const ended = isBroken && group.days > 0 ? { days: group.days, missed: day } : view.ended;
  const text = lines(
    playerCount > 0 ? dayLines(view) : "☀️ Nobody finished yesterday's card.",
    "",
    week &&
      `🏆 The week's best: ${joinNames(week.names.map(bold))}, with ${plural(week.points, "point")} from its cards.`,
    ended && endedLine(ended),
    groupStreakLine(isBroken ? { ...group, days: 0 } : group),
    "Today's card is ready.",
  );
  const shown = playerCount > 0 ? card : undefined;
  return { ...(await cardEmbed(text, shown)), components: buttonRows([playDailyButton("Play", day)]) };
}

function dayLines({ day, card, playerCount, rows }: RecapView): string {
  return lines(
    card ? `☀️ Yesterday's card was the **${card}**.` : "☀️ Yesterday's card stays hidden: someone is still playing it.",
    "",
    `**${day}** · ${plural(playerCount, "player")}`,
    ...rows.map((row) => `${tableLine(row)}${row.rank === 1 ? " 👑" : ""}`),
    playerCount > rows.length && `and ${formatCount(playerCount - rows.length)} more`,
  );
}
