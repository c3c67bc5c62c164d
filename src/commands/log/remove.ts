import { ButtonStyle } from "discord.js";
import type { Log } from "../../db/log/log.ts";
import { removalStep } from "../../domain/log/change.ts";
import type { StoredGame } from "../../domain/log/game.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Call } from "../../interactions/call.ts";
import { command } from "../../interactions/command.ts";
import { button, buttonRows } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post, redraw } from "../../interactions/replies/reply.ts";
import { GAME_NUMBER, gameByNumber, gameToChange, requireChangeable } from "../common/find.ts";
import { gameLines } from "../common/game-text.ts";
import { changeMessage } from "../common/saved-game.ts";
import { WHOLE_LOG } from "../common/scope.ts";
import { keepButton, pickerMenu, removeButton } from "../custom-ids.ts";
import { listMessage } from "./list.ts";

const NONE_REMOVED = { content: "No game was removed." };

export const remove = command({
  name: "scores remove",
  description: "Take a game out of the log (it can be undone)",
  options: { number: GAME_NUMBER },
  async run({ number }, { call, stores }) {
    if (number === 0) return post(NONE_REMOVED);
    const log = await stores.log();
    if (number === undefined) return post(await listMessage(log, { scope: WHOLE_LOG, isPicker: true }));
    return post(await question(log, requireChangeable(await gameByNumber(log, number), call)));
  },
});

export const removeControls = [
  pickerMenu.handle(async ({ picked }, { call, stores }) => {
    const id = Number(picked[0]);
    if (id === 0) return redraw(call, NONE_REMOVED);
    const log = await stores.log();
    return redraw(call, await question(log, await loggedGame(log, call, id)));
  }),

  keepButton.handle(async ({ game: id }, { call, stores }) => {
    const log = await stores.log();
    return redraw(call, { content: lines("Kept:", await numberedLines(log, await loggedGame(log, call, id))) });
  }),

  removeButton.handle(({ game: id }, { call, stores }) =>
    stores.changeLog(async (log) => {
      const game = await loggedGame(log, call, id);
      const change = await log.apply([removalStep(game)]);
      const text = lines(`${escapeMarkdown(call.user.name)} removed this game:`, gameLines(game, log.calendar));
      return redraw(call, changeMessage(text, change));
    }),
  ),
];

async function loggedGame(log: Log, call: Call, id: number): Promise<StoredGame> {
  const game = await gameToChange(log, call, id);
  if (game.state === "open")
    throw new Refusal("That match is open again, and not in the log. `/scores match` shows it.");
  return game;
}

/** The buttons hold the game's id, so the answer means this game whatever is renumbered meanwhile. */
async function question(log: Log, game: StoredGame): Promise<Message> {
  return {
    content: lines("Remove this game?", await numberedLines(log, game)),
    components: buttonRows([
      button("Remove", removeButton.id({ game: game.id }), ButtonStyle.Danger),
      button("Keep", keepButton.id({ game: game.id })),
    ]),
  };
}

async function numberedLines(log: Log, game: StoredGame): Promise<string> {
  return gameLines(game, log.calendar, await log.numberOf(game));
}
