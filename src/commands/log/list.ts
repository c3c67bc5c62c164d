import { ButtonStyle } from "discord.js";
import type { Log } from "../../db/log/log.ts";
import { isolate } from "../../domain/isolate.ts";
import type { StoredGame } from "../../domain/log/game.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import type { Title } from "../../domain/log/title.ts";
import { namesLostCities } from "../../domain/lost-cities/calculator.ts";
import { plural } from "../../domain/text.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { command } from "../../interactions/command.ts";
import type { Context } from "../../interactions/handler.ts";
import {
  type ActionRow,
  type Button,
  button,
  buttonRows,
  cutToFit,
  EMBED_LENGTH,
  embed,
  menu,
  OPTION_LENGTH,
  pageOf,
  pager,
  typedPage,
} from "../../interactions/replies/components.ts";
import { lines } from "../../interactions/replies/markdown.ts";
import { type Message, post, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { chunks } from "../../runtime/chunks.ts";
import { knownPlayer, knownTitle, playerById, playerOption, TITLE_FILTER, titleById } from "../common/find.ts";
import { gameLines, headline, listLine, PLAIN_TEXT, titleHeading } from "../common/game-text.ts";
import { addButton, closeButton, listPager, pickerMenu, pickerPager, recordButton } from "../custom-ids.ts";

export const PAGE_SIZE = 10;
/** A pager slot of its own, for the button that turns the list into the picker. */
const REMOVE_SLOT = 4;
const CLOSE = button("Close", closeButton.id({}));

export const list = command({
  name: "scores list",
  description: "The log, oldest game first",
  options: {
    page: { type: "integer", description: "Default: the newest" },
    player: playerOption("Only this player's games"),
    game: TITLE_FILTER,
  },
  async run({ page, player, game }, { stores }) {
    const log = await stores.log();
    const filter = {
      player: player === undefined ? undefined : knownPlayer(log, player),
      title: knownTitle(log, game),
    };
    return post(await listMessage(log, { ...filter, page, isTyped: page !== undefined }));
  },
});

export const listControls = [
  listPager.handle((ids, context) => turnPage(context, ids, false)),
  pickerPager.handle((ids, context) => turnPage(context, ids, true)),
  closeButton.handle((_, { call }) => redraw(call, { content: "List closed. `/scores list` opens it again." })),
];

async function turnPage(
  { call, stores }: Context,
  ids: Readonly<Record<"page" | "player" | "title", number>>,
  isPicker: boolean,
): Promise<Reply> {
  const log = await stores.log();
  const player = ids.player ? playerById(log, ids.player) : undefined;
  const title = ids.title ? titleById(log, ids.title) : undefined;
  return redraw(call, await listMessage(log, { page: ids.page, player, title, isPicker }));
}

interface ListRequest {
  /** By default, the newest. */
  readonly page?: number;
  readonly player?: Player;
  readonly title?: Title;
  /** Offers the page's games for removal. */
  readonly isPicker?: boolean;
  /** A typed page that does not exist is a mistake; a button's is only out of date. */
  readonly isTyped?: boolean;
}

export async function listMessage(log: Log, request: ListRequest): Promise<Message> {
  const { page: wanted = Number.POSITIVE_INFINITY, player, title, isPicker, isTyped } = request;
  const { calendar } = log;
  const filter = { players: player && [player.id], title: title?.id };
  const count = await log.count(filter);
  if (count === 0) return { content: "No games", components: buttonRows([...addButtons([], title), CLOSE]) };

  const page = (isTyped ? typedPage : pageOf)(count, PAGE_SIZE, wanted);
  const games = await log.slice(page.offset, PAGE_SIZE, filter);
  const entries = [...games].map(([number, game]) => gameLines(game, calendar, number, !title));
  if (title) entries.unshift(titleHeading(title.name));
  // Only a page of the longest names and scores needs a second embed.
  const embedCount = lines(...entries).length > EMBED_LENGTH ? 2 : 1;
  const parts = [...chunks(entries, Math.ceil(entries.length / embedCount))];
  const heading = isPicker ? "Remove which game?" : "Games";
  const whose = player ? ` with ${isolate(shownName(player))}` : "";
  const footer = `${plural(count, "game")}${whose} · page ${page.number} of ${page.count} · ${calendar.zone.name} time`;

  const ids = { player: player?.id ?? 0, title: title?.id ?? 0 };
  const remove = button("Remove", pickerPager.id({ ...ids, page: page.number, slot: REMOVE_SLOT }));
  const buttons = [...addButtons([...games.values()], title), remove, CLOSE];
  return {
    embeds: parts.map((part, index) =>
      embed(index === 0 ? heading : undefined, lines(...part), index === parts.length - 1 ? footer : undefined),
    ),
    components: [
      ...pager(page, (number, slot) => (isPicker ? pickerPager : listPager).id({ ...ids, page: number, slot })),
      ...(isPicker ? [picker(games, calendar)] : buttonRows(buttons)),
    ],
  };
}

/** `Add` opens the Lost Cities form unless the list shows another game. */
function addButtons(shown: readonly StoredGame[], title: Title | undefined): Button[] {
  const anyGame = recordButton.id({ title: title?.id ?? 0, draft: 0, lowest: "", repeats: 0 });
  const titles = title ? [title] : shown.map((game) => game.title);
  if (!titles.every(({ name }) => namesLostCities(name))) return [button("Add", anyGame, ButtonStyle.Primary)];
  const add = button("Add", addButton.id({ draft: 0 }), ButtonStyle.Primary);
  return title ? [add] : [add, button("Other game", anyGame)];
}

function picker(games: ReadonlyMap<number, StoredGame>, calendar: Calendar): ActionRow {
  const options = [...games].map(([number, game]) => ({
    label: `${number}. ${headline(game, { ...PLAIN_TEXT, length: OPTION_LENGTH - `${number}. `.length })}`,
    description: cutToFit(`${number}. ${listLine(game, calendar)}`, OPTION_LENGTH),
    value: String(game.id),
  }));
  const none = { label: "None", description: "Remove nothing", value: "0" };
  return menu({ custom_id: pickerMenu.id({}), placeholder: "Pick a game", options: [none, ...options] });
}
