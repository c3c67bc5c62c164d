import type { StoredGame } from "../../domain/log/game.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { bgStatsLink } from "../../formats/json/bg-stats-link.ts";
import { command } from "../../interactions/command.ts";
import { EMBED_LENGTH, EMBEDS_LENGTH, embed } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post } from "../../interactions/replies/reply.ts";
import { GAME_NUMBER, gameByNumber } from "../common/find.ts";
import { listLine, noteFooter, sideLines, titleLine } from "../common/game-text.ts";
import { fullSheetMessage } from "../lost-cities/sheet-view.ts";

export const show = command({
  name: "scores show",
  description: "One game in full",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, { stores }) {
    const log = await stores.log();
    const game = await gameByNumber(log, number);
    const details = detailLines(game, log.calendar, number);
    const message = game.sheet
      ? await fullSheetMessage(game, log.calendar, details)
      : { embeds: [embed(undefined, lines(titleLine(game), sideLines(game), details), noteFooter(game))] };
    return post(withLink(message, `[Add to BG Stats](${bgStatsLink(game)})`));
  },
});

function detailLines(game: StoredGame, calendar: Calendar, number: number): string {
  const stampLine = (what: string, at: Date, by: Player | null): string =>
    `-# ${what}${by ? ` by ${escapeMarkdown(shownName(by))}` : ""} on ${calendar.minute(at)}`;
  return lines(
    `-# ${listLine(game, calendar, number)}`,
    stampLine("Entered", game.enteredAt, game.enteredBy),
    game.editedAt && stampLine("Last changed", game.editedAt, game.editedBy),
  );
}

/** The address is too long for a link button, and with many long names it is too long even for the text. */
function withLink(message: Message, link: string): Message {
  const embeds = message.embeds?.map((part) => {
    const description = lines(part.description, link);
    const room = Math.min(EMBED_LENGTH, EMBEDS_LENGTH - (part.footer?.text.length ?? 0));
    return description.length > room ? part : { ...part, description };
  });
  return { ...message, embeds };
}
