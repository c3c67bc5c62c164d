import type { Stores } from "../../db/stores.ts";
import { quote, Refusal, spelling } from "../../domain/refusal.ts";
import { GUEST_TAG } from "../../domain/scores/notation/player-reference.ts";
import { LOST_CITIES, type Title } from "../../domain/scores/title.ts";
import { command } from "../../interactions/command.ts";
import type { Context } from "../../interactions/handler.ts";
import { MENU_OPTIONS } from "../../interactions/replies/components.ts";
import { renameGuest } from "./players/rename-guest.ts";
import { suggestPlayers } from "./players/resolve.ts";
import { suggestTitles, TITLE_INPUT_LENGTH } from "./titles/find-title.ts";
import { renameTitle } from "./titles/rename-title.ts";

const TITLE_TAG = "(game)";
const NAME = { type: "text", required: true, maxLength: TITLE_INPUT_LENGTH } as const;

export const rename = command({
  name: "scores rename",
  description: "Correct a guest's name, or a game's title",
  options: {
    from: { ...NAME, description: "The guest, or the game", suggest: suggestBoth },
    to: { ...NAME, description: "The new name" },
  },
  async run({ from, to }, context) {
    const title = await findTitle(context.stores, from);
    return title ? renameTitle(context, title, to) : renameGuest(context, from, to);
  },
});

async function findTitle({ titles, roster }: Stores, typed: string): Promise<Title | undefined> {
  const title = await titles.byName(typed);
  if (!title) return typed.endsWith(TITLE_TAG) ? titles.byName(typed.slice(0, -TITLE_TAG.length)) : undefined;
  if ((await roster.byName(typed)).every(({ userId }) => userId)) return title;
  throw new Refusal(
    `Both a guest and a game are called ${quote(typed)}. Write ${spelling(`${typed} ${GUEST_TAG}`)} or ${spelling(`${typed} ${TITLE_TAG}`)}.`,
  );
}

async function suggestBoth(typed: string, context: Context): Promise<string[]> {
  const [players, all] = await Promise.all([suggestPlayers(typed, context), suggestTitles(typed, context)]);
  const titles = all.filter((name) => name !== LOST_CITIES);
  // Each kind is sure of half the places, so that a long list of one cannot hide the other.
  const playersShown = Math.max(MENU_OPTIONS - titles.length, Math.ceil(MENU_OPTIONS / 2));
  return [...new Set([...players.slice(0, playersShown), ...titles])];
}
