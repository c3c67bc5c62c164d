import { command } from "../../../interactions/command.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import { post } from "../../../interactions/replies/reply.ts";
import { GAME_NUMBER, gameByNumber } from "../find-game.ts";
import { fullSheetMessage } from "../match/sheet-view.ts";
import { arithmeticLines, detailLines } from "./game-view.ts";

export const show = command({
  name: "scores show",
  description: "One game in full",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, { stores }) {
    const game = await gameByNumber(stores, number);
    const calendar = await stores.calendar();
    const details = detailLines(game, calendar, number);
    return post(
      game.sheet ? await fullSheetMessage(game, calendar, details) : { content: lines(arithmeticLines(game), details) },
    );
  },
});
