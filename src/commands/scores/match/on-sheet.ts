import { Refusal } from "../../../domain/refusal.ts";
import { guestNamedLike, mayChange } from "../../../domain/scores/game-changes.ts";
import type { StoredGame } from "../../../domain/scores/logged-game.ts";
import type { Context } from "../../../interactions/handler.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { claimButton } from "../../custom-ids.ts";
import { gameById, requireChangeable } from "../find-game.ts";
import { seatOffer } from "./sheet-view.ts";
import { showSheet } from "./show-sheet.ts";

/**
 * Runs what a button on a sheet does, if the caller may change the match. A member who has a guest's name is
 * offered that seat first. The offer is made on the sheet itself, so that taking it can redraw the sheet.
 */
export async function onSheet(
  { call, stores }: Context,
  id: number,
  run: (game: StoredGame) => Reply | Promise<Reply>,
): Promise<Reply> {
  const game = await gameById(stores, id);
  const guest = guestNamedLike(game, call.user);
  if (guest) {
    const isOnOffer = call.origin?.customIds.includes(claimButton.id({ game: id, guest: guest.id }));
    if (!isOnOffer) return redraw(call, await showSheet(stores, game, seatOffer(id, guest, call.user.name)));
    if (!mayChange(game, call)) throw new Refusal("If you are playing, press `That's me` on the sheet first.");
  }
  return run(requireChangeable(game, call));
}
