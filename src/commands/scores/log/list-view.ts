import { ButtonStyle } from "discord.js";
import { isolate } from "../../../domain/isolate.ts";
import type { Participant, StoredGame } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import { LOST_CITIES, type Title } from "../../../domain/scores/title.ts";
import { plural } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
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
  type Page,
  pager,
} from "../../../interactions/replies/components.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { chunks } from "../../../runtime/chunks.ts";
import { addButton, closeButton, listPager, pickerMenu, pickerPager, recordButton } from "../../custom-ids.ts";
import { gameLines, headline, listLine, titleHeading } from "./game-view.ts";

/** A pager slot of its own, for the button that turns the list into the picker. */
const REMOVE_SLOT = 4;

const PLAIN = { escape: isolate, markWinner: String, hasTitle: true };
const CLOSE = button("Close", closeButton.id({}));

export function emptyListMessage(title: Title | undefined): Message {
  return { content: "No games", components: buttonRows([...addButtons([], title), CLOSE]) };
}

/** `Add` opens the Lost Cities form unless the list shows another game. */
function addButtons(shown: readonly StoredGame[], title: Title | undefined): Button[] {
  const anyGame = recordButton.id({ title: title?.key ?? "" });
  const showsOther = [title?.name ?? LOST_CITIES, ...shown.map((game) => game.title)].some(
    (name) => name !== LOST_CITIES,
  );
  if (showsOther) return [button("Add", anyGame, ButtonStyle.Primary)];
  return [button("Add", addButton.id({}), ButtonStyle.Primary), ...(title ? [] : [button("Other game", anyGame)])];
}

export interface ListView {
  /** This page's games, by number. */
  readonly games: ReadonlyMap<number, StoredGame>;
  readonly count: number;
  readonly page: Page;
  readonly player: Participant | undefined;
  readonly title: Title | undefined;
  readonly isPicker: boolean;
  readonly calendar: Calendar;
}

export function listMessage({ games, count, page, player, title, isPicker, calendar }: ListView): Message {
  const entries = [
    ...(title ? [titleHeading(title.name)] : []),
    ...[...games].map(([number, game]) => gameLines(game, calendar, number, !title)),
  ];
  // Only a page of the longest names and scores needs a second embed.
  const parts = [...chunks(entries, Math.ceil(entries.length / (lines(...entries).length > EMBED_LENGTH ? 2 : 1)))];
  const heading = isPicker ? "Remove which game?" : "Games";
  const footer = `${plural(count, "game")}${player ? ` with ${isolate(shownName(player))}` : ""} · page ${page.number} of ${page.count} · ${calendar.zone.name} time`;
  const filter = { player: player?.id ?? 0, title: title?.key ?? "" };
  const remove = button("Remove", pickerPager.id({ ...filter, page: page.number, slot: REMOVE_SLOT }));
  return {
    embeds: parts.map((part, index) =>
      embed(index === 0 ? heading : undefined, lines(...part), index === parts.length - 1 ? footer : undefined),
    ),
    components: [
      ...pager(page, (number, slot) => (isPicker ? pickerPager : listPager).id({ ...filter, page: number, slot })),
      ...(isPicker
        ? [picker(games, calendar)]
        : buttonRows([...addButtons([...games.values()], title), remove, CLOSE])),
    ],
  };
}

function picker(games: ListView["games"], calendar: Calendar): ActionRow {
  const options = [...games].map(([number, game]) => ({
    label: `${number}. ${headline(game, { ...PLAIN, length: OPTION_LENGTH - `${number}. `.length })}`,
    description: cutToFit(`${number}. ${listLine(game, calendar)}`, OPTION_LENGTH),
    value: String(game.id),
  }));
  const none = { label: "None", description: "Remove nothing", value: "0" };
  return menu({ custom_id: pickerMenu.id({}), placeholder: "Pick a game", options: [none, ...options] });
}
