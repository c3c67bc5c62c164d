import { ButtonStyle } from "discord.js";
import type { Stores } from "../../../db/stores.ts";
import { Refusal } from "../../../domain/refusal.ts";
import { requireMayChange } from "../../../domain/scores/game-changes.ts";
import { isOpenMatch, type StoredGame } from "../../../domain/scores/logged-game.ts";
import { command } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { button, buttonRows } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { keepButton, pickerMenu, removeButton, undoButton } from "../../custom-ids.ts";
import { GAME_NUMBER, gameByNumber, gameToChange, gameToRestore } from "../find-game.ts";
import { showSheet } from "../match/show-sheet.ts";
import { gameLines, undoRow } from "./game-view.ts";
import { showList } from "./list.ts";

export const remove = command({
  name: "scores remove",
  description: "Take a game out of the log (it can be undone)",
  options: { number: GAME_NUMBER },
  async run({ number }, context) {
    if (number === undefined) return showList(context, { isPicker: true });
    if (number === 0) return removeNone(context);
    const game = await gameByNumber(context.stores, number);
    requireMayChange(game, context.call);
    return askToRemove(context, game);
  },
});

export const removeControls = [
  pickerMenu.handle(async ({ picked }, context) => {
    const id = Number(picked[0]);
    return id ? askToRemove(context, await gameToChange(context.stores, context.call, id)) : removeNone(context);
  }),

  keepButton.handle(async ({ game: id }, { call, stores }) => {
    const game = await gameToChange(stores, call, id);
    return redraw(call, { content: lines("Kept:", await showListEntry(stores, game)) });
  }),

  removeButton.handle(async ({ game: id }, { call, stores }) => {
    const calendar = await stores.calendar();
    const game = await stores.change(async (locked) =>
      locked.games.setRemoved(await gameToChange(locked, call, id), true),
    );
    const content = lines(`${escapeMarkdown(call.user.name)} removed this game:`, gameLines(game, calendar));
    return redraw(call, { content, components: undoRow(id) });
  }),

  undoButton.handle(async ({ game: id }, { call, stores }) => {
    const restored = await stores.change(async (locked) => {
      const game = await gameToRestore(locked, call, id);
      if (!game.isRemoved) return game;
      if (await locked.games.hasUid(game.uid)) throw new Refusal("An import has already brought that game back.");
      // An import under way may have the game too, and has taken it for a new one.
      await locked.imports.abandonStaging();
      return locked.games.setRemoved(game, false);
    });
    if (isOpenMatch(restored)) return redraw(call, await showSheet(stores, restored));
    return redraw(call, { content: lines("Back in the log:", await showListEntry(stores, restored)) });
  }),
];

function removeNone({ call }: Context): Reply {
  return redraw(call, { content: "No game was removed." });
}

/** The buttons hold the game's id, so the answer means this game whatever is renumbered meanwhile. */
async function askToRemove({ call, stores }: Context, game: StoredGame): Promise<Reply> {
  return redraw(call, {
    content: lines("Remove this game?", await showListEntry(stores, game)),
    components: buttonRows([
      button("Remove", removeButton.id({ game: game.id }), ButtonStyle.Danger),
      button("Keep", keepButton.id({ game: game.id })),
    ]),
  });
}

async function showListEntry(stores: Stores, game: StoredGame): Promise<string> {
  return gameLines(game, await stores.calendar(), await stores.games.numberOf(game));
}
