import { ButtonStyle } from "discord.js";
import type { Phase } from "../../domain/guess/position.ts";
import type { GuessSession } from "../../domain/guess/session.ts";
import type { Ranked } from "../../domain/numbers.ts";
import { plural } from "../../domain/text.ts";
import { button } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines, listNumber } from "../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../interactions/replies/reply.ts";
import { shareButton } from "../custom-ids.ts";
import { resultMessage } from "./result-view.ts";

export interface DailyView {
  readonly session: GuessSession;
  readonly name: string;
  readonly day: string;
  readonly streak: number;
}

export interface DailyResultView extends DailyView {
  readonly owner: string;
  readonly playerCount: number;
  readonly shown: readonly Ranked<{ readonly userId: string; readonly score: number }>[];
  readonly names: ReadonlyMap<string, string>;
}

function streakLine(streak: number): string {
  return `🔥 Streak: ${plural(streak, "day")}`;
}

export async function dailyResultMessage(view: DailyResultView): Promise<Message> {
  const { session, name, day, streak, owner, playerCount, shown, names } = view;
  const text = lines(
    streakLine(streak),
    "",
    `**Daily card of ${day}** · ${plural(playerCount, "player")}`,
    ...shown.map(
      ({ rank, userId, score }) => `${listNumber(rank)}${escapeMarkdown(names.get(userId) ?? "Someone")} · ${score}`,
    ),
  );
  const buttons = [button("Share", shareButton.id({ owner, day }), ButtonStyle.Success)];
  return privately(await resultMessage(session, owner, name, { text, buttons }));
}

export function shareMessage({ session, name, day, streak }: DailyView): Message {
  // It shows only right or wrong, because a suit, a number or a direction would help those who have yet to play.
  const marks = (phase: Phase): string =>
    session.moves
      .flatMap(({ from, verdict }) => (from.phase !== phase ? [] : verdict === "right" ? "✅" : "❌"))
      .join("");
  const content = lines(
    `📅 ${bold(name)} played the daily card of ${day}`,
    `Suit ${marks("suit")} · Number ${marks("number")}`,
    `**Score: ${session.score}** · ${streakLine(streak)}`,
    "-# Your turn: `/guess daily`",
  );
  return { content };
}
