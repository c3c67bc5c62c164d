import { quote, Refusal } from "../../refusal.ts";
import { nameKey, normalizeInput, parseName } from "../../text.ts";
import type { Participant } from "../logged-game.ts";

export const GUEST_TAG = "(guest)";

/** Whom a typed name points at. */
export type PlayerReference =
  | { readonly kind: "me" }
  | { readonly kind: "mention"; readonly userId: string }
  | {
      readonly kind: "name";
      readonly name: string;
      /** Written with `@`, which is how a form points at a member. */
      readonly asMember: boolean;
      /** The id in `Sam (#12)`, which tells namesakes apart. */
      readonly tag: number | undefined;
    };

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
    tag: tag ? Number(tag[1]) : undefined,
  };
}

function tagOf({ id, userId }: Pick<Participant, "id" | "userId">): string {
  return `(${userId ? "member" : "guest"} #${id})`;
}

/** A spelling that `parsePlayerReference` reads as this very player, whoever else has the name. */
export function taggedName(player: Participant): string {
  return `${player.name.startsWith("@") ? "@" : ""}${player.name} ${tagOf(player)}`;
}

/** A name as replies show it. Only a namesake has a tag, and it can be typed back. */
export function shownName({ id, name, userId, hasNamesake }: Participant): string {
  if (!hasNamesake) return name;
  return `${name} ${userId ? `(#${id})` : GUEST_TAG}`;
}

/** Someone who answers to a typed name. A member who is not in the log yet has no id. */
interface Namesake {
  readonly id?: number;
  readonly userId: string | null;
}

/** Picks among those who answer to a name. Undefined means that it is a new one. */
export function pickNamesake<Candidate extends Namesake>(
  who: Extract<PlayerReference, { kind: "name" }>,
  namesakes: readonly Candidate[],
): Candidate | undefined {
  if (who.tag !== undefined) {
    const tagged = namesakes.find(({ id }) => id === who.tag);
    if (!tagged) throw new Refusal(`No player ${quote(who.name)} has the number ${who.tag}. Type just the name.`);
    return tagged;
  }
  const members = namesakes.filter(({ userId }) => userId !== null);
  // A guest who has the games keeps the bare name until the member of that name is in the log too.
  const guests = members.every(({ id }) => !id) ? namesakes.filter(({ userId }) => userId === null) : [];
  const preferred = who.asMember ? members : guests;
  const matches = preferred.length > 0 ? preferred : namesakes;
  if (matches.length <= 1) return matches[0];

  const tags = matches.flatMap(({ id, userId }) => (id ? `\`${tagOf({ id, userId })}\`` : [])).slice(0, 5);
  const orTag = tags.length > 0 ? `, or add ${tags.join(" or ")} after the name` : "";
  const orMerge =
    members.length < matches.length ? " If they are one person, a moderator can join them with `/scores merge`." : "";
  throw new Refusal(
    `${matches.length} players are called ${quote(who.name)}. Which one? Mention them with @${orTag}.${orMerge}`,
  );
}
