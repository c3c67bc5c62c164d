import { type APISelectMenuOption, ButtonStyle } from "discord.js";
import type { Log } from "../../db/log/log.ts";
import { isolate } from "../../domain/isolate.ts";
import type { StoredGame } from "../../domain/log/game.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import type { Title } from "../../domain/log/title.ts";
import { namesLostCities } from "../../domain/lost-cities/calculator.ts";
import { Refusal } from "../../domain/refusal.ts";
import { plural } from "../../domain/text.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { formatSpan } from "../../domain/time/span.ts";
import { command } from "../../interactions/command.ts";
import type { Context } from "../../interactions/handler.ts";
import {
  type ActionRow,
  type Button,
  button,
  buttonRows,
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
import { gameById, knownPlayer, playerById, playerOption } from "../common/find.ts";
import { formatWhen, headline, listEntry, listLine, PLAIN_TEXT, titleHeading } from "../common/game-text.ts";
import { filterOf, idsOfScope, readScope, SCOPE_OPTIONS, type Scope, scopeOfIds } from "../common/scope.ts";
import { addButton, closeButton, listPager, openMenu, pickerMenu, pickerPager, recordButton } from "../custom-ids.ts";
import { gameInFull } from "./show.ts";

export const PAGE_SIZE = 10;
/** A pager slot of its own, for the button that turns the list into the picker. */
const REMOVE_SLOT = 4;
const CLOSE = button("Close", closeButton.id({}));

export const list = command({
  name: "scores list",
  description: "The log, day by day",
  options: {
    page: { type: "integer", description: "Default: the newest" },
    player: playerOption("Only this player's games"),
    ...SCOPE_OPTIONS,
  },
  async run({ page, player: typedPlayer, ...options }, { stores, now }) {
    const log = await stores.log();
    const player = typedPlayer === undefined ? undefined : knownPlayer(log, typedPlayer);
    return post(
      await listMessage(log, { player, scope: readScope(log, options, now), page, isTyped: page !== undefined }),
    );
  },
});

export const listControls = [
  listPager.handle((ids, context) => turnPage(context, ids, false)),
  pickerPager.handle((ids, context) => turnPage(context, ids, true)),

  openMenu.handle(async ({ picked, ...ids }, { call, stores }) => {
    const log = await stores.log();
    const game = await gameById(log, Number(picked[0]));
    if (game.state !== "logged")
      throw new Refusal("That game has been taken out of the log. `/scores history` brings it back.");
    const back = button("Back to the list", listPager.id({ ...ids, slot: 0 }));
    return redraw(call, await gameInFull(log, game, await log.numberOf(game), [back]));
  }),

  closeButton.handle((_, { call }) => redraw(call, { content: "List closed. `/scores list` opens it again." })),
];

type ListIds = Readonly<Record<keyof typeof openMenu.params, number>>;

async function turnPage({ call, stores }: Context, ids: ListIds, isPicker: boolean): Promise<Reply> {
  const log = await stores.log();
  const player = ids.player ? playerById(log, ids.player) : undefined;
  return redraw(call, await listMessage(log, { page: ids.page, player, scope: scopeOfIds(log, ids), isPicker }));
}

interface ListRequest {
  /** By default, the newest. */
  readonly page?: number;
  readonly player?: Player;
  readonly scope: Scope;
  /** Offers the page's games for removal. */
  readonly isPicker?: boolean;
  /** A typed page that does not exist is a mistake; a button's is only out of date. */
  readonly isTyped?: boolean;
}

type Games = ReadonlyMap<number, StoredGame>;

export async function listMessage(log: Log, request: ListRequest): Promise<Message> {
  const { page: wanted = Number.POSITIVE_INFINITY, player, scope, isPicker, isTyped } = request;
  const { calendar } = log;
  const filter = { ...filterOf(scope), players: player && [player.id] };
  const dates = formatSpan(scope.span, calendar);
  const count = await log.count(filter);
  if (count === 0) {
    return {
      content: `No games${dates ? ` (${dates})` : ""}`,
      components: buttonRows([...addButtons([], scope.title), CLOSE]),
    };
  }

  const page = (isTyped ? typedPage : pageOf)(count, PAGE_SIZE, wanted);
  const games = await log.slice(page.offset, PAGE_SIZE, filter);
  const entries = entriesByDay(games, calendar, scope.title);
  // Only a page of the longest names and scores needs a second embed.
  const embedCount = lines(...entries).length > EMBED_LENGTH ? 2 : 1;
  const parts = [...chunks(entries, Math.ceil(entries.length / embedCount))];
  const footer = [
    `${plural(count, "game")}${player ? ` with ${isolate(shownName(player))}` : ""}`,
    dates,
    page.count > 1 && `page ${page.number} of ${page.count}`,
    `${calendar.zone.name} time`,
  ];

  const ids = { ...idsOfScope(scope), player: player?.id ?? 0, page: page.number };
  const remove = button("Remove", pickerPager.id({ ...ids, slot: REMOVE_SLOT }));
  const buttons = buttonRows([...addButtons([...games.values()], scope.title), remove, CLOSE]);
  return {
    content: isPicker ? "Remove which game?" : undefined,
    embeds: parts.map((part, index) =>
      embed(undefined, lines(...part), index === parts.length - 1 ? footer.filter(Boolean).join(" · ") : undefined),
    ),
    components: [
      ...pager(page, (number, slot) => (isPicker ? pickerPager : listPager).id({ ...ids, page: number, slot })),
      ...(isPicker ? [removalMenu(games, calendar)] : [openingMenu(games, calendar, ids), ...buttons]),
    ],
  };
}

/** The first entry of a day has the day's heading. What need be said only once goes there, which keeps entries short. */
function entriesByDay(games: Games, calendar: Calendar, filtered: Title | undefined): string[] {
  const shown = [...games.values()];
  const title = filtered ?? (shown.every((game) => listLine(game, calendar)) ? shown[0]?.title : undefined);
  const days = shown.map((game) => calendar.dayOf(game));
  return [...games].map(([number, game], index) => {
    const isFirst = days[index] !== days[index - 1];
    const isAlone = isFirst && days[index] !== days[index + 1];
    return lines(
      index === 0 && title && titleHeading(title.name),
      isFirst && `📅 **${isAlone ? formatWhen(game, calendar) : days[index]}**`,
      listEntry(game, calendar, { number, hasTitle: !title, hasTime: !isAlone }),
    );
  });
}

/** `Add` opens the Lost Cities form unless the list shows another game. */
function addButtons(shown: readonly StoredGame[], title: Title | undefined): Button[] {
  const anyGame = recordButton.id({ title: title?.id ?? 0, draft: 0, lowest: "", repeats: 0 });
  const titles = title ? [title] : shown.map((game) => game.title);
  if (!titles.every(({ name }) => namesLostCities(name))) return [button("Add", anyGame, ButtonStyle.Primary)];
  const add = button("Add", addButton.id({ draft: 0, playedAt: 0 }), ButtonStyle.Primary);
  return title ? [add] : [add, button("Other game", anyGame)];
}

function optionsOf(games: Games, calendar: Calendar, prefixOf: (number: number) => string): APISelectMenuOption[] {
  return [...games].map(([number, game]) => ({
    label: prefixOf(number) + headline(game, { ...PLAIN_TEXT, length: OPTION_LENGTH - prefixOf(number).length }),
    description: formatWhen(game, calendar),
    value: String(game.id),
  }));
}

/** In the console, `#3` opens a game, which leaves a bare number to the console's own menu. */
function openingMenu(games: Games, calendar: Calendar, ids: ListIds): ActionRow {
  const options = optionsOf(games, calendar, (number) => `#${number} `);
  return menu({ custom_id: openMenu.id(ids), placeholder: "Open a game", options });
}

function removalMenu(games: Games, calendar: Calendar): ActionRow {
  const none = { label: "None", description: "Remove nothing", value: "0" };
  const options = [none, ...optionsOf(games, calendar, (number) => `${number}. `)];
  return menu({ custom_id: pickerMenu.id({}), placeholder: "Pick a game", options });
}
