import { ButtonStyle } from "discord.js";
import { isolate } from "../../../domain/isolate.ts";
import type { Participant, StoredGame } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import { plural } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import {
  type ActionRow,
  button,
  buttonRows,
  cutToFit,
  embed,
  menu,
  type Page,
  pager,
} from "../../../interactions/replies/components.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { chunks } from "../../../runtime/chunks.ts";
import { addButton, closeButton, listPager, pickerMenu, pickerPager } from "../../custom-ids.ts";
import { gameLines, headline, listLine } from "./game-view.ts";

const OPTION_LENGTH = 100;
const EMBED_LENGTH = 4096;
/** A pager slot of its own, for the button that turns the list into the picker. */
const REMOVE_SLOT = 4;

const ADD = button("Add", addButton.id({}), ButtonStyle.Primary);
const CLOSE = button("Close", closeButton.id({}));

export const EMPTY_LIST: Message = { content: "No games", components: buttonRows([ADD, CLOSE]) };

export interface ListView {
  /** This page's games, by number. */
  readonly games: ReadonlyMap<number, StoredGame>;
  readonly count: number;
  readonly page: Page;
  readonly player: Participant | undefined;
  readonly isPicker: boolean;
  readonly calendar: Calendar;
}

export function listMessage({ games, count, page, player, isPicker, calendar }: ListView): Message {
  const entries = [...games].map(([number, game]) => gameLines(game, calendar, number));
  // Only a page of the longest names and scores needs a second embed.
  const parts = [...chunks(entries, Math.ceil(entries.length / (lines(...entries).length > EMBED_LENGTH ? 2 : 1)))];
  const title = isPicker ? "Remove which game?" : "Games";
  const footer = `${plural(count, "game")}${player ? ` with ${isolate(shownName(player))}` : ""} · page ${page.number} of ${page.count} · ${calendar.zone.name} time`;
  const filter = { player: player?.id ?? 0 };
  const remove = button("Remove", pickerPager.id({ ...filter, page: page.number, slot: REMOVE_SLOT }));
  return {
    embeds: parts.map((part, index) =>
      embed(index === 0 ? title : undefined, lines(...part), index === parts.length - 1 ? footer : undefined),
    ),
    components: [
      ...pager(page, (number, slot) => (isPicker ? pickerPager : listPager).id({ ...filter, page: number, slot })),
      ...(isPicker ? [picker(games, calendar)] : buttonRows([ADD, remove, CLOSE])),
    ],
  };
}

function picker(games: ListView["games"], calendar: Calendar): ActionRow {
  const options = [...games].map(([number, game]) => ({
    label: cutToFit(`${number}. ${headline(game, (name, score) => `${isolate(name)} ${score}`)}`, OPTION_LENGTH),
    description: cutToFit(`${number}. ${listLine(game, calendar)}`, OPTION_LENGTH),
    value: String(game.id),
  }));
  const none = { label: "None", description: "Remove nothing", value: "0" };
  return menu({ custom_id: pickerMenu.id({}), placeholder: "Pick a game", options: [none, ...options] });
}
