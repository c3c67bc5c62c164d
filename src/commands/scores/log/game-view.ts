import { deckCouldMake } from "../../../domain/scores/deck.ts";
import {
  formatResult,
  type LoggedGame,
  type NoOtherFields,
  type Play,
  type Seat,
  type Stamp,
  type StoredGame,
  scoresOf,
  winnersOf,
} from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import { PlayerScore } from "../../../domain/scores/player-score.ts";
import { plural } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { type ActionRow, button, buttonRows } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, lines, listNumber } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { editButton, removeButton, undoButton } from "../../custom-ids.ts";

export function seatName({ player }: Seat, index: number): string {
  return player ? shownName(player) : `Player ${index + 1}`;
}

/** `3. 40 vs -12, winner player(s): 1 (@2021-08-31 13:37)` */
export function listLine(game: Play, calendar: Calendar, number?: number): string {
  return `${number ? listNumber(number) : ""}${formatResult(game)} (@${calendar.minute(game.playedAt)})`;
}

/** `🏆 Ben 50 · Ana -10`, best first. `format` is given each player's name and score, and whether they won. */
export function headline(game: Play, format: (name: string, score: number, hasWon: boolean) => string): string {
  const best = Math.max(...scoresOf(game));
  const seats = game.seats.map((seat, index) => ({ name: seatName(seat, index), score: seat.result.score }));
  const parts = seats.sort((a, b) => b.score - a.score).map(({ name, score }) => format(name, score, score === best));
  // The line never starts with a name, so that no name can pass for a list line.
  return `${seats.length > 1 ? "🏆" : "🃏"} ${parts.join(" · ")}`;
}

/** The names and the winner, over the list line in small print. A game without names has only that line. */
export function gameLines(game: Play, calendar: Calendar, number?: number): string {
  if (!game.seats.some(({ player }) => player)) return listLine(game, calendar, number);
  return lines(
    headline(game, (name, score, hasWon) =>
      hasWon ? `**${escapeMarkdown(name)} ${score}**` : `${escapeMarkdown(name)} ${score}`,
    ),
    `-# ${listLine(game, calendar, number)}`,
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
    `-# ${what}${by ? ` by ${escapeMarkdown(shownName(by))}` : ""} on ${calendar.minute(at)}`;
  return lines(
    `-# ${listLine(game, calendar, number)}`,
    stampLine("Entered", entered),
    edited && stampLine("Last changed", edited),
  );
}

/** New guests are pointed out because a typo makes one too. */
export function newGuestsLine(names: readonly string[], advice: string): string | undefined {
  if (names.length === 0) return undefined;
  return `-# New guest${names.length > 1 ? "s" : ""}: ${names.map(escapeMarkdown).join(", ")}. ${advice}`;
}

/** Brings back a removed game or a discarded match. */
export function undoRow(game: number): ActionRow[] {
  return buttonRows([button("Undo", undoButton.id({ game }))]);
}

export function zoneLine({ zone }: Calendar): string {
  return `-# Times here are in ${escapeMarkdown(zone.name)}. \`/settings timezone\` changes that.`;
}

export interface SavedGameView {
  readonly game: StoredGame;
  readonly number: number;
  readonly calendar: Calendar;
  readonly newGuests: readonly string[];
  /** Set after an edit. */
  readonly before?: Play;
  /** A game with the same players and scores that was logged just before. */
  readonly twin?: { readonly game: LoggedGame; readonly number: number };
  readonly tellsZone?: boolean;
}

export function savedGameMessage({
  game,
  number,
  calendar,
  newGuests,
  before,
  twin,
  tellsZone,
}: SavedGameView): Message {
  const content = lines(
    arithmeticLines(game),
    before ? `-# Corrected from ${scoresOf(before).join(" vs ")} to:` : "-# Added to the log:",
    `-# ${listLine(game, calendar, number)}`,
    impossibleCountsLine(game),
    twin && twinLine(twin.game, twin.number),
    newGuestsLine(newGuests, "`Edit` corrects a name, and `/scores merge` joins a guest to a member."),
    tellsZone && zoneLine(calendar),
  );
  // Undoing an edit would be expected to bring the old values back, so only a new game offers it.
  const undo = before ? [] : [button("Undo", removeButton.id({ game: game.id }))];
  return { content, components: buttonRows([button("Edit", editButton.id({ game: game.id })), ...undo]) };
}

function impossibleCountsLine({ seats }: Play): string | undefined {
  const counts = seats.flatMap(({ result }) =>
    result instanceof PlayerScore && !deckCouldMake(result)
      ? `${plural(result.cards, "card")} with ${plural(result.points, "point")} and ${plural(result.wagers, "wager")}`
      : [],
  );
  if (counts.length === 0) return undefined;
  return `⚠️ No deck could make ${counts.join(", or ")}. It is logged as typed. If those were scores, press \`Edit\` and put + between them.`;
}

function twinLine({ entered: { by } }: LoggedGame, number: number): string {
  return `⚠️ This looks the same as game ${number}${by ? `, which ${escapeMarkdown(shownName(by))} logged` : ""}. If it is that game, press \`Undo\`.`;
}
