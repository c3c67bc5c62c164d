import { GuessRecords } from "../../db/guess/guess-records.ts";
import { Card } from "../../domain/guess/card.ts";
import type { Phase } from "../../domain/guess/position.ts";
import type { GuessSession } from "../../domain/guess/session.ts";
import { Refusal } from "../../domain/refusal.ts";
import { command } from "../../interactions/command.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import { post } from "../../interactions/replies/reply.ts";
import { shareButton } from "../custom-ids.ts";
import { dailyResult, streakLine } from "./daily-view.ts";
import { gameMessage, requireOwner } from "./show-game.ts";

export const daily = command({
  name: "guess daily",
  description: "Today's card: the same for everyone here, one try each",
  options: {},
  async run(_, context) {
    const { call, db, guesses, chance, now } = context;
    const records = new GuessRecords(db, call.place);
    let today = "";
    let played: GuessSession | undefined;
    const { after } = await guesses.update(call, async (player, calendar) => {
      today = calendar.day(now);
      played = await records.dailyGame(call.user.id, today);
      if (played || player.unfinishedGame) return player;
      return player.deal(await records.dailyCard(today, Card.draw(chance)), {
        dealtAt: now,
        isPrivate: true,
        day: today,
      });
    });
    if (played) return post(await dailyResult(context, played, after.name, today));
    const note = after.game?.day === today ? undefined : "Finish this game first, then run `/guess daily` again.";
    return post(await gameMessage(context, after, note));
  },
});

export const share = shareButton.handle(async ({ owner, day }, context) => {
  requireOwner(context, owner);
  const records = new GuessRecords(context.db, context.call.place);
  const [session, player, streak] = await Promise.all([
    records.dailyGame(owner, day),
    records.player(owner),
    streakLine(records, owner, day),
  ]);
  if (!session || !player) throw new Refusal("I no longer have that game. `/guess daily` deals today's card.");
  if (!(await records.markShared(owner, day))) throw new Refusal("You have already shared that one.");

  // Only right or wrong: a suit, a number or a direction would help those who have yet to play.
  const marks = (phase: Phase): string =>
    session.moves
      .flatMap(({ from, verdict }) => (from.phase !== phase ? [] : verdict === "right" ? "✅" : "❌"))
      .join("");
  const content = lines(
    `📅 **${escapeMarkdown(player.chosenName ?? context.call.user.name)}** played the daily card of ${day}`,
    `Suit ${marks("suit")} · Number ${marks("number")}`,
    `**Score: ${session.score}** · ${streak}`,
    "-# Your turn: `/guess daily`",
  );
  return post({ content });
});
