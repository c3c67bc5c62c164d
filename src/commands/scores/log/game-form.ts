import { range } from "../../../domain/numbers.ts";
import { inField, Refusal } from "../../../domain/refusal.ts";
import { type Entry, parseEntry } from "../../../domain/scores/entry.ts";
import { MAX_PLAYERS, ScoreGame, type Seat } from "../../../domain/scores/logged-game.ts";
import { parsePlayerReference } from "../../../domain/scores/player-reference.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { parseDate } from "../../../domain/time/parse-date.ts";
import type { Field } from "../../../interactions/replies/components.ts";

export const ENTRY_LENGTH = 200;
export const DATE_LENGTH = 100;
export const DATE_HELP = "When it was played: yesterday, friday 8pm, 2021-08-31 (default: now)";

const PLACEHOLDERS = ["me 4 15 1", "Ben 10 30 2", "Cara = 57", "Dev 0"];

/** The form that adds a game and the one that edits it. */
export const GAME_FIELDS: readonly Field[] = [
  ...range(1, MAX_PLAYERS).map((seat) => ({
    id: `player${seat}`,
    label: `Player ${seat}`,
    description: seat === 1 ? "Name, cards, points, wagers. Or a finished score: Ana = 57" : undefined,
    placeholder: String(PLACEHOLDERS[seat - 1]),
    maxLength: ENTRY_LENGTH,
  })),
  { id: "date", label: "Date", description: DATE_HELP, placeholder: "yesterday", maxLength: DATE_LENGTH },
];

/** Undefined for an empty field. `keptName` is a stored name, which need not pass as a typed one. */
export function readEntry(text: string, seat: number, keptName?: string): Entry | undefined {
  if (text.trim() === "") return undefined;
  return inField(`Player ${seat + 1}`, () => {
    const entry = parseEntry(text);
    if (entry.name && entry.name !== keptName) parsePlayerReference(entry.name);
    return entry;
  });
}

export function readDate(text: string | null | undefined, calendar: Calendar, now: Date): Date | undefined {
  return text?.trim() ? parseDate(text, calendar, now) : undefined;
}

export function gameOf(seats: readonly Seat[], playedAt: Date): ScoreGame {
  if (seats.length === 0)
    throw new Refusal("A game needs at least one player. Type one like `Ana 4 15 1`: name, cards, points, wagers.");
  return new ScoreGame(seats, playedAt);
}
