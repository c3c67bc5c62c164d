// A game as text: in one line, as an entry of the list, a line a side, or as what an edit replaced.
import { isolate } from "../../domain/isolate.ts";
import { minuteOf, type Play, type Seat, seatedIn } from "../../domain/log/game.ts";
import {
  chosenWinnerOf,
  hasScores,
  isCooperative,
  isFullyScored,
  isLoneScore,
  isSameSide,
  listedWinners,
  type OutcomeKind,
  outcomeOf,
  sidesInOrder,
} from "../../domain/log/outcome.ts";
import { seatName, shownName } from "../../domain/log/player.ts";
import type { Best } from "../../domain/log/records.ts";
import type { Names } from "../../domain/log/result.ts";
import { formatPlay } from "../../domain/log/typed-play.ts";
import { formatFinish } from "../../domain/log/write-players.ts";
import { namesLostCities, tallyOf } from "../../domain/lost-cities/calculator.ts";
import { sheetOf } from "../../domain/sheets/sheet-game.ts";
import { formatCount, joinNames } from "../../domain/text.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { cutToFit } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines, listNumber } from "../../interactions/replies/markdown.ts";

/** Ten entries, with their days' headings and a footer, must fit the 6,000 characters of a message's embeds. */
const ENTRY_LENGTHS = { whole: 530, title: 50, winners: 170, others: 200 };
/** For the emoji, the punctuation and `+20 more`. */
const HEADLINE_FRAME = 20;
const MOST_PARTS = 6;
const LABEL_LENGTH = 16;
const SHORT_NAME = 20;

const EMOJI: Readonly<Record<OutcomeKind, string>> = {
  contest: "🏆",
  draw: "⚖️",
  "won together": "🤝",
  "lost together": "💀",
  played: "🎲",
};

interface Style {
  /** Makes someone's text safe to show. It may double the length. */
  readonly escape: (text: string) => string;
  readonly markWinner: (text: string) => string;
  readonly length: number;
}

export const MARKDOWN = { escape: escapeMarkdown, markWinner: (text: string) => `**${text}**` };
export const PLAIN_TEXT = { escape: isolate, markWinner: String };

/** Only a game of Lost Cities with all its scores has one: `3. 40 vs -12, winner player(s): 1 (@2021-08-31 13:37)`. */
export function listLine(game: Play, calendar: Calendar, number?: number): string | undefined {
  if (!namesLostCities(game.title.name) || !isFullyScored(game)) return undefined;
  const scores = game.seats.map(({ score }) => score).join(" vs ");
  const winners = listedWinners(game).join(", ") || "none";
  return `${number ? listNumber(number) : ""}${scores}, winner player(s): ${winners} (@${minuteOf(game, calendar)})`;
}

/** `Tue 31 Aug 2021, 13:37` */
export function formatWhen(game: Play, calendar: Calendar): string {
  return [calendar.dayOf(game), calendar.timeOf(game)].filter(Boolean).join(", ");
}

/** `🏆 Azul: Ben 50 · Ana -10`: the sides in order of finish, as far as there is room. */
export function headline(game: Play, style: Style): string {
  const title = style.escape(cutToFit(game.title.name, Math.floor((style.length - HEADLINE_FRAME) / 2)));
  // The line starts with an emoji, so that no name or title can pass for a list line.
  const start = `${emojiOf(game)} ${title}: `;
  return start + inOneLine(game, sidesInOrder(game).flat(), { ...style, length: style.length - start.length });
}

/** The game and its date, for where it is named outside the list. */
export function gameLines(game: Play, calendar: Calendar, number?: number): string {
  const when = formatWhen(game, calendar);
  return lines(
    headline(game, { ...MARKDOWN, length: ENTRY_LENGTHS.whole }),
    `-# ${number ? `Game ${number} · ` : ""}${when}`,
  );
}

interface EntryParts {
  readonly number: number;
  readonly hasTitle: boolean;
  readonly hasTime: boolean;
}

/** The title and the winners, with the other players in small print. The day is in a heading above it. */
export function listEntry(game: Play, calendar: Calendar, { number, hasTitle, hasTime }: EntryParts): string {
  const title = hasTitle ? `${escapeMarkdown(cutToFit(game.title.name, ENTRY_LENGTHS.title))}: ` : "";
  const line = listLine(game, calendar, number);
  if (line) {
    const start = `-# ${emojiOf(game)} ${title}`;
    const names = namesInSeatOrder(game, ENTRY_LENGTHS.whole - line.length - start.length);
    return lines(line, seatedIn(game).length > 0 && start + names);
  }

  const seats = sidesInOrder(game).flat();
  const playedAlone = seats.length === 1 && outcomeOf(game).kind === "played";
  const top = playedAlone ? seats : seats.slice(0, winnersOf(game).length);
  const result = inOneLine(game, top, { ...MARKDOWN, length: ENTRY_LENGTHS.winners }) || resultWord(game);
  const beat = top.length > 0 && chosenWinnerOf(game) ? "beat " : "";
  const others = beat + inOneLine(game, seats.slice(top.length), { ...MARKDOWN, length: ENTRY_LENGTHS.others });
  const smallPrint = [hasTime && calendar.timeOf(game), others].filter(Boolean).join(" · ");
  // A dot keeps a name that starts with a number or a sign from passing for a list line.
  const dot = smallPrint === others && /^\P{L}/u.test(others) ? "· " : "";
  return lines(
    `${listNumber(number)}${emojiOf(game)} ${title}${result}`,
    smallPrint ? `-# ${dot}${smallPrint}` : undefined,
  );
}

/** The list line counts the players by their seats. */
function namesInSeatOrder(game: Play, length: number): string {
  const names = game.seats.map((seat, index) => {
    const name = escapeMarkdown(nameOf(game, seat));
    return `${index > 0 ? " vs " : ""}${winnersOf(game).includes(seat) ? MARKDOWN.markWinner(name) : name}`;
  });
  return asFarAsFits(names, length);
}

function emojiOf(game: Play): string {
  return isLoneScore(game) ? "🃏" : EMOJI[outcomeOf(game).kind];
}

/** Only those who beat someone. */
function winnersOf(game: Play): readonly Seat[] {
  const { kind, winners } = outcomeOf(game);
  return kind === "contest" ? winners : [];
}

/** `won together`, `lost`, `a draw`. */
function resultWord(game: Play): string {
  const { kind } = outcomeOf(game);
  if (kind === "draw") return "a draw";
  return game.seats.length > 1 ? kind : kind.replace(" together", "");
}

function inOneLine(game: Play, seats: readonly Seat[], style: Style): string {
  const winners = winnersOf(game);
  const parts = seats.map((seat, index) => {
    const previous = seats[index - 1];
    // Where the scores do not show who won, a word does.
    const isFirstLoser = previous && winners.includes(previous) && !winners.includes(seat) && chosenWinnerOf(game);
    const gap = !previous ? "" : isSameSide(previous, seat) ? " & " : isFirstLoser ? " beat " : " · ";
    const text = `${style.escape(nameOf(game, seat))} ${finishOf(game, seat)}`.trimEnd();
    return gap + (winners.includes(seat) ? style.markWinner(text) : text);
  });
  return asFarAsFits(parts, style.length);
}

function asFarAsFits(parts: readonly string[], length: number): string {
  let line = "";
  for (const [index, part] of parts.entries()) {
    if (line.length + part.length > length - " +20 more".length)
      return `${line} +${parts.length - index} more`.trimStart();
    line += part;
  }
  return line;
}

export function nameOf({ seats }: Pick<Play, "seats">, seat: Seat): string {
  return seatName(seat, seats.indexOf(seat));
}

export function namesIn(game: Play, side: readonly Seat[]): string[] {
  return side.map((seat) => nameOf(game, seat));
}

/** What team-mates share is said once, after the last of them. */
function finishOf({ seats }: Play, seat: Seat): string {
  const side = seats.filter((mate) => isSameSide(mate, seat));
  const isShared = side.every((mate) => formatFinish(mate) === formatFinish(seat));
  return isShared && seat !== side.at(-1) ? "" : formatFinish(seat, formatCount);
}

/** A player may have been added or erased since the names were read. */
export function playerName({ roster }: Names, id: number): string {
  const player = roster.byId(id);
  return player ? shownName(player) : "Someone";
}

/** `Ana & Ben`, or `Ana, Ben & 3 more`, safe to show, and in at most 140 characters. */
export function playerNames(names: Names, ids: readonly number[]): string {
  return joinNames(ids.map((id) => escapeMarkdown(cutToFit(playerName(names, id), SHORT_NAME))));
}

/** `131 by Ana`, or only the score if its seat has no name. */
export function bestText(names: Names, { score, holders }: Best): string {
  return `**${formatCount(score)}**${holders.length > 0 ? ` by ${playerNames(names, holders)}` : ""}`;
}

export function shortTitle({ titles }: Names, id: number): string {
  return cutToFit(titles.byId(id)?.name ?? "A new title", ENTRY_LENGTHS.title);
}

export function titleHeading(name: string): string {
  return `🎲 ${bold(name)}`;
}

export function titleLine(game: Play, isNew = false): string {
  const outcome = outcomeOf(game);
  const remarks = [
    (isCooperative(outcome) || outcome.kind === "draw") && resultWord(game),
    !isCooperative(outcome) && game.lowestWins && hasScores(game) && "lowest wins",
    isNew && "new title",
  ];
  return [titleHeading(game.title.name), ...remarks.filter(Boolean)].join(" · ");
}

/** Each side in order of finish, with its score and how that came about. */
export function sideLines(game: Play): string {
  const seatText = (seat: Seat): string => {
    const arithmetic = tallyOf(seat)?.arithmetic;
    const finish = arithmetic ? `${formatFinish({ ...seat, score: null })} ${arithmetic}`.trim() : finishOf(game, seat);
    return `${bold(nameOf(game, seat))}${finish && `: ${finish}`}`;
  };
  const sideLine = (side: readonly Seat[]): string =>
    `${side.map(seatText).join(" & ")}${winnersOf(game).includes(side[0] as Seat) ? " 🏆" : ""}`;
  return lines(...sidesInOrder(game).map(sideLine));
}

/** For an embed's footer, where markdown and links do not work. One line cannot pass for a list. */
export function noteFooter({ note }: Play): string | undefined {
  return note ? `📝 ${isolate(oneLine(note, " · "))}` : undefined;
}

/** `Players before: Ana 71, Ben 64` for each part that an edit replaced, in about `length` characters in all. */
export function replacedLines(before: Play, after: Play, calendar: Calendar, length: number): string {
  // Other players change every row of a sheet, so only the first are told.
  const changed = replacedParts(before, after, calendar).slice(0, MOST_PARTS);
  const textLength = Math.floor(length / changed.length / 2);
  const line = ([label, text]: [string, string]): string =>
    `-# ${escapeMarkdown(cutToFit(label, LABEL_LENGTH))} before: ${text ? escapeMarkdown(cutToFit(text, textLength)) : "none"}`;
  return lines(...changed.map(line));
}

export function replacedParts(before: Play, after: Play, calendar: Calendar): [label: string, text: string][] {
  const now = partsOf(after, calendar);
  const replaced = [...partsOf(before, calendar)].filter(([label, text]) => now.get(label) !== text);
  return replaced.map(([label, text]) => [label.replace(/^\d+:/, ""), text]);
}

/** Each part of a game that can be edited, on one line, by its label. A row's starts with its position. */
function partsOf(game: Play, calendar: Calendar): Map<string, string> {
  const typed = formatPlay(game, calendar);
  const parts = new Map([
    ["Game", typed.game],
    ["Players", oneLine(typed.players.replace(/:( |$)/gm, " "), ", ")],
    ["Winner", typed.winner],
    ["Date", typed.date],
    ["Note", oneLine(typed.note, " · ")],
    ["Rule", game.lowestWins ? "lowest wins" : "highest wins"],
    ["Sheet", game.sheet ? "kept" : ""],
  ]);
  const sheet = game.sheet && sheetOf(game);
  for (const [row, cells] of sheet?.stored.cells.entries() ?? []) {
    if (!sheet?.isStarted(row)) continue;
    const texts = cells.map((cell) => oneLine(cell, "; ") || "…");
    parts.set(`${row}:${sheet.rows[row]?.name}`, texts.join(texts.length === 2 ? " vs " : ", "));
  }
  return parts;
}

function oneLine(text: string, between: string): string {
  const filled = text.split(/[\n\v\f\p{Zl}\p{Zp}]/u).filter((line) => line.trim() !== "");
  return filled.map((line) => line.trim()).join(between);
}
