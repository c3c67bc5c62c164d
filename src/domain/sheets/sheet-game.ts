// A game that is played on a sheet. The sheet gives its scores, logs it at its end, and may break its tie.
import { changeGame, type Play, type Seat, type StoredGame } from "../log/game.ts";
import { bestScorers, type ChosenWinner, numbersOf, sideOf, sidesOf, withWinner } from "../log/outcome.ts";
import type { Player } from "../log/player.ts";
import { Match } from "../lost-cities/match.ts";
import { Refusal } from "../refusal.ts";
import { PointsSheet } from "./points-sheet.ts";
import type { ScoreSheet, Sheet } from "./score-sheet.ts";

export function sheetOf({ sheet }: Pick<Play, "sheet">): Match | PointsSheet {
  if (!sheet) throw new Refusal("That game has no score sheet. `/scores edit` corrects it.");
  return "colours" in sheet ? Match.fromCells(sheet.colours, sheet.cells) : new PointsSheet(sheet.setup, sheet.cells);
}

/** The sheet as it is kept, and the seats with their sides' totals. */
export function withSheet(seats: readonly Seat[], { stored, totals }: ScoreSheet): Pick<Play, "sheet" | "seats"> {
  return { sheet: stored, seats: seats.map((seat) => ({ ...seat, score: totals[sideOf({ seats }, seat)] ?? null })) };
}

/** Its sheet is open, or was given up before its end. */
export function isUnfinished(game: StoredGame): boolean {
  return game.state === "open" || (game.state !== "logged" && game.sheet !== null && !sheetOf(game).isOver);
}

/** Who makes a change, and when. */
export interface Stamp {
  readonly by: Player;
  readonly now: Date;
}

/** The game with this sheet, and perhaps other seats or another rule. An open one is logged if that ends it. */
export function writeOn(game: StoredGame, sheet: ScoreSheet, stamp: Stamp, also: Partial<Play> = {}): StoredGame {
  const changed = changeGame(game, { ...also, ...withSheet(also.seats ?? game.seats, sheet) }, stamp.by, stamp.now);
  return withTieSettled(game, game.state === "open" && sheet.isOver ? logged(changed, stamp.now) : changed);
}

export function finishNow(game: StoredGame, stamp: Stamp): StoredGame {
  return withTieSettled(game, logged(writeOn(game, sheetOf(game).cutShort(), stamp), stamp.now));
}

/** A game that had no scores is logged without its sheet. */
export function finishUnscored(game: StoredGame, winner: ChosenWinner | null, { by, now }: Stamp): StoredGame {
  return logged(changeGame(game, { ...withWinner(game.seats, winner), sheet: null }, by, now), now);
}

/** It is an edit, by which the game keeps its date when it is logged again. */
export function playOn(game: StoredGame, sheet: PointsSheet, { by, now }: Stamp): StoredGame {
  return withTieSettled(game, { ...changeGame(game, { sheet: sheet.playedOn().stored }, by, now), state: "open" });
}

/** A sheet that was given no date counts as played when it first enters the log, like any other game. */
function logged(game: StoredGame, now: Date): StoredGame {
  if (game.editedAt) return { ...game, state: "logged" };
  const playedAt = game.writtenAt === null ? now : game.playedAt;
  return { ...game, state: "logged", playedAt, enteredAt: now };
}

/**
 * The sheet for other seats. A side keeps the cells of one of its players, and a newcomer takes over those of
 * someone who has left.
 */
export function reseated(game: Play, seats: readonly Seat[]): ScoreSheet {
  const sheet = sheetOf(game);
  const before = sidesOf(game);
  const free = new Set(sheet.sides.filter((side) => sheet.totals[side] !== null));
  const take = (isWanted: (old: readonly Seat[]) => boolean): number | undefined => {
    const side = [...free].find((each) => isWanted(before[each] as Seat[]));
    free.delete(side as number);
    return side;
  };
  const overlap = (some: readonly Seat[], others: readonly Seat[]): boolean =>
    some.some((seat) => others.some((other) => seat.player?.id === other.player?.id));

  const sides = sidesOf({ seats });
  const own = sides.map((side) => take((old) => overlap(old, side)));
  const sources = sides.map(
    (side, index) => own[index] ?? (overlap(side, game.seats) ? undefined : take((old) => !overlap(old, seats))),
  );
  const { cells } = sheet.stored;
  return sheet.withCells(cells.map((row) => sources.map((side) => (side === undefined ? "" : String(row[side])))));
}

/** Whether a change leaves fewer cells filled in. */
export function losesCells(before: Play, after: Play): boolean {
  const filled = ({ sheet }: Play): number => (sheet as Sheet).cells.flat().filter(Boolean).length;
  return filled(after) < filled(before);
}

/** The sides that share the best total, if several do. */
export function tiedSides(game: Play): number[] {
  const best = bestScorers(game);
  const tied = sidesOf(game).flatMap(([first], side) => (best.includes(first as Seat) ? side : []));
  return tied.length > 1 ? tied : [];
}

/** The seats of the tied sides that the sheet's own rows put first. Undefined where those part nobody. */
function tieWinners(game: Play): number[] | undefined {
  const tied = tiedSides(game);
  const sheet = tied.length > 0 && sheetOf(game);
  const ahead = sheet instanceof PointsSheet ? sheet.aheadInTie(tied) : tied;
  return ahead.length < tied.length ? numbersOf(game, seatsOf(game, ahead)) : undefined;
}

function seatsOf(game: Play, sides: readonly number[]): Seat[] {
  return sidesOf(game).flatMap((seats, side) => (sides.includes(side) ? seats : []));
}

/** Who won a tie holds only for that tie. Any other result that a person gave stays. */
function withTieSettled(before: StoredGame, after: StoredGame): StoredGame {
  const wereTied = seatsOf(before, tiedSides(before));
  const isSaid = (seat: Seat): boolean => seat.place !== null || (seat.isNamedWinner && !wereTied.includes(seat));
  if (before.result || before.seats.some(isSaid)) return after;
  if (after.state === "open") {
    return before.state === "open" ? after : { ...after, ...withWinner(after.seats, null) };
  }

  const winners = tieWinners(after);
  const playersOf = (seats: readonly Seat[]): string => seats.map(({ player }) => player?.id).join();
  const isSameTie = playersOf(wereTied) === playersOf(seatsOf(after, tiedSides(after)));
  if (isSameTie && !winners && !tieWinners(before)) return after;
  return { ...after, ...withWinner(after.seats, winners ?? null) };
}
