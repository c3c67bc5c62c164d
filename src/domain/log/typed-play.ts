// A play as the five texts that people type, and back. New games, repeats and edits all come through here.
import { allOrRefuse, inField, mapAll, orRefusal, quote, Refusal } from "../refusal.ts";
import { matchKey } from "../text.ts";
import type { Calendar } from "../time/calendar.ts";
import { parsePlayTime } from "../time/parse-date.ts";
import type { Doubts } from "./doubts.ts";
import { isMatch, minuteOf, type Play, parseNote, type Seat, seatedIn } from "./game.ts";
import {
  type ChosenWinner,
  chosenWinnerOf,
  hasFinish,
  hasOneSide,
  isSameSide,
  sideOf,
  sidesOf,
  withWinner,
} from "./outcome.ts";
import { seatName } from "./player.ts";
import { parsePlayerList } from "./player-list.ts";
import type { Roster } from "./roster.ts";
import { parseTitle } from "./title.ts";
import { type NamedSeat, parseWinner } from "./typed-winner.ts";
import { formatPlayerList, formatWinnerList } from "./write-players.ts";

export type TypedPlay = Readonly<Record<"game" | "players" | "winner" | "date" | "note", string>>;

/** What a place knows, and what typed text is therefore read against. */
export interface Known {
  readonly roster: Roster;
  readonly doubts: Doubts;
  readonly calendar: Calendar;
}

/** The scores of a game with a sheet are the sheet's, so they are not offered for typing. */
export function formatPlay(play: Play, calendar: Calendar): TypedPlay {
  const seats = namedSeats(play).map((seat) => (play.sheet ? { ...seat, score: null } : seat));
  return {
    game: play.title.name,
    players: formatPlayerList(seats),
    winner: formatWinner(play, chosenWinnerOf(play)),
    date: minuteOf(play, calendar),
    note: play.note ?? "",
  };
}

export function formatWinner({ seats }: Play, chosen: ChosenWinner | null): string {
  if (typeof chosen === "string") return chosen;
  return formatWinnerList(seats.map(seatName).filter((_, index) => chosen?.includes(index + 1)));
}

/**
 * Applies what was typed to `base`, and refuses with every field's mistakes at once. A field that is not given stays
 * as it is, and the names of the players in `base` mean those very players.
 */
export function readPlay(
  typed: Partial<TypedPlay>,
  base: Omit<Play, "title"> & Partial<Play>,
  names: Known,
  now: Date,
): TypedFields {
  const { roster, doubts, calendar } = names;
  const field = <T>(label: string, read: () => T): T | Refusal => orRefusal(() => inField(label, read));
  const seated = field("Players", () => readSeats(typed.players, base, names));
  // Who won can be read only once it is clear who played.
  const isSeated = !(seated instanceof Refusal) && doubts.questions(seatedIn({ seats: seated })).length === 0;
  const [title, seats, chosen, time, note] = allOrRefuse([
    field("Game", () => (typed.game === undefined ? undefined : parseTitle(typed.game))),
    seated,
    isSeated ? field("Winner", () => readWinner(typed.winner, base, seated, roster)) : null,
    orRefusal(() => parsePlayTime(typed.date, calendar, now)),
    field("Note", () => (typed.note === undefined ? base.note : parseNote(typed.note))),
  ]);

  const titleName = title && doubts.titleFor(title, base.title);
  doubts.requireSettled(seatedIn({ seats }));

  const unnamed = seats.map(({ name: _name, teamName: _teamName, ...seat }) => seat);
  const noteBy = note === base.note ? base.noteBy : roster.caller;
  return {
    titleName,
    play: { ...base, ...time, ...withWinner(unnamed, chosen), note, noteBy: note ? noteBy : null },
  };
}

interface TypedFields {
  /** Undefined if none was typed. */
  readonly titleName: string | undefined;
  readonly play: Omit<Play, "title">;
}

/** With an `@`, the name of a guest who has a seat may be meant for the member of that name. */
function isSameSpelling(seated: string, typed: string): boolean {
  return matchKey(seated) === matchKey(typed) && seated.startsWith("@") === typed.startsWith("@");
}

/** After a game in which everyone had a score or a place, a player who is given none has sat out. Of two, none can. */
export function showsWhoSitsOut(earlier: Pick<Play, "seats">): boolean {
  return sidesOf(earlier).length > 2 && earlier.seats.every(hasFinish);
}

export function withoutThoseWhoSatOut<P extends Pick<Play, "seats">>(play: P, earlier: Pick<Play, "seats">): P {
  if (!showsWhoSitsOut(earlier) || !play.seats.some(hasFinish)) return play;
  const hasSatOut = (seat: Seat): boolean =>
    !hasFinish(seat) &&
    !play.seats.some((mate) => mate.isNamedWinner && isSameSide(mate, seat)) &&
    earlier.seats.some(({ player }) => player?.id === seat.player?.id);
  return { ...play, seats: play.seats.filter((seat) => !hasSatOut(seat)) };
}

function namedSeats({ seats }: Pick<Play, "seats">): NamedSeat[] {
  return seats.map((seat, index) => ({ ...seat, name: seatName(seat, index) }));
}

function readSeats(text: string | undefined, base: Omit<Play, "title">, { roster, doubts }: Known): NamedSeat[] {
  const before = namedSeats(base);
  if (text === undefined) return before;
  const isSeated = (name: string): boolean => before.some((seat) => matchKey(seat.name) === matchKey(name));
  const has = (name: string): boolean => isSeated(name) || roster.called(name).length > 0;
  const hasLike = (name: string): boolean => has(name) || roster.like(name).length > 0;
  const listed = parsePlayerList(text, { has, hasLike }, { wasOneTeam: before.length > 1 && hasOneSide(base) });
  if (listed.length === 0) throw new Refusal("A game needs at least one. Type their names, like `me 71, Ben 64`.");

  const unclaimed = new Set(before);
  const seats = mapAll(listed, (each): NamedSeat => {
    const same = [...unclaimed].find(({ name }) => isSameSpelling(name, each.name));
    if (same) unclaimed.delete(same);
    const player = same ? same.player : doubts.playerFor(each.name);
    return { ...each, player, isNamedWinner: false, hand: same?.score === each.score ? same.hand : null };
  });
  if (base.sheet) return onSheet(seats, base);
  // A seat whose name alone was corrected keeps its hand too.
  return seats.map((seat, index) => {
    const old = before[index];
    return old && unclaimed.has(old) && old.score === seat.score ? { ...seat, hand: seat.hand ?? old.hand } : seat;
  });
}

/** A sheet has a column for each side, and gives the scores. */
function onSheet(seats: readonly NamedSeat[], base: Pick<Play, "seats" | "sheet">): NamedSeat[] {
  const sides = sidesOf({ seats });
  const totals = sidesOf(base).map(([first]) => (first as Seat).score);
  const totalOf = (seat: NamedSeat): number | null => totals[sideOf({ seats }, seat)] ?? null;
  const isRescored = (seat: NamedSeat): boolean => seat.score !== null && seat.score !== totalOf(seat);
  if (sides.length !== totals.length || seats.some(isRescored) || (isMatch(base) && seats.length > sides.length)) {
    const advice = isMatch(base) ? "Correct a score" : "Press `Players` or `Teams`, or correct a score,";
    throw new Refusal(
      `This game has a sheet, so it takes ${totals.length} names, with a comma between them. ${advice} on the sheet.`,
    );
  }
  return seats.map((seat) => ({ ...seat, score: totalOf(seat) }));
}

function readWinner(
  text: string | undefined,
  base: Omit<Play, "title">,
  seats: readonly NamedSeat[],
  roster: Roster,
): ChosenWinner | null {
  return text === undefined ? (base.result ?? keptWinners(base, seats)) : parseWinner(text, seats, roster);
}

/** Named winners follow their players to other seats, and never drop out unasked. */
function keptWinners(base: Pick<Play, "seats">, seats: readonly NamedSeat[]): number[] {
  const winners = namedSeats(base).filter(({ isNamedWinner }) => isNamedWinner);
  return winners.map((winner) => {
    const index = seats.findIndex(({ name, player }) =>
      winner.player ? player?.id === winner.player.id : matchKey(name) === matchKey(winner.name),
    );
    if (index < 0) throw new Refusal(`${quote(winner.name)} won, but is no longer a player. Change the winner too.`);
    return index + 1;
  });
}
