import type { NumberedGame } from "../../../db/scores/game-log.ts";
import type { ScoreGame, Seat } from "../../../domain/scores/logged-game.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { escapeMarkdown, lines, listNumber } from "../../../interactions/replies/markdown.ts";

export function seatName({ player }: Seat, index: number): string {
  return player?.name ?? `Player ${index + 1}`;
}

/** `40 vs -12, winner player(s): 1 (@2021-08-31 13:37)`, with any names on a smaller line below. */
export function gameLines(game: ScoreGame, calendar: Calendar, prefix = ""): string {
  const hasNames = game.seats.some(({ player }) => player);
  return lines(
    `${prefix}${game} (@${calendar.minute(game.playedAt)})`,
    hasNames && `-# ${game.seats.map((seat, index) => escapeMarkdown(seatName(seat, index))).join(" vs ")}`,
  );
}

export function listLines({ game, number }: NumberedGame, calendar: Calendar): string {
  return gameLines(game, calendar, listNumber(number));
}

export function arithmeticLines({ seats, winners }: ScoreGame): string {
  const trophy = (index: number): string => (seats.length > 1 && winners.includes(index + 1) ? " 🏆" : "");
  return lines(
    ...seats.map(
      (seat, index) => `**${escapeMarkdown(seatName(seat, index))}**: ${seat.result.arithmetic}${trophy(index)}`,
    ),
  );
}
