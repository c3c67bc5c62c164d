import type { Log } from "../../db/log/log.ts";
import type { StoredGame } from "../../domain/log/game.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import { sheetOf } from "../../domain/sheets/sheet-game.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { bgStatsLink } from "../../formats/json/bg-stats-link.ts";
import { command } from "../../interactions/command.ts";
import { type Button, buttonRows, descriptionRoom } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post, redraw } from "../../interactions/replies/reply.ts";
import { GAME_NUMBER, gameById, gameByNumber, requireKept } from "../common/find.ts";
import { gameButtons, gameMessage, numberLine } from "../common/saved-game.ts";
import { showPager } from "../custom-ids.ts";
import { figuresMessage } from "../sheets/figures.ts";
import { rowPage } from "../sheets/points-view.ts";
import { pageButtons } from "../sheets/sheet-buttons.ts";

export const show = command({
  name: "scores show",
  description: "One game in full",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, { stores }) {
    const log = await stores.log();
    return post(await gameInFull(log, await gameByNumber(log, number), number));
  },
});

export const showPages = showPager.handle(async ({ game: id, until }, { call, stores }) => {
  const log = await stores.log();
  const game = requireKept(await gameById(log, id));
  return redraw(call, await gameInFull(log, game, await log.numberOf(game), [], until));
});

/** The game's message, with who entered it and a link to BG Stats. `until` is for a long sheet's page. */
export async function gameInFull(
  log: Log,
  game: StoredGame,
  number: number,
  offers: Button[] = [],
  until = 0,
): Promise<Message> {
  const { calendar } = log;
  const sheet = game.sheet && sheetOf(game);
  const pageId = (last: number, slot: number): string => showPager.id({ game: game.id, until: last, slot });
  const pages = sheet instanceof PointsSheet ? pageButtons(rowPage(sheet, until), pageId) : [];
  const message = sheet
    ? {
        ...(await figuresMessage(game, sheet, calendar, numberLine(game, calendar, number), { isInFull: true, until })),
        components: [...buttonRows(gameButtons(game)), ...buttonRows([...pages, ...offers])],
      }
    : await gameMessage(log, { game, offers }, { number });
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
