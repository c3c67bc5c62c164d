import { changePlace } from "../../../db/places.ts";
import { GameLog } from "../../../db/scores/game-log.ts";
import { Roster } from "../../../db/scores/roster.ts";
import { Refusal } from "../../../domain/refusal.ts";
import { ScoreGame } from "../../../domain/scores/logged-game.ts";
import { COLOUR_COUNTS, DEFAULT_ROUNDS, MAX_ROUNDS, Match } from "../../../domain/scores/match.ts";
import { type Context, calendarOf, command } from "../../../interactions/command.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { DATE_HELP, DATE_LENGTH, readDate } from "../log/game-form.ts";
import { identifyPlayer, PlayerResolver, playerOption } from "../players/resolve.ts";
import { sheetMessage } from "./sheet-view.ts";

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
    date: { type: "text", description: DATE_HELP, maxLength: DATE_LENGTH },
  },
  async run(options, context) {
    if (Object.keys(options).length === 0) return showOpenMatch(context);
    const { player1, player2, rounds, colours, date } = options;
    if (!player1 && !player2) throw new Refusal(`A match takes two. ${HOW}`);

    const { call, db, now } = context;
    const sheet = Match.open(rounds, colours);
    const playedAt = readDate(date, await calendarOf(context), now) ?? now;
    // Whichever seat is left out is the caller's.
    const [first, second] = await Promise.all([
      identifyPlayer(context, player1 ?? "me"),
      identifyPlayer(context, player2 ?? "me"),
    ]);
    const { stored, note } = await changePlace(db, call, async (tx) => {
      const seating = await PlayerResolver.begin(tx, context);
      const players = [await seating.seat(first), await seating.seat(second)];
      if (!(player1 && player2) && players[0]?.id === players[1]?.id) throw new Refusal(`A match takes two. ${HOW}`);
      const game = new ScoreGame(
        sheet.totals.map((result, seat) => ({ player: players[seat] ?? null, result })),
        playedAt,
      );
      return {
        stored: await new GameLog(tx, call.place).add({ game, match: sheet, by: seating.caller, at: now }),
        note: seating.note,
      };
    });
    return post(await sheetMessage(context, stored, note));
  },
});

async function showOpenMatch(context: Context): Promise<Reply> {
  const { call, db } = context;
  const caller = await new Roster(db, call.place).member(call.user.id);
  const open = caller && (await new GameLog(db, call.place).openMatchOf(caller.id));
  if (!open) throw new Refusal(`You have no open match. Let's start one! ${HOW}`);
  return post(await sheetMessage(context, open));
}
