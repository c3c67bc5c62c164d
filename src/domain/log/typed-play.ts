// A play as the five texts that people type, and back. New games, repeats and edits all come through here.
import { allOrRefuse, inField, mapAll, orRefusal, quote, Refusal } from "../refusal.ts";
import { nameKey } from "../text.ts";
import type { Calendar } from "../time/calendar.ts";
import { parsePlayTime } from "../time/parse-date.ts";
import { minuteOf, type Play, parseNote, type Seat, seatedIn } from "./game.ts";
import { type ChosenWinner, chosenWinnerOf, hasOneSide, withWinner } from "./outcome.ts";
import { seatName } from "./player.ts";
import {
  formatPlayerList,
  formatWinnerList,
  type IsKnown,
  type ListedPlayer,
  parsePlayerList,
  parseWinnerList,
} from "./player-list.ts";
import type { Roster } from "./roster.ts";
import { parseTitle } from "./title.ts";

export type TypedPlay = Readonly<Record<"game" | "players" | "winner" | "date" | "note", string>>;

/** What a place knows, and what typed text is therefore read against. */
export interface Names {
  readonly roster: Roster;
  readonly calendar: Calendar;
}

/** A seat, with the name that it has in the form. */
type NamedSeat = Seat & { readonly name: string };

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
  base: Omit<Play, "title">,
  { roster, calendar }: Names,
  now: Date,
): TypedFields {
  const field = <T>(label: string, read: () => T): T | Refusal => orRefusal(() => inField(label, read));
  const seated = field("Players", () => readSeats(typed.players, base, roster));
  const [title, seats, chosen, time, note] = allOrRefuse([
    field("Game", () => (typed.game === undefined ? undefined : parseTitle(typed.game))),
    seated,
    seated instanceof Refusal ? null : field("Winner", () => readWinner(typed.winner, base, seated, roster)),
    orRefusal(() => parsePlayTime(typed.date, calendar, now)),
    field("Note", () => (typed.note === undefined ? base.note : parseNote(typed.note))),
  ]);

  const unnamed = seats.map(({ name: _, ...seat }) => seat);
  const noteBy = note === base.note ? base.noteBy : roster.caller;
  return {
    titleName: title,
    play: { ...base, ...time, ...withWinner(unnamed, chosen), note, noteBy: note ? noteBy : null },
  };
}

export interface TypedFields {
  /** Undefined if none was typed. */
  readonly titleName: string | undefined;
  readonly play: Omit<Play, "title">;
}

function namedSeats({ seats }: Pick<Play, "seats">): NamedSeat[] {
  return seats.map((seat, index) => ({ ...seat, name: seatName(seat, index) }));
}

function knowing(isKnown: IsKnown): IsKnown {
  return (name) => isKnown(name) || isKnown(name.replace(/^@/, ""));
}

function readSeats(text: string | undefined, base: Omit<Play, "title">, roster: Roster): NamedSeat[] {
  const before = namedSeats(base);
  if (text === undefined) return before;
  const isSeated = (name: string): boolean => before.some((seat) => nameKey(seat.name) === nameKey(name));
  const listed = parsePlayerList(
    text,
    knowing((name) => isSeated(name) || roster.called(name).length > 0),
    { wasOneTeam: before.length > 1 && hasOneSide(base) },
  );
  if (listed.length === 0) throw new Refusal("A game needs at least one. Type their names, like `me 71, Ben 64`.");

  const unclaimed = new Set(before);
  const seats = mapAll(listed, (each): NamedSeat => {
    const same = [...unclaimed].find(({ name }) => nameKey(name) === nameKey(each.name));
    if (same) unclaimed.delete(same);
    const player = same ? same.player : roster.findOrAdd(each.name);
    return { ...each, player, isNamedWinner: false, hand: same?.score === each.score ? same.hand : null };
  });
  if (base.sheet) return onSheet(seats, before);
  // A seat whose name alone was corrected keeps its hand too.
  return seats.map((seat, index) => {
    const old = before[index];
    return old && unclaimed.has(old) && old.score === seat.score ? { ...seat, hand: seat.hand ?? old.hand } : seat;
  });
}

/** A sheet has a column for each seat, and gives the scores. */
function onSheet(seats: readonly NamedSeat[], before: readonly Seat[]): NamedSeat[] {
  const isRescored = ({ score }: ListedPlayer, index: number): boolean =>
    score !== null && score !== before[index]?.score;
  if (seats.length !== before.length || seats.some((seat, index) => seat.team !== null || isRescored(seat, index))) {
    throw new Refusal(
      `This game has a sheet, so it takes ${before.length} names, with a comma between them. Correct a score on the sheet.`,
    );
  }
  return seats.map((seat, index) => ({ ...seat, score: (before[index] as Seat).score }));
}

function readWinner(
  text: string | undefined,
  base: Omit<Play, "title">,
  seats: readonly NamedSeat[],
  roster: Roster,
): ChosenWinner | null {
  if (text === undefined) return base.result ?? keptWinners(base, seats);
  const keys = [...seats, ...seatedIn({ seats })].map(({ name }) => nameKey(name));
  const winners = parseWinnerList(
    text,
    knowing((name) => keys.includes(nameKey(name))),
  );
  return typeof winners === "string" ? winners : winners.map((name) => seatOfWinner(name, seats, roster));
}

/** Named winners follow their players to other seats, and never drop out unasked. */
function keptWinners(base: Pick<Play, "seats">, seats: readonly NamedSeat[]): number[] {
  const winners = namedSeats(base).filter(({ isNamedWinner }) => isNamedWinner);
  return winners.map((winner) => {
    const index = seats.findIndex(({ name, player }) =>
      winner.player ? player?.id === winner.player.id : nameKey(name) === nameKey(winner.name),
    );
    if (index < 0) throw new Refusal(`${quote(winner.name)} won, but is no longer a player. Change the winner too.`);
    return index + 1;
  });
}

function seatOfWinner(name: string, seats: readonly NamedSeat[], roster: Roster): number {
  const asListed = seats.findIndex((seat) => nameKey(seat.name) === nameKey(name));
  if (asListed >= 0) return asListed + 1;

  const players = seats.map(({ player }) => player?.id);
  const winner = roster.find(name, ({ id }) => players.includes(id));
  if (winner && players.includes(winner.id)) return players.indexOf(winner.id) + 1;
  throw new Refusal(
    `${quote(name)} is not among the players. Name one or more of them, or write \`draw\` or, for a co-operative game, \`everyone\` or \`nobody\`.`,
  );
}
