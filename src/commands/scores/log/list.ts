import { Refusal } from "../../../domain/refusal.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import type { Title } from "../../../domain/scores/title.ts";
import { command } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { pageOf } from "../../../interactions/replies/components.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { closeButton, listPager, pickerPager } from "../../custom-ids.ts";
import { knownPlayer, playerOption } from "../players/resolve.ts";
import { knownTitle, TITLE_FILTER, titleByKey } from "../titles/find-title.ts";
import { emptyListMessage, listMessage } from "./list-view.ts";

export const PAGE_SIZE = 10;
const NEWEST = Number.POSITIVE_INFINITY;

export const list = command({
  name: "scores list",
  description: "The log, oldest game first",
  options: {
    page: { type: "integer", description: "Default: the newest" },
    player: playerOption("Only this player's games"),
    game: TITLE_FILTER,
  },
  async run({ page, player, game }, context) {
    return showList(context, {
      page,
      player: player === undefined ? undefined : await knownPlayer(context, player),
      title: await knownTitle(context.stores, game),
      isTyped: true,
    });
  },
});

export const listControls = [
  listPager.handle(async ({ page, ...ids }, context) =>
    showList(context, { page, ...(await filterFrom(context, ids)) }),
  ),
  pickerPager.handle(async ({ page, ...ids }, context) =>
    showList(context, { page, ...(await filterFrom(context, ids)), isPicker: true }),
  ),
  closeButton.handle((_, { call }) => redraw(call, { content: "List closed. `/scores list` opens it again." })),
];

async function filterFrom({ stores }: Context, ids: { player: number; title: string }): Promise<ListRequest> {
  const player = ids.player ? await stores.roster.byId(ids.player) : undefined;
  if (ids.player && !player) throw new Refusal("That player has been merged or erased. Run `/scores list` again.");
  return { player, title: ids.title ? await titleByKey(stores, ids.title) : undefined };
}

interface ListRequest {
  readonly page?: number;
  readonly player?: Participant;
  readonly title?: Title;
  /** Offers the page's games for removal. */
  readonly isPicker?: boolean;
  /** A typed page that does not exist is a mistake; a button's is only out of date. */
  readonly isTyped?: boolean;
}

export async function showList(
  { call, stores }: Context,
  { page: wanted = NEWEST, player, title, isPicker = false, isTyped }: ListRequest,
): Promise<Reply> {
  const filter = { playerId: player?.id, titleKey: title?.key };
  const [count, calendar] = await Promise.all([stores.games.count(filter), stores.calendar()]);
  if (count === 0) return redraw(call, emptyListMessage(title));

  const page = pageOf(count, PAGE_SIZE, wanted);
  if (isTyped && wanted !== NEWEST && wanted !== page.number) {
    throw new Refusal(`There is no page ${wanted}. Use a page from 1 to ${page.count}.`);
  }
  const games = await stores.games.slice(page.offset, PAGE_SIZE, filter);
  return redraw(call, listMessage({ games, count, page, player, title, isPicker, calendar }));
}
