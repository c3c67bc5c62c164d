import type { Card } from "../../../domain/guess/card.ts";
import type { GroupStreak } from "../../../domain/guess/daily.ts";
import { formatCount, plural } from "../../../domain/text.ts";
import { buttonRows } from "../../../interactions/replies/components.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { cardEmbed } from "../card-embed-view.ts";
import { playDailyButton } from "../result-view.ts";
import { type DayTable, groupStreakLine, tableLine } from "./daily-view.ts";

export interface RecapView extends DayTable {
  readonly day: string;
  /** Undefined while someone is still playing it. */
  readonly card: Card | undefined;
  readonly group: GroupStreak;
}

export async function recapMessage({ day, card, group, playerCount, rows }: RecapView): Promise<Message> {
  // While the card is in play, a win can still keep the streak.
  const isBroken = !group.isKept && card !== undefined;
  const text = lines(
    card ? `☀️ Yesterday's card was the **${card}**.` : "☀️ Yesterday's card stays hidden: someone is still playing it.",
    "",
    `**${day}** · ${plural(playerCount, "player")}`,
    ...rows.map((row) => `${tableLine(row)}${row.rank === 1 ? " 👑" : ""}`),
    playerCount > rows.length && `and ${formatCount(playerCount - rows.length)} more`,
    "",
    isBroken && group.days > 0 && `Nobody won, which ends a run of ${plural(group.days, "day")}.`,
    groupStreakLine(isBroken ? { ...group, days: 0 } : group),
    "Today's card is ready.",
  );
  return { ...(await cardEmbed(text, card)), components: buttonRows([playDailyButton("Play", day)]) };
}
