// The one form of a game, for recording it and for correcting it.
import { MAX_NOTE_LENGTH, MAX_SEATS } from "../../domain/log/game.ts";
import type { TypedPlay } from "../../domain/log/typed-play.ts";
import { type Call, MENTION } from "../../interactions/call.ts";
import { Form } from "../../interactions/forms/form.ts";
import { DATE_FIELD, TITLE_FIELD } from "../common/find.ts";

/** Room for each seat's longest name and score. */
export const LIST_LENGTH = MAX_SEATS * 150;

export const PLAY_FORM = new Form<keyof TypedPlay>({
  game: TITLE_FIELD,
  players: {
    label: "Players",
    description: "Names, each with a score or a place if there is one. & makes a team.",
    placeholder: "me 71, Ben 64, Cara 50",
    maxLength: LIST_LENGTH,
    isMultiline: true,
  },
  winner: {
    label: "Winner",
    description: "Names or draw. For a co-op game: everyone or nobody",
    placeholder: "Whoever has the best score",
    maxLength: LIST_LENGTH,
  },
  date: DATE_FIELD,
  // Discord counts an emoji as two characters.
  note: { label: "Note", placeholder: "Anything to remember", maxLength: 2 * MAX_NOTE_LENGTH, isMultiline: true },
});

/** A note is shown as plain text, where a mention would be only a number. */
export function withNoteSpelt<T extends Partial<TypedPlay>>(typed: T, { user, mentioned }: Call): T {
  const spell = (raw: string, userId: string): string => {
    const person = [user, ...mentioned].find(({ id }) => id === userId);
    return person ? `@${person.name}` : raw;
  };
  return typed.note ? { ...typed, note: typed.note.replace(MENTION, spell) } : typed;
}
