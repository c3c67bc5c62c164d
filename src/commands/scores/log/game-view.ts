// A game as text: in two lines for a list, or a line a seat.
import type { LoggedGame, NoOtherFields, Play, Seat, Stamp } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import { LOST_CITIES } from "../../../domain/scores/title.ts";
import {
  competitiveWinners,
  formatResult,
  hasScores,
  isCooperative,
  isFullyScored,
  isJustPlayed,
} from "../../../domain/scores/winners.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { type ActionRow, button, buttonRows, cutToFit } from "../../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines, listNumber } from "../../../interactions/replies/markdown.ts";
import { undoButton } from "../../custom-ids.ts";

/** Ten entries, a heading and a footer must fit the 6,000 characters of a message's embeds. */
const ENTRY_LENGTH = 550;
/** For the emoji, the punctuation and `+20 more`. */
const HEADLINE_FRAME = 20;

export function seatName({ player }: Seat, index: number): string {
  return player ? shownName(player) : `Player ${index + 1}`;
}

/** `3. 40 vs -12, winner player(s): 1 (@2021-08-31 13:37)` */
export function listLine(game: Play, calendar: Calendar, number?: number): string {
  return `${number ? listNumber(number) : ""}${formatResult(game)} (@${calendar.minute(game.playedAt)})`;
}

interface HeadlineStyle {
  /** Makes someone's text safe to show. It may double the length. */
  readonly escape: (text: string) => string;
  readonly markWinner: (text: string) => string;
  readonly length: number;
  readonly hasTitle: boolean;
}

/** `🏆 Azul: Ben 50 · Ana -10`: the winners, and then the best scores, as far as there is room. */
export function headline(game: Play, { escape: escapeText, markWinner, length, hasTitle }: HeadlineStyle): string {
  const winners = competitiveWinners(game);
  const direction = game.lowestWins ? -1 : 1;
  const seats = game.seats
    .map((seat, index) => ({
      text: `${escapeText(seatName(seat, index))}${seat.result ? ` ${seat.result.score}` : ""}`,
      hasWon: winners.includes(index + 1),
      merit: seat.result ? direction * seat.result.score : -Number.MAX_VALUE,
    }))
    .sort((a, b) => Number(b.hasWon) - Number(a.hasWon) || b.merit - a.merit);

  // The line starts with an emoji, so that no name or title can pass for a list line.
  let line = `${emojiOf(game)}${hasTitle ? ` ${escapeText(cutToFit(game.title, Math.floor((length - HEADLINE_FRAME) / 2)))}:` : ""}`;
  for (const [index, { text, hasWon }] of seats.entries()) {
    // Where the scores do not show who won, a word does.
    const before = index === 0 ? " " : game.chosenWinner && index === winners.length ? " beat " : " · ";
    const longer = `${line}${before}${hasWon ? markWinner(text) : text}`;
    if (longer.length > length - " +20 more".length) return `${line} +${seats.length - index} more`;
    line = longer;
  }
  return line;
}

function emojiOf(game: Play): string {
  if (isCooperative(game)) return game.chosenWinner === "everyone" ? "🤝" : "💀";
  if (isJustPlayed(game)) return "🎲";
  return game.seats.length > 1 ? "🏆" : "🃏";
}

/** The title, the names and the winner, over the list line in small print. */
export function gameLines(game: Play, calendar: Calendar, number?: number, hasTitle = true): string {
  const line = listLine(game, calendar, number);
  // That line says all there is of a game of Lost Cities without names.
  if (game.title === LOST_CITIES && isFullyScored(game) && !game.seats.some(({ player }) => player)) return line;
  const length = ENTRY_LENGTH - line.length;
  return lines(
    headline(game, { escape: escapeMarkdown, markWinner: (text) => `**${text}**`, length, hasTitle }),
    `-# ${line}`,
  );
}

export function titleHeading(title: string): string {
  return `🎲 ${bold(title)}`;
}

export function titleLine(game: Play): string {
  const together = game.chosenWinner === "everyone" ? "won together 🤝" : "lost together";
  const note = isCooperative(game) ? together : game.lowestWins && hasScores(game) && "lowest wins";
  return `${titleHeading(game.title)}${note ? ` · ${note}` : ""}`;
}

/** Each seat with its score, and how that came about. */
export function seatLines(game: Play): string {
  const winners = game.seats.length > 1 || game.chosenWinner ? competitiveWinners(game) : [];
  return lines(
    ...game.seats.map((seat, index) => {
      const trophy = winners.includes(index + 1) ? " 🏆" : "";
      return `${bold(seatName(seat, index))}${seat.result ? `: ${seat.result.arithmetic}` : ""}${trophy}`;
    }),
  );
}

/** The rest of a game in full, to go under its seats or its sheet. */
export function detailLines(game: LoggedGame, calendar: Calendar, number: number): string {
  const { uid, title, playedAt, seats, lowestWins, chosenWinner, sheet, entered, edited, ...rest } = game;
  rest satisfies NoOtherFields;
  const stampLine = (what: string, { at, by }: Stamp): string =>
    `-# ${what}${by ? ` by ${escapeMarkdown(shownName(by))}` : ""} on ${calendar.minute(at)}`;
  return lines(
    `-# ${listLine(game, calendar, number)}`,
    stampLine("Entered", entered),
    edited && stampLine("Last changed", edited),
  );
}

/** Brings back a removed game or a discarded match. */
export function undoRow(game: number): ActionRow[] {
  return buttonRows([button("Undo", undoButton.id({ game }))]);
}
