// A match's sheet as a message that can be played on.
import { ButtonStyle } from "discord.js";
import type { Log } from "../../db/log/log.ts";
import { guestNamedLike, mayChange, type StoredGame, seatedIn } from "../../domain/log/game.ts";
import { HeadToHead } from "../../domain/log/stats.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Context } from "../../interactions/handler.ts";
import { button } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import { type Message, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { gameById, requireChangeable } from "../common/find.ts";
import { type SavedGame, undoOf, whoIsOffer } from "../common/saved-game.ts";
import { claimButton } from "../custom-ids.ts";
import { sheetControls } from "./sheet-buttons.ts";
import { loggedLines, nextStep, playedSheetMessage } from "./sheet-view.ts";

export async function sheetMessage(log: Log, { game, change, intro, ...shown }: SavedGame): Promise<Message> {
  const hints = (shown.hints ?? []).filter((hint) => hint !== undefined);
  const status = game.state === "open" ? nextStep(game) : await loggedStatus(log, game);
  const sheet = await playedSheetMessage(game, log.calendar, lines(status, ...hints.map(({ text }) => text)));
  const offers = hints.flatMap((hint) => hint.button ?? []);
  const asides = [...(change ? [undoOf(change)] : []), ...whoIsOffer(log, game)];
  return { ...sheet, content: intro, components: sheetControls(game, offers, asides) };
}

async function loggedStatus(log: Log, game: StoredGame): Promise<string> {
  const [first, second] = seatedIn(game);
  const [number, record] = await Promise.all([
    log.numberOf(game),
    first &&
      second &&
      log.tally({ title: game.title.id, players: [first.id, second.id] }, new HeadToHead(first.id, second.id)),
  ]);
  return loggedLines(game, log.calendar, number, record);
}

/**
 * Runs what a button on a game does, if the caller may change it. On an open sheet, a member who has a guest's name
 * is offered that seat first. The offer is made on the sheet itself, so that taking it can redraw the sheet.
 */
export async function onSheet(
  { call, stores }: Context,
  id: number,
  run: (game: StoredGame, log: Log) => Reply | Promise<Reply>,
): Promise<Reply> {
  const log = await stores.log();
  const game = await gameById(log, id);
  const guest = guestNamedLike(game, call.user);
  if (guest) {
    const claim = claimButton.id({ game: id, guest: guest.id });
    const offer = {
      text: `👋 ${bold(call.user.name)}, are you the guest ${escapeMarkdown(guest.name)}? Then take the seat.`,
      button: button("That's me", claim, ButtonStyle.Success),
    };
    if (!call.origin?.customIds.includes(claim)) return redraw(call, await sheetMessage(log, { game, hints: [offer] }));
    if (!mayChange(game, call)) throw new Refusal("If you are playing, press `That's me` on the sheet first.");
  }
  // The players can then seat the caller by name.
  if (game.state === "open" && !mayChange(game, call)) await stores.remember([call.user]);
  return run(requireChangeable(game, call), log);
}
