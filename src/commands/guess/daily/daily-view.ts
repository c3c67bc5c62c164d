import { ButtonStyle } from "discord.js";
import type { EndedStreak, GroupStreak } from "../../../domain/guess/daily.ts";
import type { Phase } from "../../../domain/guess/position.ts";
import type { GuessSession } from "../../../domain/guess/session.ts";
import type { Ranked } from "../../../domain/numbers.ts";
import { plural } from "../../../domain/text.ts";
import { button, buttonRows } from "../../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines, listNumber } from "../../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../../interactions/replies/reply.ts";
import { shareButton } from "../../custom-ids.ts";
import { playDailyButton, type ResultView, resultMessage } from "../result-view.ts";

export interface DayStreaks {
  readonly day: string;
  readonly streak: number;
  readonly group: GroupStreak;
  readonly ended: EndedStreak | undefined;
}

export type DayRow = Ranked<{ readonly name: string; readonly score: number }>;

export interface DayTable {
  readonly playerCount: number;
  readonly rows: readonly DayRow[];
}

export function tableLine({ rank, name, score }: DayRow): string {
  return `${listNumber(rank)}${escapeMarkdown(name)} · ${score}`;
}

function streakLine(streak: number): string {
  return `🔥 Streak: ${plural(streak, "day")}`;
}

export function groupStreakLine({ days, isKept }: GroupStreak): string {
  return `🤝 Group streak: ${plural(days, "day")}${isKept || days === 0 ? "" : ", but nobody has won this card yet"}`;
}

export function endedLine({ days, missed }: EndedStreak): string {
  return `🧊 The group's streak of ${plural(days, "day")} ended: nobody won on ${missed}.`;
}

export async function dailyResultMessage(view: ResultView & DayStreaks & DayTable): Promise<Message> {
  const { day, streak, group, ended, owner, playerCount, rows } = view;
  const text = lines(
    streakLine(streak),
    ended && endedLine(ended),
    groupStreakLine(group),
    "",
    `**Daily card of ${day}** · ${plural(playerCount, "player")}`,
    ...rows.map(tableLine),
  );
  const buttons = [button("Share", shareButton.id({ owner, day }), ButtonStyle.Success)];
  return privately(await resultMessage(view, { text, buttons }));
}

export function shareMessage(session: GuessSession, name: string, { day, streak, group }: DayStreaks): Message {
  // It shows only right or wrong, because a suit, a number or a direction would help those who have yet to play.
  const marks = (phase: Phase): string =>
    session.moves
      .flatMap(({ from, verdict }) => (from.phase !== phase ? [] : verdict === "right" ? "✅" : "❌"))
      .join("");
  const content = lines(
    `📅 ${bold(name)} played the daily card of ${day}`,
    `Suit ${marks("suit")} · Number ${marks("number")}`,
    `**Score: ${session.score}** · ${streakLine(streak)}`,
    groupStreakLine(group),
  );
  return { content, components: buttonRows([playDailyButton("Play")]) };
}
