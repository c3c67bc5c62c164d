import { LOST_CITIES_TITLE } from "../../../db/scores/titles.ts";
import type { Stores } from "../../../db/stores.ts";
import { isOpenMatch, playersOf, type StoredGame } from "../../../domain/scores/logged-game.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { editableSheetMessage, type SheetNote } from "./sheet-view.ts";

/** Reads what a match's sheet shows beside the game itself, and draws it. */
export async function showSheet(stores: Stores, game: StoredGame, note?: SheetNote): Promise<Message> {
  if (isOpenMatch(game)) return editableSheetMessage({ game, calendar: await stores.calendar(), note });
  const [first, second] = playersOf(game);
  const [calendar, number, tally] = await Promise.all([
    stores.calendar(),
    stores.games.numberOf(game),
    first && second
      ? stores.scoreRecords.headToHead(first.id, second.id, { titleKey: LOST_CITIES_TITLE.key })
      : undefined,
  ]);
  return editableSheetMessage({ game, calendar, note, logged: { number, tally } });
}
