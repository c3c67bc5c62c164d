import { ButtonStyle } from "discord.js";
import type { PlayerUpdate } from "../../db/guess/guess-store.ts";
import { noGameRunning, turnOf } from "../../domain/guess/player.ts";
import type { Context } from "../../interactions/handler.ts";
import { button, buttonRows } from "../../interactions/replies/components.ts";
import { lines } from "../../interactions/replies/markdown.ts";
import { type Message, post, privately, type Reply } from "../../interactions/replies/reply.ts";
import { dealMineButton } from "../custom-ids.ts";
import { boardMessage } from "./board-view.ts";
import { dailyResultMessage } from "./daily/daily-view.ts";
import { readStreaks, readTable } from "./daily/read-day.ts";
import { type ResultView, resultMessage } from "./result-view.ts";

const NOT_YOURS = privately({
  content: "That's someone else's game. Want a card of your own?",
  components: buttonRows([button("Deal mine", dealMineButton.id({}), ButtonStyle.Primary)]),
});

/** The player's board or result, as private as the game is. `note` goes above a board. */
export async function showGame(context: Context, { after, calendar }: PlayerUpdate, note?: string): Promise<Message> {
  const { game, name, lastDaily } = after;
  if (!game) throw noGameRunning();
  const { session, day, isPrivate } = game;
  const owner = context.call.user.id;
  if (!session.isOver) {
    const heading = lines(note, day && `📅 Daily card of ${day}`) || undefined;
    return privately(boardMessage({ board: session.board, owner, name, turn: turnOf(game), note: heading }), isPrivate);
  }
  const result = { session, owner, name, offersDaily: lastDaily !== calendar.day(context.now) };
  return day ? showDailyResult(context, result, day) : privately(await resultMessage(result), isPrivate);
}

export async function showDailyResult({ stores }: Context, result: ResultView, day: string): Promise<Message> {
  const [table, streaks] = await Promise.all([
    readTable(stores, day, result.owner),
    readStreaks(stores, day, result.owner),
  ]);
  return dailyResultMessage({ ...result, ...table, ...streaks });
}

/** Runs a button's handler for the game's owner. Anyone else is offered a game of their own. */
export function forOwner<Values extends { readonly owner: string }>(
  run: (values: Values, context: Context) => Promise<Reply>,
): (values: Values, context: Context) => Reply | Promise<Reply> {
  return (values, context) => (values.owner === context.call.user.id ? run(values, context) : post(NOT_YOURS));
}
