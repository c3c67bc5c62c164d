// A sheet of points, as text and as a picture, and what it says is next.
import { isolate } from "../../domain/isolate.ts";
import type { StoredGame } from "../../domain/log/game.ts";
import { sidesInOrder, sidesOf, tiedAtTop } from "../../domain/log/outcome.ts";
import { range } from "../../domain/numbers.ts";
import type { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import { readyMade } from "../../domain/sheets/ready-made.ts";
import { MAX_SHEET_ROUNDS, type Setup } from "../../domain/sheets/setup.ts";
import { tiedSides } from "../../domain/sheets/sheet-game.ts";
import { formatCount, plural } from "../../domain/text.ts";
import { FORM_FIELDS } from "../../interactions/forms/form.ts";
import { cutToFit } from "../../interactions/replies/components.ts";
import { escapeMarkdown, formatNames, lines } from "../../interactions/replies/markdown.ts";
import { MAX_DRAWN_SIDES, pictures } from "../../pictures/pictures.ts";
import { namesIn, titleHeading } from "../common/game-text.ts";
import type { Figures, SheetView } from "./figures.ts";
import { sideNames, standingOf } from "./standing.ts";

/** A picture of 15 rows fits a phone's screen, and so do their buttons. As text, five fit a line. */
const ROWS_ON_A_PAGE = { named: 15, rounds: 10, text: 5 };
/** Twenty sides with this much of their names fit an embed, whatever their totals. */
const NAME_LENGTH = 40;
/** With what stands under them. The rest of an embed is kept for who entered the game. */
const FIGURES_LENGTH = 3700;
const NAMES_AWAITED = 4;
const ROWS_LISTED = 8;

function isDrawn({ sides }: PointsSheet): boolean {
  return pictures !== undefined && sides.length <= MAX_DRAWN_SIDES;
}

export interface RowPage {
  readonly rows: readonly number[];
  /** How many the sheet has. */
  readonly count: number;
  readonly size: number;
}

/** Pages count back from the row that is wanted, so that the latest is never alone on one. */
export function rowPage(sheet: PointsSheet, until = 0): RowPage {
  const { cells } = sheet.stored;
  const size = ROWS_ON_A_PAGE[isDrawn(sheet) ? (sheet.setup.rows ? "named" : "rounds") : "text"];
  const latest = cells.findLastIndex((row) => row.some(Boolean)) + 1;
  const end = Math.min(Math.max(until || latest, size), cells.length);
  return { rows: range(Math.max(end - size, 0), end - 1), count: cells.length, size };
}

export async function pointsFigures(
  game: StoredGame,
  sheet: PointsSheet,
  date: string,
  { until, isInFull }: SheetView,
  lengthBelow: number,
): Promise<Figures> {
  const names = shortNames(game);
  const heading = [titleHeading(game.title.name), endOf(sheet.setup), game.lowestWins && "lowest wins"];
  const top = heading.filter(Boolean).join(" · ");
  if (sheet.isBlank) return { text: lines(top, `👥 ${names.join(", ")}`, rowsLine(game, sheet)) };

  const page = rowPage(sheet, until);
  const { sentence } = standingOf(game, sheet, names);
  const standing = sentence && `**${sentence}**`;
  const totals = inOrder(game).map((side) => `${names[side]} **${scoreText(sheet.totals[side])}**`);
  const short = lines(top, `👥 ${totals.join(" · ")}`, standing);
  const long = lines(top, cellLines(game, sheet, page), standing);
  const hasCells =
    (isInFull || !isDrawn(sheet)) && sheet.rows.length > 1 && long.length + lengthBelow <= FIGURES_LENGTH;
  const text = hasCells ? long : short;
  if (!pictures || !isDrawn(sheet)) return { text };

  const isolated = sideNames(game, isolate);
  const { verdicts, sentence: spoken = "" } = standingOf(game, sheet, isolated);
  const data = await pictures.drawTable({
    title: game.title.name,
    date,
    columns: sidesOf(game).map((seats, side) => ({
      names: namesIn(game, seats),
      total: scoreText(sheet.totals[side]),
      verdict: verdicts[side],
    })),
    rows: drawnRows(sheet, page).map((row) => ({
      name: String(sheet.rows[row]?.name),
      cells: sheet.sides.map((side) => sheet.points[row]?.[side] ?? null),
    })),
    lowestWins: game.lowestWins,
    remark: pageText(sheet, page),
  });
  const spokenTotals = sheet.sides.map((side) => `${isolated[side]} ${scoreText(sheet.totals[side])}`);
  const description = `Score sheet of ${isolate(game.title.name)}. ${spokenTotals.join(", ")}. ${spoken}`.trim();
  return { text, picture: { data, description } };
}

/** A lone row would only repeat the totals, and rows that are still to come would push the buttons off the screen. */
function drawnRows(sheet: PointsSheet, { rows }: RowPage): number[] {
  if (sheet.setup.rows?.length === 1) return [];
  return rows.slice(0, rows.findLastIndex((row) => sheet.isStarted(row)) + 1);
}

function shortNames(game: StoredGame): string[] {
  return sideNames(game, (name) => escapeMarkdown(cutToFit(name, NAME_LENGTH)));
}

/** The sides from first to last. */
function inOrder(game: StoredGame): number[] {
  const firsts = sidesOf(game).map(([first]) => first);
  return sidesInOrder(game).map(([first]) => firsts.indexOf(first));
}

function scoreText(score: number | null = null): string {
  return score === null ? "–" : formatCount(score);
}

function endOf({ rounds, target }: Setup): string {
  return [rounds && plural(rounds, "round"), target && `to ${formatCount(target)}`].filter(Boolean).join(" or ");
}

function rowsLine({ title }: StoredGame, { setup: { rows } }: PointsSheet): string | undefined {
  if (!rows) return undefined;
  if (rows.length === 1) return readyMade(title.name) ? undefined : "-# `Set up` gives this game rows, or rounds.";
  const names = rows.map(({ name }) => name);
  return `-# Rows: ${formatNames(names, ROWS_LISTED)}`;
}

/** `Rounds 3 to 12 of 12`, if those are not all. */
function pageText({ setup }: PointsSheet, { rows, count }: RowPage): string | undefined {
  if (rows.length === count) return undefined;
  return `${setup.rows ? "Rows" : "Rounds"} ${Number(rows[0]) + 1} to ${Number(rows.at(-1)) + 1} of ${count}`;
}

/** A line a side, which stays readable for any number of them. */
function cellLines(game: StoredGame, sheet: PointsSheet, page: RowPage): string {
  const names = shortNames(game);
  const rowNames = page.rows.map((row) => escapeMarkdown(String(sheet.rows[row]?.name)));
  const key = sheet.setup.rows
    ? `The total, then ${rowNames.join(", ")}`
    : (pageText(sheet, page) ?? "The total, then each round");
  const sideLine = (side: number): string => {
    const cells = page.rows.map((row) => scoreText(sheet.points[row]?.[side]));
    return `▫️ ${names[side]} **${scoreText(sheet.totals[side])}**: ${cells.join(", ")}`;
  };
  return lines(`-# ${key}`, ...inOrder(game).map(sideLine));
}

export function nextOnPoints(game: StoredGame, sheet: PointsSheet): string | undefined {
  const { setup, nextRow } = sheet;
  if (game.state !== "open") {
    const isShort = sheet.awaited.length > 0;
    return (
      lines(isShort && waitingLine(game, sheet), tieLine(game, sheet), !isShort && notOverLine(sheet)) || undefined
    );
  }
  if (sheet.isBlank && game.seats.length === 1) return "Who else is playing? Tap `Players`, or let each tap `Join`.";
  if (sheet.isBlank) return "One of you can fill in everyone's scores, or each can tap `My scores`.";
  if (sheet.awaited.length > 0) return lines(waitingLine(game, sheet), halfDoneLine(sheet));
  if (nextRow === undefined) return `A sheet holds ${MAX_SHEET_ROUNDS} rounds, so tap \`Finish now\`.`;
  if (!sheet.isAtItsEnd) return undefined;
  const isReached = sheet.totals.some((total) => setup.target && Number(total) >= setup.target);
  return `${isReached ? "🎯 The target is reached" : "The last round is played"}. Enter what follows, and then tap \`Finish now\`.`;
}

function waitingLine(game: StoredGame, sheet: PointsSheet): string {
  return `Waiting for ${awaitedNames(game, sheet)}.`;
}

/** Those who have an empty cell in a row that others have filled in. */
export function awaitedNames(game: StoredGame, { awaited }: PointsSheet): string {
  const names = sideNames(game, (name) => cutToFit(name, NAME_LENGTH));
  const isAwaited = (_: string, index: number): boolean => awaited.some(({ side }) => side === index);
  return formatNames(names.filter(isAwaited), NAMES_AWAITED);
}

/** Someone has sent one of their forms, and may not know that there is another. */
function halfDoneLine(sheet: PointsSheet): string | undefined {
  const rows = sheet.setup.rows ? sheet.askedRows.length : 0;
  const isHalfDone = (side: number): boolean => ![0, rows].includes(sheet.emptyRows(side).length);
  if (rows <= FORM_FIELDS || !sheet.sides.some(isHalfDone)) return undefined;
  return "-# `My scores` opens your next rows.";
}

function tieLine(game: StoredGame, { setup: { tie } }: PointsSheet): string | undefined {
  if (!tie || tiedSides(game).length === 0) return undefined;
  const rule = `A tie goes to ${escapeMarkdown(tie.rule)}.`;
  return tiedAtTop(game).length > 0 ? `⚖️ ${rule} If that settles it, pick the winner.` : `-# ${rule}`;
}

/** A correction may have taken the leader back under the target. */
function notOverLine({ setup: { target }, isAtItsEnd }: PointsSheet): string | undefined {
  if (!target || isAtItsEnd) return undefined;
  return `-# Nobody has reached ${formatCount(target)}. \`Play on\` opens the sheet again.`;
}
