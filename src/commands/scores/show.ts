import { GameManager } from "../../db/game-manager.ts";
import type { Participant } from "../../domain/scores/score-game.ts";
import { calendarOf, command } from "../command.ts";
import { lines, literal } from "../markdown.ts";
import { post } from "../reply.ts";
import { GAME_NUMBER, gameNumbered } from "./access.ts";
import { arithmeticLines, listLines } from "./game-view.ts";
import { sheet } from "./sheet.ts";

export const show = command({
  name: "scores show",
  description: "One game in full",
  example: "3",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, context) {
    const stored = await gameNumbered(new GameManager(context.db, context.call.place), number);
    const calendar = await calendarOf(context);
    const stamp = (what: string, by: Participant | null, at: Date): string =>
      `-# ${what}${by ? ` by ${literal(by.name)}` : ""} on ${calendar.minute(at)}`;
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
