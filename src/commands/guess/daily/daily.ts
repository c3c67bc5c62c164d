import { Card } from "../../../domain/guess/card.ts";
import { dailyDeal } from "../../../domain/guess/daily.ts";
import { Refusal } from "../../../domain/refusal.ts";
import { command } from "../../../interactions/command.ts";
import type { ControlHandler } from "../../../interactions/control.ts";
import type { Context } from "../../../interactions/handler.ts";
import { type Message, post } from "../../../interactions/replies/reply.ts";
import { dailyButton, shareButton } from "../../custom-ids.ts";
import { forOwner, showDailyResult, showGame } from "../show-game.ts";
import { shareMessage } from "./daily-view.ts";
import { readStreaks } from "./read-day.ts";

const NEXT_CARD = "A new one comes at midnight, and `/guess start` deals a game now.";

export const daily = command({
  name: "guess daily",
  isMove: true,
  description: "Today's card: the same for everyone here, one try each",
  options: {},
  run: async (_, context) => post(await playDaily(context)),
});

export const dailyControls: ControlHandler[] = [
  { ...dailyButton.handle(async (_, context) => post(await playDaily(context))), isMove: true },

  shareButton.handle(
    forOwner(async ({ owner, day }, { call, stores }) => {
      const [session, player, streaks] = await Promise.all([
        stores.dailyCards.game(owner, day),
        stores.guessRecords.player(owner),
        readStreaks(stores, day, owner),
      ]);
      if (!session || !player) throw new Refusal("I no longer have that game. `/guess daily` deals today's card.");
      if (!(await stores.dailyCards.markShared(owner, day))) throw new Refusal("You have already shared that one.");
      return post(shareMessage(session, player.chosenName ?? call.user.name, streaks));
    }),
  ),
];

/** Deals today's card, or shows the game on it. */
async function playDaily(context: Context): Promise<Message> {
  const { call, stores, chance, now } = context;
  const { dailyCards } = stores;
  const update = await stores.updateGuessPlayer(async (player, calendar) => {
    const day = calendar.day(now);
    const [daysPlayed, hasErasedTry] = await Promise.all([
      dailyCards.daysPlayed(call.user.id),
      dailyCards.hasErasedTry(call.user.id, day),
    ]);
    if (hasErasedTry) throw new Refusal(`You had your try at today's card before you erased your data. ${NEXT_CARD}`);
    if (daysPlayed.includes(day)) return player;
    const unfinished = player.gameBefore(day);
    if (unfinished) return player.showing(unfinished);
    const card = await dailyCards.cardToDeal(day, Card.draw(chance));
    if (!card) throw new Refusal(`This date's card was closed before the time zone changed. ${NEXT_CARD}`);
    return player.deal(card, dailyDeal(day, now));
  });
  const { after, calendar } = update;
  const today = calendar.day(now);
  const session = after.game?.day === today ? undefined : await dailyCards.game(call.user.id, today);
  if (session) {
    return showDailyResult(context, { session, owner: call.user.id, name: after.name, offersDaily: false }, today);
  }
  const note = after.setAside.length > 0 ? "-# Your unfinished game is kept for `/guess start`." : undefined;
  return showGame(context, update, note);
}
