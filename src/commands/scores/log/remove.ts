import { ButtonStyle } from "discord.js";
import { changePlace } from "../../../db/places.ts";
import { GameLog, type NumberedGame } from "../../../db/scores/game-log.ts";
import type { StoredGame } from "../../../db/scores/game-rows.ts";
import { Refusal } from "../../../domain/refusal.ts";
import { type Context, calendarOf, command } from "../../../interactions/command.ts";
import { type ActionRow, button, buttonRows } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { discardButton, keepButton, pickerMenu, removeButton, undoButton } from "../../custom-ids.ts";
import { GAME_NUMBER, gameNumbered, ownGame, ownLiveGame, requireRights } from "../find-game.ts";
import { namesOf, sheetMessage } from "../match/sheet-view.ts";
import { gameLines, listLines } from "./game-view.ts";
import { showList } from "./list.ts";

export const remove = command({
  name: "scores remove",
  description: "Take a game out of the log (it can be undone)",
  example: "3",
  options: { number: GAME_NUMBER },
  async run({ number }, context) {
    if (number === undefined) return showList(context, { isPicker: true });
    if (number === 0) return removeNone(context);
    const game = await gameNumbered(new GameLog(context.db, context.call.place), number);
    requireRights(context.call, game);
    return ask(context, game);
  },
});

export const removeControls = [
  pickerMenu.handle(async ({ picked }, context) => {
    const id = Number(picked[0]);
    if (!id) return removeNone(context);
    const log = new GameLog(context.db, context.call.place);
    return ask(context, await log.numbered(await ownLiveGame(log, context.call, id)));
  }),

  keepButton.handle(async ({ game: id }, context) => {
    const log = new GameLog(context.db, context.call.place);
    const kept = await log.numbered(await ownLiveGame(log, context.call, id));
    return redraw(context.call, { content: lines("Kept:", listLines(kept, await calendarOf(context))) });
  }),

  removeButton.handle(async ({ game: id }, context) => {
    const calendar = await calendarOf(context);
    const { game } = await takeOut(context, id, false);
    const content = lines(`${escapeMarkdown(context.call.user.name)} removed this game:`, gameLines(game, calendar));
    return redraw(context.call, { content, components: undoRow(id) });
  }),

  discardButton.handle(async ({ game: id }, context) => {
    const { game } = await takeOut(context, id, true);
    const content = `${escapeMarkdown(context.call.user.name)} discarded the match ${namesOf(game).map(escapeMarkdown).join(" vs ")}.`;
    return redraw(context.call, { content, components: undoRow(id) });
  }),

  undoButton.handle(async ({ game: id }, context) => {
    const { call, db } = context;
    const restored = await changePlace(db, call, async (tx) => {
      const log = new GameLog(tx, call.place);
      const stored = await ownGame(log, call, id);
      if (!stored.isRemoved) return stored;
      if (await log.hasUid(stored.uid)) throw new Refusal("An import has already brought that game back.");
      return log.setRemoved(stored, false);
    });
    if (restored.isOpen) return redraw(call, await sheetMessage(context, restored));
    const numbered = await new GameLog(db, call.place).numbered(restored);
    return redraw(call, { content: lines("Back in the log:", listLines(numbered, await calendarOf(context))) });
  }),
];

function removeNone({ call }: Context): Reply {
  return redraw(call, { content: "No game was removed." });
}

/** The buttons hold the game's id, so the answer means this game whatever is renumbered meanwhile. */
async function ask(context: Context, game: NumberedGame): Promise<Reply> {
  return redraw(context.call, {
    content: lines("Remove this game?", listLines(game, await calendarOf(context))),
    components: buttonRows([
      button("Remove", removeButton.id({ game: game.id }), ButtonStyle.Danger),
      button("Keep", keepButton.id({ game: game.id })),
    ]),
  });
}

function takeOut({ call, db }: Context, id: number, onlyIfOpen: boolean): Promise<StoredGame> {
  return changePlace(db, call, async (tx) => {
    const log = new GameLog(tx, call.place);
    const stored = await ownLiveGame(log, call, id);
    if (onlyIfOpen && !stored.isOpen)
      throw new Refusal("That match is finished and in the log. `/scores remove` takes it out.");
    return log.setRemoved(stored, true);
  });
}

function undoRow(game: number): ActionRow[] {
  return buttonRows([button("Undo", undoButton.id({ game }))]);
}
