import type { Log } from "../../db/log/log.ts";
import type { StoredGame } from "../../domain/log/game.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { bgStatsLink } from "../../formats/json/bg-stats-link.ts";
import { command } from "../../interactions/command.ts";
import { type Button, buttonRows, descriptionRoom } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post } from "../../interactions/replies/reply.ts";
import { GAME_NUMBER, gameByNumber } from "../common/find.ts";
import { gameButtons, gameMessage, numberLine } from "../common/saved-game.ts";
import { fullSheetMessage } from "../lost-cities/sheet-view.ts";

export const show = command({
  name: "scores show",
  description: "One game in full",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, { stores }) {
    const log = await stores.log();
    return post(await gameInFull(log, await gameByNumber(log, number), number));
  },
});

/** The game's message, with who entered it and a link to BG Stats. */
export async function gameInFull(log: Log, game: StoredGame, number: number, offers: Button[] = []): Promise<Message> {
  const { calendar } = log;
  const message = game.sheet
    ? {
        ...(await fullSheetMessage(game, calendar, numberLine(game, calendar, number))),
        components: [...buttonRows(gameButtons(game)), ...buttonRows(offers)],
      }
    : await gameMessage(log, { game, number, offers });
  return withLine(
    withLine(message, stampLines(game, calendar)),
    `[Add to BG Stats](${bgStatsLink(game, log.linkKey)})`,
  );
}

function stampLines(game: StoredGame, calendar: Calendar): string {
  const stampLine = (what: string, at: Date, by: Player | null): string =>
    `-# ${what}${by ? ` by ${escapeMarkdown(shownName(by))}` : ""} on ${calendar.minute(at)}`;
  return lines(
    stampLine("Entered", game.enteredAt, game.enteredBy),
    game.editedAt && stampLine("Last changed", game.editedAt, game.editedBy),
  );
}

/** Leaves the line out if it does not fit. The link's address is too long for a button, and can be too long for this. */
function withLine(message: Message, line: string): Message {
  const embeds = message.embeds?.map((part) => {
    const description = lines(part.description, line);
    return description.length > descriptionRoom(part) ? part : { ...part, description };
  });
  return { ...message, embeds };
}
