import type { GameLog, NumberedGame } from "../../db/scores/game-log.ts";
import type { StoredGame } from "../../db/scores/game-rows.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Call } from "../../interactions/call.ts";

export const GAME_NUMBER = { type: "integer", description: "The game's number in /scores list" } as const;

export async function gameNumbered(log: GameLog, number: number): Promise<NumberedGame> {
  const game = await log.byNumber(number);
  if (game) return game;
  const count = await log.count();
  throw new Refusal(
    count === 0
      ? `There is no game ${number}. No games are in the log yet.`
      : `There is no game ${number}. Use a number from 1 to ${count}.`,
  );
}

export function requireRights({ user, isModerator }: Call, { game, enteredBy }: StoredGame): void {
  const involved = [enteredBy, ...game.seats.map(({ player }) => player)];
  if (isModerator || involved.some((player) => player?.userId === user.id)) return;
  throw new Refusal("Only this game's players, the person who entered it, or a moderator can do that.");
}

/** The game that a button or form is bound to, if the caller may change it. It may have been removed. */
export async function ownGame(log: GameLog, call: Call, id: number): Promise<StoredGame> {
  const stored = await log.byId(id);
  if (!stored) throw new Refusal("That game no longer exists. `/scores list` shows those that do.");
  requireRights(call, stored);
  return stored;
}

export async function ownLiveGame(log: GameLog, call: Call, id: number): Promise<StoredGame> {
  const stored = await ownGame(log, call, id);
  if (!stored.isRemoved) return stored;
  throw new Refusal(
    `That ${stored.isOpen ? "match was already discarded" : "game was already removed"}, so nothing changed. \`Undo\` on that message brings it back.`,
  );
}
