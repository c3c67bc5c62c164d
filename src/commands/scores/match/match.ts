import { Refusal } from "../../../domain/refusal.ts";
import { newGame } from "../../../domain/scores/game-changes.ts";
import { matchFields } from "../../../domain/scores/logged-game.ts";
import { COLOUR_COUNTS, DEFAULT_ROUNDS, MAX_ROUNDS, Match } from "../../../domain/scores/match.ts";
import { command } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { DATE_OPTION, readDate } from "../log/game-form.ts";
import { identifyPlayer, PlayerResolver, playerOption } from "../players/resolve.ts";
import { showSheet } from "./show-sheet.ts";

const HOW = "Name your opponent: `/scores match player2:Ben`.";

export const match = command({
  name: "scores match",
  description: "Open a score sheet for two (alone, shows your open one)",
  example: "player2:Ben",
  options: {
    player1: playerOption("A name or @mention (default: you)"),
    player2: playerOption("The opponent: a name or @mention"),
    rounds: { type: "integer", description: `Default: ${DEFAULT_ROUNDS}`, min: 1, max: MAX_ROUNDS },
    colours: {
      type: "integer",
      description: "5, or 6 with purple (default: 5)",
      min: COLOUR_COUNTS[0],
      max: COLOUR_COUNTS[1],
    },
    date: DATE_OPTION,
  },
  async run(options, context) {
    if (Object.keys(options).length === 0) return showOpenMatch(context);
    const { player1, player2, rounds, colours, date } = options;
    if (!player1 && !player2) throw new Refusal(`A match takes two. ${HOW}`);

    const { call, stores, now } = context;
    const blank = Match.open(rounds, colours);
    const playedAt = readDate(date, await stores.calendar(), now) ?? now;
    // Whichever seat is left out is the caller's.
    const [first, second] = await Promise.all([
      identifyPlayer(context, player1 ?? "me"),
      identifyPlayer(context, player2 ?? "me"),
    ]);
    const { game, newGuests } = await stores.change(async (locked) => {
      const players = await PlayerResolver.begin(locked, call.user);
      const pair = [await players.resolve(first), await players.resolve(second)];
      if (!(player1 && player2) && pair[0]?.id === pair[1]?.id) throw new Refusal(`A match takes two. ${HOW}`);
      const opened = newGame({ playedAt, ...matchFields(blank, pair) }, { at: now, by: players.caller });
      return { game: await locked.games.add(opened), newGuests: players.newGuests };
    });
    return post(await showSheet(stores, game, newGuests));
  },
});

async function showOpenMatch({ call, stores }: Context): Promise<Reply> {
  const caller = await stores.roster.member(call.user.id);
  const open = caller && (await stores.games.openMatchOf(caller.id));
  if (!open) throw new Refusal(`You have no open match. Let's start one! ${HOW}`);
  return post(await showSheet(stores, open));
}
