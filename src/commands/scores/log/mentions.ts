import { keepRefusal, Refusal } from "../../../domain/refusal.ts";
import { MAX_SEATS } from "../../../domain/scores/logged-game.ts";
import { startOfHand } from "../../../domain/scores/notation/hand-notation.ts";
import type { Person } from "../../../interactions/call.ts";
import type { Context } from "../../../interactions/handler.ts";
import { identifyMember } from "../players/resolve.ts";

// A form would show a mention as its raw id. So `Fix it` shows `@Ben`, and turns that back into the mention.

const MENTION = /<@!?(\d{1,20})>/g;

/** Asks Discord for those whose names did not come with the call, so that nobody has to while the place is locked. */
export async function withMentionsLookedUp(context: Context, ...texts: (string | undefined)[]): Promise<Context> {
  const ids = new Set([...texts.join().matchAll(MENTION)].map(([, id]) => String(id)));
  const found = await Promise.all(
    [...ids].slice(0, MAX_SEATS).map((id) => identifyMember(context, id).catch(keepRefusal)),
  );
  const { call } = context;
  const others = found.flatMap((person) =>
    person instanceof Refusal || call.mentioned.some(({ id }) => id === person.id) ? [] : person,
  );
  return {
    ...context,
    call: { ...call, mentioned: [...call.mentioned, ...others], findMember: async () => undefined },
  };
}

/** The people by the text that stands for each. Namesakes are left out, and keep their raw mentions. */
export function spellableMentions(people: readonly Person[]): Map<string, Person> {
  const isAlone = (person: Person): boolean => people.every(({ id, name }) => id === person.id || name !== person.name);
  return new Map(people.filter(isAlone).map((person) => [`@${person.name}`, person]));
}

export function spellMentions(text: string, people: readonly Person[]): string {
  const spellable = [...spellableMentions(people)];
  return text.replace(MENTION, (raw, id: string, at: number) => {
    const [spelt] = spellable.find(([, person]) => person.id === id) ?? [];
    return spelt ? `${spelt}${/^[-\d<]/.test(text.slice(at + raw.length)) ? " " : ""}` : raw;
  });
}

/** For a field of one player. `earlier` is what it held before `spellMentions`. */
export function restoreMention(text: string, earlier: string, people: readonly Person[]): string {
  const [mention = ""] = /^<@!?\d+>/.exec(earlier) ?? [];
  const spelt = spellMentions(mention, people);
  if (!text.startsWith(spelt)) return text;
  const rest = text.slice(spelt.length);
  // A letter between it and the result means that the name was changed: `@Ben` to `@Benny`.
  return /^\d|\p{L}/u.test(rest.slice(0, startOfHand(rest))) ? text : `${mention}${rest}`;
}
