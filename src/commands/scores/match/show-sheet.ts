import type { Stores } from "../../../db/stores.ts";
import { isOpenMatch, type StoredGame } from "../../../domain/scores/logged-game.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { editableSheetMessage } from "./sheet-view.ts";

/** Reads what a match's sheet shows beside the game itself, and draws it. */
export async function showSheet(stores: Stores, game: StoredGame, newGuests: readonly string[] = []): Promise<Message> {
  const calendar = await stores.calendar();
  const number = isOpenMatch(game) ? undefined : await stores.games.numberOf(game);
  return editableSheetMessage({ game, number, calendar, newGuests });
}
