import type { Stores } from "../../../db/stores.ts";
import { quote, Refusal } from "../../../domain/refusal.ts";
import { LOST_CITIES, MAX_TITLE_LENGTH, type Title } from "../../../domain/scores/title.ts";
import { nameKey } from "../../../domain/text.ts";
import type { Option } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";

/** Discord counts an emoji as two characters. */
export const TITLE_INPUT_LENGTH = 2 * MAX_TITLE_LENGTH;

export function titleOption(description: string): Extract<Option, { type: "text" }> {
  return { type: "text", description, maxLength: TITLE_INPUT_LENGTH, suggest: suggestTitles };
}

export const TITLE_FILTER = titleOption("Only this game (default: all)");

/** The last played first. */
export async function suggestTitles(typed: string, { stores }: Pick<Context, "stores">): Promise<string[]> {
  const key = nameKey(typed);
  return [...new Set([...(await stores.titles.names()), LOST_CITIES])].filter((name) => nameKey(name).includes(key));
}

/** For commands that only read, where an unknown title is a mistake and not a new one. */
export async function knownTitle(stores: Stores, typed: string | undefined): Promise<Title | undefined> {
  if (typed === undefined) return undefined;
  const title = await stores.titles.byName(typed);
  if (title) return title;
  const [like] = await suggestTitles(typed, { stores });
  const advice = like ? `Did you mean ${quote(like)}?` : "Pick one of the suggestions, or leave `game` out for all.";
  throw new Refusal(`No game in the log is called ${quote(typed)}. ${advice}`);
}

/** The title that a button holds the key of. */
export async function titleByKey({ titles }: Stores, key: string): Promise<Title> {
  const title = await titles.byKey(key);
  if (!title) throw new Refusal("That title has been renamed, or has no games left. Send the command again.");
  return title;
}
