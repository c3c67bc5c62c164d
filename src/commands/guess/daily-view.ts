import { ButtonStyle } from "discord.js";
import { GuessRecords } from "../../db/guess/guess-records.ts";
import type { GuessSession } from "../../domain/guess/session.ts";
import { ranked } from "../../domain/numbers.ts";
import { dayStreak } from "../../domain/streaks.ts";
import { plural } from "../../domain/text.ts";
import type { Context } from "../../interactions/command.ts";
import { button } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines, listNumber } from "../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../interactions/replies/reply.ts";
import { shareButton } from "../custom-ids.ts";
import { resultMessage } from "./result-view.ts";

const TABLE_ROWS = 10;

export async function streakLine(records: GuessRecords, userId: string, day: string): Promise<string> {
  return `🔥 Streak: ${plural(dayStreak(await records.daysPlayed(userId), day), "day")}`;
}

export async function dailyResult(
  { call, db }: Context,
  session: GuessSession,
  name: string,
  day: string,
): Promise<Message> {
  const owner = call.user.id;
  const records = new GuessRecords(db, call.place);
  const table = ranked(await records.dayTable(day), ({ score }) => score);
  const shown = table.filter(({ userId }, index) => index < TABLE_ROWS || userId === owner);
  const names = await records.names(shown.map(({ userId }) => userId));
  const text = lines(
    await streakLine(records, owner, day),
    "",
    `**Daily card of ${day}** · ${plural(table.length, "player")}`,
    ...shown.map(
      ({ rank, userId, score }) => `${listNumber(rank)}${escapeMarkdown(names.get(userId) ?? "Someone")} · ${score}`,
    ),
  );
  const buttons = [button("Share", shareButton.id({ owner, day }), ButtonStyle.Success)];
  return privately(await resultMessage(session, owner, name, { text, buttons }));
}
