import { ButtonStyle } from "discord.js";
import { GameLog, type NumberedGame } from "../../../db/scores/game-log.ts";
import { Roster } from "../../../db/scores/roster.ts";
import { Refusal } from "../../../domain/refusal.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { plural, stripUnstorable } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { type Context, calendarOf, command } from "../../../interactions/command.ts";
import {
  type ActionRow,
  button,
  buttonRows,
  embed,
  menu,
  pageOf,
  pager,
} from "../../../interactions/replies/components.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { addButton, closeButton, listPager, pickerMenu, pickerPager } from "../../custom-ids.ts";
import { knownPlayer, playerOption } from "../players/resolve.ts";
import { listLines, seatName } from "./game-view.ts";

const PAGE_SIZE = 10;
const OPTION_LENGTH = 100;
const NEWEST = Number.POSITIVE_INFINITY;
/** A pager slot of its own, for the button that turns the list into the picker. */
const MENU_SLOT = 4;

export const list = command({
  name: "scores list",
  description: "The log, oldest game first",
  options: {
    page: { type: "integer", description: "Default: the newest" },
    player: playerOption("Only this player's games"),
  },
  async run({ page, player }, context) {
    return showList(context, {
      page,
      player: player === undefined ? undefined : await knownPlayer(context, player),
      isTyped: true,
    });
  },
});

export const listControls = [
  listPager.handle(async ({ player, page }, context) =>
    showList(context, { page, player: await filterOf(context, player) }),
  ),
  pickerPager.handle(async ({ player, page }, context) =>
    showList(context, { page, player: await filterOf(context, player), isPicker: true }),
  ),
  closeButton.handle((_, { call }) => redraw(call, { content: "List closed. `/scores list` opens it again." })),
];

async function filterOf({ call, db }: Context, playerId: number): Promise<Participant | undefined> {
  if (!playerId) return undefined;
  const player = await new Roster(db, call.place).byId(playerId);
  if (!player) throw new Refusal("That player has been merged or erased. Run `/scores list` again.");
  return player;
}

interface ListView {
  readonly page?: number;
  readonly player?: Participant;
  /** Offers the page's games for removal. */
  readonly isPicker?: boolean;
  /** A typed page that does not exist is a mistake; a button's is only out of date. */
  readonly isTyped?: boolean;
}

export async function showList(
  context: Context,
  { page: wanted = NEWEST, player, isPicker, isTyped }: ListView,
): Promise<Reply> {
  const log = new GameLog(context.db, context.call.place);
  const [count, calendar] = await Promise.all([log.count(player?.id), calendarOf(context)]);
  const add = button("Add", addButton.id({}), ButtonStyle.Primary);
  const close = button("Close", closeButton.id({}));
  if (count === 0) return redraw(context.call, { content: "No games", components: buttonRows([add, close]) });

  const page = pageOf(count, PAGE_SIZE, wanted);
  if (isTyped && wanted !== NEWEST && wanted !== page.number) {
    throw new Refusal(`There is no page ${wanted}. Use a page from 1 to ${page.count}.`);
  }
  const games = await log.slice(page.offset, PAGE_SIZE, player?.id);
  const at = (number: number, slot: number): { player: number; page: number; slot: number } => ({
    player: player?.id ?? 0,
    page: number,
    slot,
  });
  const footer = `${plural(count, "game")}${player ? ` with ${player.name}` : ""} · page ${page.number} of ${page.count} · ${calendar.zone.name} time`;
  return redraw(context.call, {
    embeds: [
      embed(
        isPicker ? "Remove which game?" : "Games",
        lines(...games.map((game) => listLines(game, calendar))),
        footer,
      ),
    ],
    components: [
      ...pager(page, (number, slot) => (isPicker ? pickerPager : listPager).id(at(number, slot))),
      ...(isPicker
        ? [picker(games, calendar)]
        : buttonRows([add, button("Remove", pickerPager.id(at(page.number, MENU_SLOT))), close])),
    ],
  });
}

function picker(games: readonly NumberedGame[], calendar: Calendar): ActionRow {
  const options = games.map(({ id, number, game }) => ({
    label: `${number}. ${game.scores.join(" vs ")}`,
    description: stripUnstorable(
      `${calendar.minute(game.playedAt)} · ${game.seats.map(seatName).join(", ")}`.slice(0, OPTION_LENGTH),
    ),
    value: String(id),
  }));
  const none = { label: "None", description: "Remove nothing", value: "0" };
  return menu({ custom_id: pickerMenu.id({}), placeholder: "Pick a game", options: [none, ...options] });
}
