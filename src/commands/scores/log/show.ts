import { command } from "../../../interactions/command.ts";
import { post } from "../../../interactions/replies/reply.ts";
import { GAME_NUMBER, gameByNumber } from "../find-game.ts";
import { fullGameMessage } from "./show-view.ts";

export const show = command({
  name: "scores show",
  description: "One game in full",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, { stores }) {
    const game = await gameByNumber(stores, number);
    return post(await fullGameMessage(game, await stores.calendar(), number));
  },
});
