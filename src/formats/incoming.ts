import { orRefusal, Refusal } from "../domain/refusal.ts";
import type { LoggedGame, Play } from "../domain/scores/logged-game.ts";
import { formatCount, nameKey, parseName } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { DateOrder } from "../domain/time/written-date.ts";

export const MIB = 2 ** 20;
export const MAX_FILE_BYTES = 10 * MIB;
export const MAX_UNPACKED_BYTES = 100 * MIB;
export const MAX_GAMES = 100_000;
export const MAX_ID_LENGTH = 100;

export function tooManyGames(): Refusal {
  return new Refusal(
    `This file has more than ${formatCount(MAX_GAMES)} games, the limit for one import. Split it in parts.`,
  );
}

export interface IncomingPlayer {
  readonly name: string;
  readonly key: string;
  /** A member's id; null for a guest; undefined where the file cannot tell. */
  readonly userId?: string | null;
}

/** A game as a file gives it. Only some files know its uid, and who entered it. */
export type FileGame = Play<IncomingPlayer> & Partial<LoggedGame<IncomingPlayer>>;

/** `where` is how to find it in the file: `Row 5`. */
export type IncomingGame = FileGame & { readonly where: string };

export interface Skipped {
  readonly where: string;
  readonly reason: string;
}

/** What the person has answered in the preview. */
export interface Choices {
  readonly dateOrder?: DateOrder;
  /** Ticks that differ from the reader's own guess, by column index. */
  readonly columns?: Readonly<Record<number, boolean>>;
}

export interface ReadOptions {
  readonly calendar: Calendar;
  readonly now: Date;
  readonly choices: Choices;
}

export interface Column {
  readonly index: number;
  readonly name: string;
  readonly isPlayer: boolean;
  /** It has a name and numbers, so the person may tick or untick it. */
  readonly couldBePlayer: boolean;
}

/** What a reader made of a file. */
export class Incoming {
  readonly games: IncomingGame[] = [];
  readonly skipped: Skipped[] = [];
  /** Set for a sheet with a column a player. */
  columns: readonly Column[] = [];
  /** A date that could be day-first or month-first, where the rest of the file does not settle it. */
  unsettledDate: string | undefined;
  timeZone: string | undefined;
  private readonly players = new Map<string, IncomingPlayer>();

  /** Keeps the game, or else the first reason that it was refused. */
  add(where: string, read: () => FileGame): void {
    if (this.games.length + this.skipped.length >= MAX_GAMES) throw tooManyGames();
    const game = orRefusal(read);
    if (game instanceof Refusal) this.skipped.push({ where, reason: String(game.message.split("\n", 1)[0]) });
    else this.games.push(Object.assign(game, { where }));
  }

  /** Games that name the same player share one object, which saves memory in a large file. */
  player(text: string, userId?: string | null): IncomingPlayer {
    const key = `${userId} ${text}`;
    let player = this.players.get(key);
    if (!player) {
      const name = parseName(text);
      player = { name, key: nameKey(name), userId };
      this.players.set(key, player);
    }
    return player;
  }
}
