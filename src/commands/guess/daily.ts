import { Card } from "../../domain/guess/card.ts";
import { dailyDeal, dailyStreak, mayDealDaily } from "../../domain/guess/daily.ts";
import { Refusal } from "../../domain/refusal.ts";
import { command } from "../../interactions/command.ts";
import { post } from "../../interactions/replies/reply.ts";
import { shareButton } from "../custom-ids.ts";
import { shareMessage } from "./daily-view.ts";
import { requireOwner, showDailyResult, showGame } from "./show-game.ts";

export const daily = command({
  name: "guess daily",
  isMove: true,
  description: "Today's card: the same for everyone here, one try each",
  options: {},
  async run(_, context) {
    const { call, stores, chance, now } = context;
    const { guessRecords } = stores;
    const { after, calendar } = await stores.updateGuessPlayer(async (player, calendar) => {
      const day = calendar.day(now);
      if (!mayDealDaily(player, await guessRecords.daysPlayed(call.user.id), day)) return player;
      return player.deal(await guessRecords.dailyCard(day, Card.draw(chance)), dailyDeal(day, now));
    });
    const today = calendar.day(now);
    if (after.game?.day === today) return post(await showGame(context, after));
    const played = await guessRecords.dailyGame(call.user.id, today);
    if (played) return post(await showDailyResult(context, played, after.name, today));
    return post(await showGame(context, after, "Finish this game first, then run `/guess daily` again."));
  },
});

export const share = shareButton.handle(async ({ owner, day }, context) => {
  requireOwner(context, owner);
  const { guessRecords } = context.stores;
  const [session, player, days] = await Promise.all([
    guessRecords.dailyGame(owner, day),
    guessRecords.player(owner),
    guessRecords.daysPlayed(owner),
  ]);
  if (!session || !player) throw new Refusal("I no longer have that game. `/guess daily` deals today's card.");
  if (!(await guessRecords.markShared(owner, day))) throw new Refusal("You have already shared that one.");
  const name = player.chosenName ?? context.call.user.name;
  return post(shareMessage({ session, name, day, streak: dailyStreak(days, day) }));
});
