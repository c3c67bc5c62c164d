import type { PlayerUpdate } from "../../db/guess/guess-store.ts";
import { Card, parseNumber, parseSuit } from "../../domain/guess/card.ts";
import { describeResults, type Player, turnOf } from "../../domain/guess/player.ts";
import type { Phase } from "../../domain/guess/position.ts";
import { Refusal } from "../../domain/refusal.ts";
import { command } from "../../interactions/command.ts";
import type { ControlHandler } from "../../interactions/control.ts";
import type { Context } from "../../interactions/handler.ts";
import { bold, lines } from "../../interactions/replies/markdown.ts";
import { post, privately, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { dealMineButton, guessButton, playAgainButton, shareButton, stopButton } from "../custom-ids.ts";
import { forOwner, showGame } from "./show-game.ts";

export const start = command({
  name: "guess start",
  isMove: true,
  description: "Deal a card, or pick up your unfinished game",
  options: {
    name: { type: "text", description: "What to call you from now on (letters only)", maxLength: 100 },
    private: { type: "boolean", description: "Play where only you can see it" },
  },
  run: ({ name, private: isPrivate = false }, context) => startGame(context, isPrivate, name),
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
  guessButton.handle(
    forOwner(async ({ turn, value }, context) => {
      const { call, stores } = context;
      const update = await stores.updateGuessPlayer((player) => player.press(turn, value));
      const hasCounted = update.before.unfinishedGames.some((game) => turnOf(game) === turn);
      const note = hasCounted ? undefined : "-# That button was out of date, so it cost you nothing.";
      // An outdated private board may show a public game, which then stays in that private message.
      return redraw(call, privately(await showGame(context, update, note), call.origin?.isPrivate ?? false));
    }),
  ),

  playAgainButton.handle(
    forOwner(async (_, context) => {
      const { call } = context;
      const update = await deal(context, call.origin?.isPrivate ?? false);
      const board = await showGame(context, update, update.before.setAside.length > 0 ? welcome(update) : undefined);
      // A daily result stays, because it can still be shared.
      return call.origin?.customIds.some((id) => shareButton.read(id)) ? post(board) : redraw(call, board);
    }),
  ),

  stopButton.handle(
    forOwner(async (_, context) => {
      const player = await endSeries(context);
      if (player.series.gamesPlayed === 0)
        throw new Refusal("That series has already ended. `/guess start` begins a new one.");
      return summary(player);
    }),
  ),

  dealMineButton.handle((_, context) => startGame(context, false)),
].map((handler): ControlHandler => ({ ...handler, isMove: true }));

async function startGame(context: Context, isPrivate: boolean, name?: string): Promise<Reply> {
  const update = await deal(context, isPrivate, name);
  return post(await showGame(context, update, welcome(update)));
}

function deal({ stores, chance, now }: Context, isPrivate: boolean, name?: string): Promise<PlayerUpdate> {
  return stores.updateGuessPlayer((player) => {
    const named = name === undefined ? player : player.named(name);
    const unfinished = named.gameBefore(null);
    if (unfinished) return named.showing(unfinished);
    return named.deal(Card.draw(chance), { dealtAt: now, isPrivate, day: null });
  });
}

function welcome({ before, after }: PlayerUpdate): string {
  if (before.unfinishedGames.length > 0) return "Welcome back! Here is your unfinished game.";
  if (before.game) return "Welcome back! I've drawn a new card.";
  return lines(
    "Welcome to Guess a Card! I've drawn a card: find its suit, then its number.",
    after.chosenName === null && "-# Want another name? Choose one with `/guess start name:Ana`.",
  );
}

async function guess(context: Context, phase: Phase, value: number): Promise<Reply> {
  const update = await context.stores.updateGuessPlayer((player) => player.guess(phase, value));
  return post(await showGame(context, update));
}

/** Returns the player as they were, with the series that has now ended. */
async function endSeries({ stores }: Context): Promise<Player> {
  return (await stores.updateGuessPlayer((player) => player.stop())).before;
}

function summary({ name, series, game, unfinishedGames }: Player): Reply {
  const content = lines(
    `Thanks for playing, ${bold(name)}!`,
    ...describeResults(series),
    unfinishedGames.length > 0
      ? "-# Your unfinished game is kept for your next `/guess start`."
      : "-# `/guess start` begins a new series.",
  );
  return post(privately({ content }, game?.isPrivate ?? false));
}
