// A game, in the one shape that it has from import to export. Only its references differ: a file has names for its
// players and its title, and the database has their ids.
import { quote, Refusal } from "../refusal.ts";
import type { Sheet } from "../sheets/score-sheet.ts";
import { containsName, formatCount, stripUnstorable } from "../text.ts";
import type { Calendar, PlayTime } from "../time/calendar.ts";
import { hasOneSide, outcomeOf, type Result } from "./outcome.ts";
import type { Player } from "./player.ts";
import { resembles } from "./resemblance.ts";
import type { Title } from "./title.ts";

export const MAX_SEATS = 20;
export const MAX_NOTE_LENGTH = 1000;

/** The counts that a calculator made a score from. */
export interface Counts {
  readonly cards: number;
  readonly points: number;
  readonly wagers: number;
}

export interface Seat<P = Player> {
  /** Null for an unnamed seat. */
  readonly player: P | null;
  readonly score: number | null;
  /** Team-mates have the same text. */
  readonly team: string | null;
  /** 1 for first. */
  readonly place: number | null;
  /** A person said that this seat won. `outcomeOf` knows who did. */
  readonly isNamedWinner: boolean;
  readonly hand: Counts | null;
}

/** What people enter and correct. */
export interface Play<P = Player, T = Title> extends PlayTime {
  readonly title: T;
  /** The rule that this game was decided by. Its title's may have changed since. */
  readonly lowestWins: boolean;
  readonly seats: readonly Seat<P>[];
  /** Null leaves it to the seats. */
  readonly result: Result | null;
  readonly note: string | null;
  readonly noteBy: P | null;
  readonly sheet: Sheet | null;
}

export interface Game<P = Player, T = Title> extends Play<P, T> {
  /** The same in every export, whatever the game's number or place. */
  readonly uid: string;
  readonly enteredAt: Date;
  readonly enteredBy: P | null;
  readonly editedAt: Date | null;
  readonly editedBy: P | null;
}

/** An open game has a sheet that is still being filled in. An undone one is kept only while it can be redone. */
export const GAME_STATES = ["open", "logged", "removed", "undone"] as const;
export type GameState = (typeof GAME_STATES)[number];
/** Merges and joins reach these games. */
export const KEPT_STATES = ["open", "logged", "removed"] as const;

/** A game as one place holds it. Buttons carry the id, which never changes. */
export interface StoredGame<P = Player, T = Title> extends Game<P, T> {
  readonly id: number;
  readonly state: GameState;
  /** An import brought it, and nobody has edited it since. */
  readonly isAsImported: boolean;
}

export type GameRow = StoredGame<number, number>;

/** A game that is being moved to other references, with the fields that it has beside a `Game`'s. */
type Mapped<G, P, T> = Omit<G, keyof Game> & Game<P, T>;

export const BLANK_SEAT = { score: null, team: null, place: null, isNamedWinner: false, hand: null } as const;
export const BLANK_PLAY = { result: null, note: null, noteBy: null, sheet: null } as const;

/** The same game with other references to its players and its title. */
export function mapGame<From, G, P, T>(
  game: G & Game<From, unknown>,
  toPlayer: (player: From) => P | null,
  title: T,
): Mapped<G, P, T> {
  const map = (player: From | null): P | null => (player === null ? null : toPlayer(player));
  return {
    ...game,
    title,
    seats: game.seats.map((seat) => ({ ...seat, player: map(seat.player) })),
    noteBy: map(game.noteBy),
    enteredBy: map(game.enteredBy),
    editedBy: map(game.editedBy),
  };
}

export function seatedIn<P>({ seats }: Pick<Play<P>, "seats">): P[] {
  return seats.map(({ player }) => player).filter((player) => player !== null);
}

/** Everyone who sat in the game, entered it, edited it or wrote its note. */
export function namedIn<P>(game: Game<P, unknown>): P[] {
  const authors = [game.enteredBy, game.editedBy, game.noteBy].filter((player) => player !== null);
  return [...seatedIn(game), ...authors];
}

/** Whether its sheet is one of Lost Cities. */
export function isMatch({ sheet }: Pick<Play, "sheet">): boolean {
  return sheet !== null && "colours" in sheet;
}

/** Equal for games of one title that have the same players, scores and winners, in any order of seats. */
export function resultsKey(game: Play): string {
  const { winners } = outcomeOf(game);
  const seats = game.seats.map((seat) => `${seat.player?.id}=${seat.score}${winners.includes(seat) ? "*" : ""}`);
  return [game.title.id, ...seats.sort()].join();
}

/** `2021-08-31 13:37` */
export function minuteOf(game: PlayTime, calendar: Calendar): string {
  return calendar.reading(game).slice(0, 16);
}

/** Null for a blank one. It keeps its lines. */
export function parseNote(text: string): string | null {
  const note = stripUnstorable(text)
    .replace(/\r\n?/g, "\n")
    .replace(/\p{Bidi_Control}|(?!\s)\p{Cc}/gu, "")
    .trim();
  if (isTooLongForNote(note)) {
    throw new Refusal(`The note ${quote(note)} is too long. Use up to ${formatCount(MAX_NOTE_LENGTH)} characters.`);
  }
  return note || null;
}

/** A note from another program cannot be refused, so it is cut to fit. */
export function fitNote(text: string): string | null {
  return parseNote(isTooLongForNote(text) ? `${[...text].slice(0, MAX_NOTE_LENGTH - 1).join("")}…` : text);
}

function isTooLongForNote(text: string): boolean {
  return text.length > MAX_NOTE_LENGTH && [...text].length > MAX_NOTE_LENGTH;
}

export function checkPlay(play: Play): void {
  const { seats, result } = play;
  if (seats.length < 1 || seats.length > MAX_SEATS) {
    throw new Refusal(`A game has 1 to ${MAX_SEATS} players, not ${seats.length}.`);
  }
  const players = seatedIn(play);
  const twice = players.find((player, index) => players.findIndex(({ id }) => id === player.id) < index);
  if (twice)
    throw new Refusal(
      `${quote(twice.name)} sits twice in this game. If they are two people, mention one with @, or add an initial.`,
    );

  if (hasOneSide(play)) {
    if (result === "draw") throw new Refusal("A draw takes two sides. For one, write `everyone` or `nobody`.");
    return;
  }
  const isDecided = result !== null || seats.some(({ isNamedWinner, place }) => isNamedWinner || place === 1);
  if (!isDecided && seats.some(({ place }) => place !== null)) {
    throw new Refusal("Nobody is `1st`. Give the winner that place, or name them as the winner.");
  }
}

/** Filling in an open sheet is still part of entering its game. Any later change is an edit. */
export function changeGame(game: StoredGame, changes: Partial<Play>, by: Player, now: Date): StoredGame {
  const changed = { ...game, ...changes, isAsImported: false };
  checkPlay(changed);
  return game.state === "open" ? changed : { ...changed, editedAt: now, editedBy: by };
}

export interface Caller {
  readonly user: { readonly id: string };
  readonly isModerator: boolean;
}

export function isInvolved(game: Game, userId: string): boolean {
  return [game.enteredBy, ...seatedIn(game)].some((player) => player?.userId === userId);
}

export function mayChange(game: Game, { user, isModerator }: Caller): boolean {
  return isModerator || isInvolved(game, user.id);
}

/** The guest on an open sheet who may be this member. `Ben` fits `Ben K` too, as Discord names are often longer. */
export function guestNamedLike(
  game: StoredGame,
  user: { readonly id: string; readonly name: string },
): Player | undefined {
  if (game.state !== "open" || isInvolved(game, user.id)) return undefined;
  const guests = seatedIn(game).filter(
    ({ userId, name }) => !userId && (containsName(user.name, name) || resembles(name, user.name)),
  );
  return guests.sort((a, b) => b.name.length - a.name.length)[0];
}
