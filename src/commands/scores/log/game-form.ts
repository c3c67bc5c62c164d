import { allOrRefuse, keepRefusal, orRefusal, Refusal, withField } from "../../../domain/refusal.ts";
import type { Play, Seat } from "../../../domain/scores/logged-game.ts";
import { parseEntry } from "../../../domain/scores/notation/entry.ts";
import type { Score } from "../../../domain/scores/player-score.ts";
import { nameKey } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { parseDate } from "../../../domain/time/parse-date.ts";
import { Form, type FormValues } from "../../../interactions/forms/form.ts";
import type { Context } from "../../../interactions/handler.ts";
import { checkPlayer, type PlayerResolver, type TypedPlayer } from "../players/resolve.ts";

export const ENTRY_LENGTH = 200;

export const DATE_OPTION = {
  type: "text",
  description: "When it was played: yesterday, friday 8pm, 2021-08-31 (default: now)",
  maxLength: 100,
} as const;

/** The form that adds a scored game of Lost Cities, and the one that edits it. */
export const GAME_FORM = new Form({
  player1: {
    label: "Player 1",
    description: "A name, then a score, a hand, or cards, points and wagers",
    placeholder: "me 57",
    maxLength: ENTRY_LENGTH,
  },
  player2: { label: "Player 2", placeholder: "Ben red ww 2 5 8 blue 9 10", maxLength: ENTRY_LENGTH },
  player3: { label: "Player 3", placeholder: "Cara 10 30 2", maxLength: ENTRY_LENGTH },
  player4: { label: "Player 4", placeholder: "Dev 20 + 35", maxLength: ENTRY_LENGTH },
  date: { ...DATE_OPTION, label: "Date", placeholder: "yesterday" },
});

export type GameField = keyof typeof GAME_FORM.fields;

export const SEAT_FIELDS = ["player1", "player2", "player3", "player4"] as const;

/** What one field says. `who` is null for an unnamed seat, and "same" for the player who has the seat already. */
export interface TypedSeat {
  readonly who: TypedPlayer | "same" | null;
  readonly result: Score;
}

export interface TypedGame {
  /** One for each seat in the form. Undefined for a field that is empty, or was not sent. */
  readonly seats: readonly (TypedSeat | undefined)[];
  readonly playedAt: Date | undefined;
  readonly calendar: Calendar;
}

/** Reads every field, and refuses with all their mistakes at once. `before` is the game that is being edited. */
export async function readGameForm(
  context: Context,
  typed: Partial<FormValues<GameField>>,
  before?: Play,
): Promise<TypedGame> {
  const [calendar, ...seats] = await Promise.all([
    context.stores.calendar(),
    ...SEAT_FIELDS.map((field, seat) =>
      readSeat(context, typed[field] ?? "", before?.seats[seat]?.player?.name).catch((error: unknown) =>
        withField(GAME_FORM.fields[field].label, keepRefusal(error)),
      ),
    ),
  ]);
  const [read, playedAt] = allOrRefuse([
    orRefusal(() => allOrRefuse(seats)),
    orRefusal(() => readDate(typed.date, calendar, context.now)),
  ]);
  return { seats: read, playedAt, calendar };
}

async function readSeat(
  context: Context,
  text: string,
  storedName: string | undefined,
): Promise<TypedSeat | undefined> {
  if (text.trim() === "") return undefined;
  const { name, result } = parseEntry(text);
  // A name that stays means the same player, even if others have come to share it.
  if (storedName && nameKey(name) === nameKey(storedName)) return { who: "same", result };
  return { who: name ? await checkPlayer(context, name) : null, result };
}

export function readDate(text: string | undefined, calendar: Calendar, now: Date): Date | undefined {
  return text?.trim() ? parseDate(text, calendar, now) : undefined;
}

/** An emptied date is no change: the game keeps the one that it has. */
export function changesNothing({ date, ...others }: Partial<FormValues<string>>): boolean {
  return !date?.trim() && Object.keys(others).length === 0;
}

/** The seats after a form's changes. A field that was not sent keeps its seat, and an emptied one gives it up. */
export async function resolveSeats(
  players: PlayerResolver,
  typed: Partial<FormValues<GameField>>,
  read: TypedGame,
  before: readonly Seat[] = [],
): Promise<Seat[]> {
  const resolving = SEAT_FIELDS.map(async (field, index): Promise<Seat | undefined> => {
    const [old, seat] = [before[index], read.seats[index]];
    if (!seat) return typed[field] === undefined ? old : undefined;
    const player = seat.who === "same" ? (old?.player ?? null) : seat.who && (await players.resolve(seat.who));
    return { player, result: seat.result };
  });
  const seats = (await Promise.all(resolving)).filter((seat) => seat !== undefined);
  if (seats.length === 0)
    throw new Refusal("A game needs at least one player. Type a name and a score, like `Ana 57`.");
  return seats;
}
