import { startOfHand } from "../../../domain/scores/notation/hand-notation.ts";
import type { Person } from "../../../interactions/call.ts";

// A form would show a mention as its raw id. So `Fix it` shows `@Ben`, and turns that back into the mention.

function mentionIn(text: string, people: readonly Person[]): { raw: string; spelt: string } | undefined {
  const [raw, id] = /^<@!?(\d+)>/.exec(text) ?? [];
  const person = people.find((each) => each.id === id);
  return raw && person ? { raw, spelt: `@${person.name}` } : undefined;
}

export function spellMention(text: string, people: readonly Person[]): string {
  const mention = mentionIn(text, people);
  if (!mention) return text;
  const rest = text.slice(mention.raw.length);
  return `${mention.spelt}${/^\d/.test(rest) ? " " : ""}${rest}`;
}

/** `earlier` is what the field held before `spellMention`. */
export function restoreMention(text: string, earlier: string, people: readonly Person[]): string {
  const mention = mentionIn(earlier, people);
  if (!mention || !text.startsWith(mention.spelt)) return text;
  const rest = text.slice(mention.spelt.length);
  // A letter between it and the result means that the name was changed: `@Ben` to `@Benny`.
  return /^\d|\p{L}/u.test(rest.slice(0, startOfHand(rest))) ? text : `${mention.raw}${rest}`;
}
