import { changeGame } from "../../../domain/scores/game-changes.ts";
import { isJustPlayed } from "../../../domain/scores/winners.ts";
import { privately, redraw } from "../../../interactions/replies/reply.ts";
import { winnerMenu } from "../../custom-ids.ts";
import { gameToChange } from "../find-game.ts";
import { recordedMessage } from "./record-view.ts";
import { readPickedWinner, seatsFingerprint } from "./winner-picks.ts";

const OUTDATED = privately({
  content: "That game had changed, so your pick did not count. It is up to date now, and `Edit` can change it.",
});

export const pickWinner = winnerMenu.handle(async ({ game: id, seats, picked }, { call, stores, now }) => {
  const calendar = await stores.calendar();
  return stores.change(async (locked) => {
    const before = await gameToChange(locked, call, id);
    const isCurrent = isJustPlayed(before) && seats === seatsFingerprint(before);
    const stamp = { at: now, by: await locked.roster.upsertMember(call.user) };
    const game = isCurrent
      ? await locked.games.save(changeGame(before, { ...before, chosenWinner: readPickedWinner(picked) }, stamp))
      : before;
    const view = { game, number: await locked.games.numberOf(game), calendar, newGuests: [] };
    return { ...redraw(call, recordedMessage(view)), followUp: isCurrent ? undefined : OUTDATED };
  });
});
