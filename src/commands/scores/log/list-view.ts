import { ButtonStyle } from "discord.js";
import { type Participant, type StoredGame, scoresOf } from "../../../domain/scores/logged-game.ts";
import { plural, stripUnstorable } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import {
  type ActionRow,
  button,
  buttonRows,
  embed,
  menu,
  type Page,
  pager,
} from "../../../interactions/replies/components.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { addButton, closeButton, listPager, pickerMenu, pickerPager } from "../../custom-ids.ts";
import { gameLines, seatName } from "./game-view.ts";

const OPTION_LENGTH = 100;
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
  const text = lines(...[...games].map(([number, game]) => gameLines(game, calendar, number)));
  const footer = `${plural(count, "game")}${player ? ` with ${player.name}` : ""} · page ${page.number} of ${page.count} · ${calendar.zone.name} time`;
  const filter = { player: player?.id ?? 0 };
  const remove = button("Remove", pickerPager.id({ ...filter, page: page.number, slot: REMOVE_SLOT }));
  return {
    embeds: [embed(isPicker ? "Remove which game?" : "Games", text, footer)],
    components: [
      ...pager(page, (number, slot) => (isPicker ? pickerPager : listPager).id({ ...filter, page: number, slot })),
      ...(isPicker ? [picker(games, calendar)] : buttonRows([ADD, remove, CLOSE])),
    ],
  };
}

function picker(games: ListView["games"], calendar: Calendar): ActionRow {
  const options = [...games].map(([number, game]) => ({
    label: `${number}. ${scoresOf(game).join(" vs ")}`,
    description: stripUnstorable(
      `${calendar.minute(game.playedAt)} · ${game.seats.map(seatName).join(", ")}`.slice(0, OPTION_LENGTH),
    ),
    value: String(game.id),
  }));
  const none = { label: "None", description: "Remove nothing", value: "0" };
  return menu({ custom_id: pickerMenu.id({}), placeholder: "Pick a game", options: [none, ...options] });
}
