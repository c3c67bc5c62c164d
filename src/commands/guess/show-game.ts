import { noGameRunning, type Player } from "../../domain/guess/player.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Context } from "../../interactions/command.ts";
import { lines } from "../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../interactions/replies/reply.ts";
import { boardMessage } from "./board-view.ts";
import { dailyResult } from "./daily-view.ts";
import { resultMessage } from "./result-view.ts";

/** The player's game as it stands, for the audience that it was dealt to. `note` goes above a board. */
export async function gameMessage(context: Context, { game, name, turn }: Player, note?: string): Promise<Message> {
  if (!game) throw noGameRunning();
  const { session, day, isPrivate } = game;
  const owner = context.call.user.id;
  if (!session.isOver) {
    const heading = lines(note, day && `📅 Daily card of ${day}`) || undefined;
    return privately(boardMessage({ board: session.board, owner, name, turn, note: heading }), isPrivate);
  }
  return day
    ? dailyResult(context, session, name, day)
    : privately(await resultMessage(session, owner, name), isPrivate);
}

export function requireOwner({ call }: Context, owner: string): void {
  if (call.user.id !== owner) throw new Refusal("That's someone else's game. Deal your own with `/guess start`.");
}
