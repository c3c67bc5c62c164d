// A game as text: in two lines for a list, a line a side, or as what an edit replaced.
import { isolate } from "../../domain/isolate.ts";
import { minuteOf, type Play, type Seat, seatedIn } from "../../domain/log/game.ts";
import {
  chosenWinnerOf,
  hasScores,
  isCooperative,
  isFullyScored,
  listedWinners,
  type OutcomeKind,
  outcomeOf,
  sidesOf,
} from "../../domain/log/outcome.ts";
import { seatName } from "../../domain/log/player.ts";
import { formatFinish } from "../../domain/log/player-list.ts";
import { formatPlay } from "../../domain/log/typed-play.ts";
import { namesLostCities, tallyOf } from "../../domain/lost-cities/calculator.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { cutToFit } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines, listNumber } from "../../interactions/replies/markdown.ts";

/** Ten entries, a heading and a footer must fit the 6,000 characters of a message's embeds. */
const ENTRY_LENGTH = 550;
/** For the emoji, the punctuation and `+20 more`. */
const HEADLINE_FRAME = 20;

const EMOJI: Readonly<Record<OutcomeKind, string>> = {
  contest: "🏆",
  draw: "⚖️",
  "won together": "🤝",
  "lost together": "💀",
  played: "🎲",
};

/** `3. 40 vs -12, winner player(s): 1 (@2021-08-31 13:37)` */
export function listLine(game: Play, calendar: Calendar, number?: number): string {
  return `${number ? listNumber(number) : ""}${formatResult(game)} (@${minuteOf(game, calendar)})`;
}

function formatResult(game: Play): string {
  if (isFullyScored(game)) {
    const scores = game.seats.map(({ score }) => score);
    return `${scores.join(" vs ")}, winner player(s): ${listedWinners(game).join(", ") || "none"}`;
  }
  const { kind } = outcomeOf(game);
  if (kind === "won together") return "Co-operative win";
  if (kind === "lost together") return "Co-operative loss";
  if (kind === "draw") return "A draw";
  if (hasScores(game)) return "Some scores";
  return kind === "played" ? "Played, no result" : "No scores";
}

interface HeadlineStyle {
  /** Makes someone's text safe to show. It may double the length. */
  readonly escape: (text: string) => string;
  readonly markWinner: (text: string) => string;
  readonly length: number;
  readonly hasTitle: boolean;
}

export const MARKDOWN = { escape: escapeMarkdown, markWinner: (text: string) => `**${text}**`, hasTitle: true };
export const PLAIN_TEXT = { escape: isolate, markWinner: String, hasTitle: true };

/** `🏆 Azul: Ben 50 · Ana -10`: the sides in order of finish, as far as there is room. */
export function headline(game: Play, style: HeadlineStyle): string {
  const { kind, winners } = outcomeOf(game);
  const hasWon = (seat: Seat): boolean => kind === "contest" && winners.includes(seat);
  const sides = sidesOf(game).sort((a, b) => compareFinish(game, hasWon, a[0] as Seat, b[0] as Seat));
  const seats = sides.flat();

  // The line starts with an emoji, so that no name or title can pass for a list line.
  let line = kind === "played" && seats.length === 1 && hasScores(game) ? "🃏" : EMOJI[kind];
  const titleLength = Math.floor((style.length - HEADLINE_FRAME) / 2);
  if (style.hasTitle) line += ` ${style.escape(cutToFit(game.title.name, titleLength))}:`;
  for (const [index, seat] of seats.entries()) {
    const side = sides.find((each) => each.includes(seat)) as Seat[];
    const previous = seats[index - 1];
    // Where the scores do not show who won, a word does.
    const isFirstLoser = previous && hasWon(previous) && !hasWon(seat) && chosenWinnerOf(game);
    const gap = !previous ? " " : side.includes(previous) ? " & " : isFirstLoser ? " beat " : " · ";
    const text = `${style.escape(nameOf(game, seat))} ${finishIn(side, seat)}`.trimEnd();
    const longer = `${line}${gap}${hasWon(seat) ? style.markWinner(text) : text}`;
    if (longer.length > style.length - " +20 more".length) return `${line} +${seats.length - index} more`;
    line = longer;
  }
  return line;
}

function compareFinish({ lowestWins }: Play, hasWon: (seat: Seat) => boolean, a: Seat, b: Seat): number {
  const lastIfNone = (value: number | null): number => value ?? Number.MAX_SAFE_INTEGER;
  const demerit = ({ score }: Seat): number => lastIfNone(score && (lowestWins ? score : -score));
  return Number(hasWon(b)) - Number(hasWon(a)) || lastIfNone(a.place) - lastIfNone(b.place) || demerit(a) - demerit(b);
}

export function nameOf({ seats }: Pick<Play, "seats">, seat: Seat): string {
  return seatName(seat, seats.indexOf(seat));
}

/** What team-mates share is said once, after the last of them. */
function finishIn(side: readonly Seat[], seat: Seat): string {
  const isShared = side.every((mate) => formatFinish(mate) === formatFinish(seat));
  return isShared && seat !== side.at(-1) ? "" : formatFinish(seat);
}

/** The title, the names and the winner, over the list line in small print. */
export function gameLines(game: Play, calendar: Calendar, number?: number, hasTitle = true): string {
  const line = listLine(game, calendar, number);
  // That line says all there is of a game of Lost Cities without names.
  if (namesLostCities(game.title.name) && isFullyScored(game) && seatedIn(game).length === 0) return line;
  return lines(headline(game, { ...MARKDOWN, length: ENTRY_LENGTH - line.length, hasTitle }), `-# ${line}`);
}

export function titleHeading(name: string): string {
  return `🎲 ${bold(name)}`;
}

export function titleLine(game: Play): string {
  const heading = titleHeading(game.title.name);
  const outcome = outcomeOf(game);
  if (isCooperative(outcome)) {
    const together = game.seats.length > 1 ? " together" : "";
    return `${heading} · ${outcome.kind === "won together" ? `won${together} 🤝` : `lost${together}`}`;
  }
  const remarks = [outcome.kind === "draw" && "a draw", game.lowestWins && hasScores(game) && "lowest wins"];
  return [heading, ...remarks.filter(Boolean)].join(" · ");
}

/** Each side with its score, and how that came about. */
export function sideLines(game: Play): string {
  const { kind, winners } = outcomeOf(game);
  const seatText = (side: readonly Seat[], seat: Seat): string => {
    const arithmetic = tallyOf(seat)?.arithmetic;
    const finish = arithmetic ? `${formatFinish({ ...seat, score: null })} ${arithmetic}`.trim() : finishIn(side, seat);
    return `${bold(nameOf(game, seat))}${finish && `: ${finish}`}`;
  };
  const sideLine = (side: readonly Seat[]): string => {
    const trophy = kind === "contest" && winners.includes(side[0] as Seat) ? " 🏆" : "";
    return `${side.map((seat) => seatText(side, seat)).join(" & ")}${trophy}`;
  };
  return lines(...sidesOf(game).map(sideLine));
}

/** For an embed's footer, where markdown and links do not work. One line cannot pass for a list. */
export function noteFooter({ note }: Play): string | undefined {
  return note ? `📝 ${isolate(oneLine(note, " · "))}` : undefined;
}

/** `Players before: Ana 71, Ben 64` for each part that an edit replaced, in about `length` characters in all. */
export function replacedLines(before: Play, after: Play, calendar: Calendar, length: number): string {
  const [old, now] = [partsOf(before, calendar), partsOf(after, calendar)];
  const changed = [...old].filter(([label, text]) => now.get(label) !== text);
  const textLength = Math.floor(length / changed.length / 2);
  const line = ([label, text]: [string, string]): string =>
    `-# ${label} before: ${text ? escapeMarkdown(cutToFit(text, textLength)) : "none"}`;
  return lines(...changed.map(line));
}

/** Each part of a game that can be edited, on one line, by its label. */
function partsOf(game: Play, calendar: Calendar): Map<string, string> {
  const typed = formatPlay(game, calendar);
  const parts = new Map([
    ["Game", typed.game],
    ["Players", oneLine(typed.players.replace(/:( |$)/gm, " "), ", ")],
    ["Winner", typed.winner],
    ["Date", typed.date],
    ["Note", oneLine(typed.note, " · ")],
    ["Rule", game.lowestWins ? "lowest wins" : "highest wins"],
  ]);
  for (const [index, round] of game.sheet?.rounds.entries() ?? []) {
    parts.set(`Round ${index + 1}`, round.map((cell) => oneLine(cell, "; ") || "…").join(" vs "));
  }
  return parts;
}

function oneLine(text: string, between: string): string {
  const filled = text.split(/[\n\v\f\p{Zl}\p{Zp}]/u).filter((line) => line.trim() !== "");
  return filled.map((line) => line.trim()).join(between);
}
