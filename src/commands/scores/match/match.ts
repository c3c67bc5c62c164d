import { allOrRefuse, keepRefusal, orRefusal, Refusal } from "../../../domain/refusal.ts";
import { matchOf, playersOf } from "../../../domain/scores/logged-game.ts";
import { DEFAULT_ROUNDS, MAX_ROUNDS, Match } from "../../../domain/scores/match.ts";
import { command } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { MENU_OPTIONS } from "../../../interactions/replies/components.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { anotherMatchButton, rematchButton, resumeMatch } from "../../custom-ids.ts";
import { gameById, gameToChange } from "../find-game.ts";
import { COLOURS_OPTION } from "../hands/hand-view.ts";
import { DATE_OPTION, readDate } from "../log/game-form.ts";
import { checkPlayer, playerOption, requireHuman } from "../players/resolve.ts";
import { openMatch } from "./open-match.ts";
import { pickMatchMessage } from "./open-match-view.ts";
import { showSheet } from "./show-sheet.ts";

const HOW =
  "Pick your opponent: `/scores match opponent:@Ben`. For someone who is not on Discord, type their name as `player2`.";

export const match = command({
  name: "scores match",
  description: "Score a match of Lost Cities, or go on with your open one",
  options: {
    opponent: { type: "user", description: "Who you are playing" },
    player1: playerOption("A guest's name, for the first seat (default: you)"),
    player2: playerOption("A guest's name, if your opponent is not on Discord"),
    rounds: { type: "integer", description: `Default: ${DEFAULT_ROUNDS}`, min: 1, max: MAX_ROUNDS },
    colours: COLOURS_OPTION,
    date: DATE_OPTION,
  },
  async run(options, context) {
    if (Object.keys(options).length === 0) return showOpenMatch(context);
    const { opponent, player1, player2, rounds, colours, date } = options;
    const named = [opponent, player1, player2].filter(Boolean).length;
    if (named === 0 || named > 2) throw new Refusal(`A match takes two. ${HOW}`);

    // The opponent takes the last free seat, and a seat that is then still free is the caller's.
    const seats = player2 ? [player1 ?? opponent, player2] : [player1, opponent];
    const read = async (who: (typeof seats)[number] = "me") =>
      typeof who === "string" ? checkPlayer(context, who) : requireHuman(who);
    const [calendar, ...typed] = await Promise.all([
      context.stores.calendar(),
      read(seats[0]).catch(keepRefusal),
      read(seats[1]).catch(keepRefusal),
    ]);
    const [first, second, playedAt] = allOrRefuse([...typed, orRefusal(() => readDate(date, calendar, context.now))]);
    return openMatch(context, async (_, players) => {
      const pair = await Promise.all([players.resolve(first), players.resolve(second)]);
      if (named === 1 && pair[0]?.id === pair[1]?.id) throw new Refusal(`A match takes two. ${HOW}`);
      return { pair, blank: Match.open(rounds, colours), playedAt };
    });
  },
});

export const matchControls = [
  resumeMatch.handle(async ({ game, picked }, { call, stores }) =>
    post(await showSheet(stores, await gameToChange(stores, call, game || Number(picked[0] ?? 0)))),
  ),

  rematchButton.handle(({ game: id }, context) =>
    openMatch(context, async (locked) => {
      const game = await gameToChange(locked, context.call, id);
      const { rounds, colours } = matchOf(game);
      return { pair: playersOf(game), blank: Match.open(rounds.length, colours) };
    }),
  ),

  // This needs no rights over the open match, because anyone may open one between any two players.
  anotherMatchButton.handle(({ game, rounds, colours, playedAt }, context) =>
    openMatch(context, async (locked) => ({
      pair: playersOf(await gameById(locked, game)),
      blank: Match.open(rounds, colours),
      playedAt: playedAt ? new Date(playedAt) : undefined,
      despite: game,
    })),
  ),
];

async function showOpenMatch({ call, stores }: Context): Promise<Reply> {
  const caller = await stores.roster.member(call.user.id);
  const open = caller ? await stores.games.openMatchesOf(caller.id, MENU_OPTIONS) : [];
  if (!open[0]) throw new Refusal(`You have no open match. Let's start one! ${HOW}`);
  return post(open.length > 1 ? pickMatchMessage(open, await stores.calendar()) : await showSheet(stores, open[0]));
}
