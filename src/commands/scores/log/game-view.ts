import {
  formatResult,
  type LoggedGame,
  type NoOtherFields,
  type Play,
  type Seat,
  type Stamp,
  scoresOf,
  winnersOf,
} from "../../../domain/scores/logged-game.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { escapeMarkdown, lines, listNumber } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";

export function seatName({ player }: Seat, index: number): string {
  return player?.name ?? `Player ${index + 1}`;
}

/** `3. 40 vs -12, winner player(s): 1 (@2021-08-31 13:37)`, with any names on a smaller line below. */
export function gameLines(game: Play, calendar: Calendar, number?: number): string {
  const hasNames = game.seats.some(({ player }) => player);
  return lines(
    `${number ? listNumber(number) : ""}${formatResult(game)} (@${calendar.minute(game.playedAt)})`,
    hasNames && `-# ${game.seats.map((seat, index) => escapeMarkdown(seatName(seat, index))).join(" vs ")}`,
  );
}

export function arithmeticLines(game: Play): string {
  const winners = game.seats.length > 1 ? winnersOf(game) : [];
  return lines(
    ...game.seats.map((seat, index) => {
      const trophy = winners.includes(index + 1) ? " 🏆" : "";
      return `**${escapeMarkdown(seatName(seat, index))}**: ${seat.result.arithmetic}${trophy}`;
    }),
  );
}

/** The rest of a game in full, to go under its arithmetic or its sheet. */
export function detailLines(game: LoggedGame, calendar: Calendar, number: number): string {
  const { uid, playedAt, seats, sheet, entered, edited, ...rest } = game;
  rest satisfies NoOtherFields;
  const stampLine = (what: string, { at, by }: Stamp): string =>
    `-# ${what}${by ? ` by ${escapeMarkdown(by.name)}` : ""} on ${calendar.minute(at)}`;
  return lines(
    gameLines(game, calendar, number),
    stampLine("Entered", entered),
    edited && stampLine("Last changed", edited),
  );
}

/** New guests are pointed out because a typo makes one too. */
export function newGuestsLine(names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;
  return `-# New guest${names.length > 1 ? "s" : ""}: ${names.map(escapeMarkdown).join(", ")}. If that is someone I already know, \`/scores merge\` joins them.`;
}

export interface SavedGameView {
  readonly game: Play;
  readonly number: number;
  readonly calendar: Calendar;
  readonly newGuests: readonly string[];
  /** Set after an edit. */
  readonly before?: Play;
}

export function savedGameMessage({ game, number, calendar, newGuests, before }: SavedGameView): Message {
  const content = lines(
    arithmeticLines(game),
    "",
    before ? `Corrected from ${scoresOf(before).join(" vs ")} to:` : "Added to the log:",
    gameLines(game, calendar, number),
    newGuestsLine(newGuests),
  );
  return { content };
}
