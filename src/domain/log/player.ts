// A player, and the ways to write one.
import { quote, Refusal } from "../refusal.ts";
import { nameKey, normalizeInput, parseName } from "../text.ts";

export const GUEST_TAG = "(guest)";

/** Someone in a place's log: a member of the server, or a guest who is only a name. */
export interface Player {
  /** Below zero until they are stored. */
  readonly id: number;
  readonly name: string;
  readonly userId: string | null;
  readonly username?: string;
  /** A guest who is a game's own opponent, and so is neither ranked nor rated. */
  readonly isRobot?: boolean;
  /** Tells them apart from someone else in the place who has their name. */
  readonly tag?: string;
}

export interface TypedName {
  readonly kind: "name";
  readonly name: string;
  /** Written with `@`, which is how a form points at a member. */
  readonly asMember: boolean;
  /** The id in `Sam (#12)`. */
  readonly id?: number;
}

/** Whom a typed text points at. */
export type PlayerReference =
  { readonly kind: "me" } | { readonly kind: "mention"; readonly userId: string } | TypedName;

export function parsePlayerReference(text: string): PlayerReference {
  const typed = text.trim();
  const userId = /^<@!?(\d{1,20})>$/.exec(typed)?.[1];
  if (userId) return { kind: "mention", userId };
  if (nameKey(typed) === "me") return { kind: "me" };
  if (/<@[!&]?\d+>/.test(typed)) {
    throw new Refusal(`${quote(typed)} is not one player. Mention one person and nothing else, or type a name.`);
  }

  const keys = normalizeInput(typed);
  const asMember = /^@./.test(keys);
  const tag = /(?<=.) \((?:member |guest )?#(\d{1,9})\)$/.exec(keys);
  return {
    kind: "name",
    name: parseName(typed.slice(Number(asMember), tag?.index)),
    asMember,
    id: tag ? Number(tag[1]) : undefined,
  };
}

/** `(guest #12)`, which means this very player, whoever else has the name. */
export function fullTag({ id, userId }: Player): string {
  return `(${userId ? "member" : "guest"} #${id})`;
}

/** A name as replies show it. It can be typed back. */
export function shownName({ name, tag }: Pick<Player, "name" | "tag">): string {
  return tag ? `${name} ${tag}` : name;
}

/** `index` counts from 0. */
export function seatName({ player }: { readonly player: Player | null }, index: number): string {
  return player ? shownName(player) : `Player ${index + 1}`;
}
