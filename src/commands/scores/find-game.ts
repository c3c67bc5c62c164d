import type { Stores } from "../../db/stores.ts";
import { Refusal } from "../../domain/refusal.ts";
import { requireMayChange } from "../../domain/scores/game-changes.ts";
import { isOpenMatch, type StoredGame } from "../../domain/scores/logged-game.ts";
import type { Call } from "../../interactions/call.ts";

export const GAME_NUMBER = { type: "integer", description: "The game's number in /scores list" } as const;

export async function gameByNumber({ games }: Stores, number: number): Promise<StoredGame> {
  const game = await games.byNumber(number);
  if (game) return game;
  const count = await games.count();
  throw new Refusal(
    count === 0
      ? `There is no game ${number}. No games are in the log yet.`
      : `There is no game ${number}. Use a number from 1 to ${count}.`,
  );
}

/** The game that a button or form is bound to. It may have been removed. */
export async function gameById({ games }: Stores, id: number): Promise<StoredGame> {
  const game = await games.byId(id);
  if (!game) throw new Refusal("That game no longer exists. `/scores list` shows those that do.");
  return game;
}

/** The same, if the caller may change it. */
export async function gameToRestore(stores: Stores, call: Call, id: number): Promise<StoredGame> {
  const game = await gameById(stores, id);
  requireMayChange(game, call);
  return game;
}

/** The same, but a removed game is refused. */
export async function gameToChange(stores: Stores, call: Call, id: number): Promise<StoredGame> {
  return requireChangeable(await gameById(stores, id), call);
}

export function requireChangeable(game: StoredGame, call: Call): StoredGame {
  requireMayChange(game, call);
  if (!game.isRemoved) return game;
  throw new Refusal(
    `That ${isOpenMatch(game) ? "match was already discarded" : "game was already removed"}, so nothing changed. \`Undo\` on that message brings it back.`,
  );
}
