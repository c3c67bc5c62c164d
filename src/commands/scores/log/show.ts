import { GameLog } from "../../../db/scores/game-log.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { calendarOf, command } from "../../../interactions/command.ts";
import { escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import { post } from "../../../interactions/replies/reply.ts";
import { GAME_NUMBER, gameNumbered } from "../find-game.ts";
import { sheet } from "../match/sheet-view.ts";
import { arithmeticLines, listLines } from "./game-view.ts";

export const show = command({
  name: "scores show",
  description: "One game in full",
  example: "3",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, context) {
    const stored = await gameNumbered(new GameLog(context.db, context.call.place), number);
    const calendar = await calendarOf(context);
    const stamp = (what: string, by: Participant | null, at: Date): string =>
      `-# ${what}${by ? ` by ${escapeMarkdown(by.name)}` : ""} on ${calendar.minute(at)}`;
    const details = lines(
      listLines(stored, calendar),
      stamp("Entered", stored.enteredBy, stored.enteredAt),
      stored.editedAt && stamp("Last changed", stored.editedBy, stored.editedAt),
    );
    return post(
      stored.match
        ? await sheet(stored, calendar, details)
        : { content: lines(arithmeticLines(stored.game), "", details) },
    );
  },
});
