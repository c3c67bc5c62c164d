import { dailyStreak } from "../../domain/guess/daily.ts";
import { noGameRunning, type Player } from "../../domain/guess/player.ts";
import type { GuessSession } from "../../domain/guess/session.ts";
import { ranked } from "../../domain/numbers.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Context } from "../../interactions/handler.ts";
import { lines } from "../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../interactions/replies/reply.ts";
import { boardMessage } from "./board-view.ts";
import { dailyResultMessage } from "./daily-view.ts";
import { resultMessage } from "./result-view.ts";

const DAILY_TABLE_ROWS = 10;

/** The player's board or result, as private as the game is. `note` goes above a board. */
export async function showGame(context: Context, { game, name, turn }: Player, note?: string): Promise<Message> {
  if (!game) throw noGameRunning();
  const { session, day, isPrivate } = game;
  const owner = context.call.user.id;
  if (!session.isOver) {
    const heading = lines(note, day && `📅 Daily card of ${day}`) || undefined;
    return privately(boardMessage({ board: session.board, owner, name, turn, note: heading }), isPrivate);
  }
  if (day) return showDailyResult(context, session, name, day);
  return privately(await resultMessage(session, owner, name), isPrivate);
}

export async function showDailyResult(
  { call, stores: { guessRecords } }: Context,
  session: GuessSession,
  name: string,
  day: string,
): Promise<Message> {
  const owner = call.user.id;
  const table = ranked(await guessRecords.dayTable(day), ({ score }) => score);
  const shown = table.filter(({ userId }, index) => index < DAILY_TABLE_ROWS || userId === owner);
  const names = await guessRecords.names(shown.map(({ userId }) => userId));
  const streak = dailyStreak(await guessRecords.daysPlayed(owner), day);
  return dailyResultMessage({ session, name, day, streak, owner, playerCount: table.length, shown, names });
}

export function requireOwner({ call }: Context, owner: string): void {
  if (call.user.id !== owner) throw new Refusal("That's someone else's game. Deal your own with `/guess start`.");
}
