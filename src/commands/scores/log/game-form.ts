import { inField, Refusal } from "../../../domain/refusal.ts";
import { type Entry, parseEntry } from "../../../domain/scores/entry.ts";
import type { Seat } from "../../../domain/scores/logged-game.ts";
import { parsePlayerReference } from "../../../domain/scores/player-reference.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { parseDate } from "../../../domain/time/parse-date.ts";
import { Form } from "../../../interactions/forms/form.ts";

export const ENTRY_LENGTH = 200;

export const DATE_OPTION = {
  type: "text",
  description: "When it was played: yesterday, friday 8pm, 2021-08-31 (default: now)",
  maxLength: 100,
} as const;

/** The form that adds a game and the one that edits it. */
export const GAME_FORM = new Form({
  player1: {
    label: "Player 1",
    description: "Name, cards, points, wagers. Or a finished score: Ana = 57",
    placeholder: "me 4 15 1",
    maxLength: ENTRY_LENGTH,
  },
  player2: { label: "Player 2", placeholder: "Ben 10 30 2", maxLength: ENTRY_LENGTH },
  player3: { label: "Player 3", placeholder: "Cara = 57", maxLength: ENTRY_LENGTH },
  player4: { label: "Player 4", placeholder: "Dev 0", maxLength: ENTRY_LENGTH },
  date: { ...DATE_OPTION, label: "Date", placeholder: "yesterday" },
});

export type GameField = keyof typeof GAME_FORM.fields;

export const SEAT_FIELDS = ["player1", "player2", "player3", "player4"] as const;

/** Undefined for an empty field. `storedName` is accepted even if it would be refused as a newly typed name. */
export function readEntry(field: GameField, text: string, storedName?: string): Entry | undefined {
  if (text.trim() === "") return undefined;
  return inField(GAME_FORM.fields[field].label, () => {
    const entry = parseEntry(text);
    if (entry.name && entry.name !== storedName) parsePlayerReference(entry.name);
    return entry;
  });
}

export function readDate(text: string | undefined, calendar: Calendar, now: Date): Date | undefined {
  return text?.trim() ? parseDate(text, calendar, now) : undefined;
}

export function requireSeats(seats: readonly Seat[]): void {
  if (seats.length > 0) return;
  throw new Refusal("A game needs at least one player. Type one like `Ana 4 15 1`: name, cards, points, wagers.");
}
