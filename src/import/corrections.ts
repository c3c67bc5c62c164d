// What a row that was changed since the last import does to its game.
import { type Game, isMatch, minuteOf, type Play, type Seat, type StoredGame, seatedIn } from "../domain/log/game.ts";
import { isSameSide, outcomeOf, sidesOf } from "../domain/log/outcome.ts";
import type { Player } from "../domain/log/player.ts";
import type { Title } from "../domain/log/title.ts";
import { quote, Refusal } from "../domain/refusal.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import { DAY_MS } from "../domain/time/units.ts";

export interface Correction {
  readonly before: StoredGame;
  readonly after: StoredGame;
}

/** Equal for games that a correction would not change, in any order of seats. */
export function contentOf(game: Play, calendar: Calendar): string {
  const { kind, winners } = outcomeOf(game);
  const describe = (seat: Seat): string => {
    const mates = seat.team === null ? [] : game.seats.filter((mate) => isSameSide(mate, seat));
    const team = mates.map(({ player }) => player?.id).sort();
    return `${seat.player?.id}=${seat.score}/${seat.place}/${team}${winners.includes(seat) ? "*" : ""}`;
  };
  const cells = isMatch(game) ? "" : game.sheet?.cells.join(";");
  return [minuteOf(game, calendar), game.title.id, kind, ...game.seats.map(describe).sort(), game.note, cells].join(
    " ",
  );
}

/**
 * The logged game as the row has it. The log may have changed too, without any edit: so it keeps its rule, and its own
 * name for a player or a title that the row calls by one that is new here. `keptNames` says where that happened.
 */
export function corrected(
  logged: StoredGame,
  row: Game,
  isNew: (named: Player | Title) => boolean,
  calendar: Calendar,
): { game: StoredGame; keptNames: string[] } {
  const keptNames: string[] = [];
  const keep = <T extends Player | Title>(kept: T, given: T): T => {
    keptNames.push(`The log has ${quote(kept.name)} for ${quote(given.name)}, and keeps that.`);
    return kept;
  };
  const replaced = seatedIn(logged).filter((player) => !seatedIn(row).includes(player));
  const seats = row.seats.map((seat, index): Seat => {
    const renamed = seat.player && isNew(seat.player) ? replaced.shift() : undefined;
    const before = logged.seats[index];
    const hand = seat.hand ?? (before?.score === seat.score ? before.hand : null);
    return { ...seat, player: renamed && seat.player ? keep(renamed, seat.player) : seat.player, hand };
  });
  const scoresOf = (all: readonly Seat[]): string =>
    sidesOf({ seats: all })
      .map((side) => side.map(({ score }) => score).join())
      .join(";");
  if (logged.sheet && !row.sheet && scoresOf(seats) !== scoresOf(logged.seats)) {
    throw new Refusal("Its scores come from its sheet, so correct it with `/scores edit`.");
  }

  // A game that was logged as played now reads differently after a change of time zone.
  const isSameTime =
    logged.writtenAt === null
      ? Math.abs(Number(row.playedAt) - Number(logged.playedAt)) < DAY_MS
      : minuteOf(row, calendar) === minuteOf(logged, calendar);
  const { playedAt, writtenAt } = isSameTime ? logged : row;
  const { note, noteBy } = row.note === null || row.note === logged.note ? logged : row;
  const title = isNew(row.title) ? keep(logged.title, row.title) : row.title;
  const sheet = row.sheet ?? logged.sheet;
  return { game: { ...logged, title, seats, result: row.result, playedAt, writtenAt, note, noteBy, sheet }, keptNames };
}
