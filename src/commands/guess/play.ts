import type { PlayerUpdate } from "../../db/guess/guess-store.ts";
import { Card, parseNumber, parseSuit } from "../../domain/guess/card.ts";
import { describeResults, type Player } from "../../domain/guess/player.ts";
import type { Phase } from "../../domain/guess/position.ts";
import { Refusal } from "../../domain/refusal.ts";
import { command } from "../../interactions/command.ts";
import type { ControlHandler } from "../../interactions/control.ts";
import type { Context } from "../../interactions/handler.ts";
import { bold, lines } from "../../interactions/replies/markdown.ts";
import { post, privately, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { guessButton, playAgainButton, stopButton } from "../custom-ids.ts";
import { requireOwner, showGame } from "./show-game.ts";

export const start = command({
  name: "guess start",
  isMove: true,
  description: "Deal a card, or pick up your unfinished game",
  options: {
    name: { type: "text", description: "What to call you from now on (letters only)", maxLength: 100 },
    private: { type: "boolean", description: "Play where only you can see it" },
  },
  async run({ name, private: isPrivate = false }, context) {
    const { before, after } = await deal(context, isPrivate, name);
    return post(await showGame(context, after, welcome(before, after)));
  },
});

export const suit = command({
  name: "guess suit",
  isMove: true,
  description: "Guess the suit",
  options: { suit: { type: "text", description: "H, D, C or S, or the suit's name", required: true, maxLength: 100 } },
  run: ({ suit }, context) => guess(context, "suit", parseSuit(suit)),
});

export const number = command({
  name: "guess number",
  isMove: true,
  description: "Guess the number",
  options: { number: { type: "text", description: "1 to 13, or A, J, Q or K", required: true, maxLength: 100 } },
  run: ({ number }, context) => guess(context, "number", parseNumber(number)),
});

export const stop = command({
  name: "guess stop",
  isMove: true,
  description: "End your series and see how it went",
  options: {},
  run: async (_, context) => summary(await endSeries(context)),
});

export const playControls = [
  guessButton.handle(async ({ owner, turn, value }, context) => {
    requireOwner(context, owner);
    const { before, after } = await context.stores.updateGuessPlayer((player) => {
      const game = player.unfinishedGame;
      return game && player.turn === turn ? player.guess(game.session.position.phase, value) : player;
    });
    const note = after === before ? "-# That button was out of date, so it cost you nothing." : undefined;
    return redraw(context.call, await showGame(context, after, note));
  }),

  playAgainButton.handle(async ({ owner }, context) => {
    requireOwner(context, owner);
    const { after } = await deal(context, context.call.origin?.isPrivate ?? false);
    return redraw(context.call, await showGame(context, after));
  }),

  stopButton.handle(async ({ owner }, context) => {
    requireOwner(context, owner);
    const player = await endSeries(context);
    if (player.series.gamesPlayed === 0)
      throw new Refusal("That series has already ended. `/guess start` begins a new one.");
    return summary(player);
  }),
].map((handler): ControlHandler => ({ ...handler, isMove: true }));

function deal({ stores, chance, now }: Context, isPrivate: boolean, name?: string): Promise<PlayerUpdate> {
  return stores.updateGuessPlayer((player) => {
    const named = name === undefined ? player : player.named(name);
    return named.unfinishedGame ? named : named.deal(Card.draw(chance), { dealtAt: now, isPrivate, day: null });
  });
}

function welcome(before: Player, after: Player): string {
  if (before.unfinishedGame) return "Welcome back! Here is your unfinished game.";
  if (before.game) return "Welcome back! I've drawn a new card.";
  return lines(
    "Welcome to Guess a Card! I've drawn a card: find its suit, then its number.",
    after.chosenName === null && "-# Want another name? Choose one with `/guess start name:Ana`.",
  );
}

async function guess(context: Context, phase: Phase, value: number): Promise<Reply> {
  const { after } = await context.stores.updateGuessPlayer((player) => player.guess(phase, value));
  return post(await showGame(context, after));
}

/** Returns the player as they were, with the series that has now ended. */
async function endSeries({ stores }: Context): Promise<Player> {
  return (await stores.updateGuessPlayer((player) => player.stop())).before;
}

function summary({ name, series, game, unfinishedGame }: Player): Reply {
  const content = lines(
    `Thanks for playing, ${bold(name)}!`,
    ...describeResults(series),
    unfinishedGame
      ? "-# Your unfinished game is kept for your next `/guess start`."
      : "-# `/guess start` begins a new series.",
  );
  return post(privately({ content }, game?.isPrivate ?? false));
}
