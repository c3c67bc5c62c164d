import type { Game } from "../domain/log/game.ts";
import type { ChosenWinner } from "../domain/log/outcome.ts";
import { orRefusal, Refusal } from "../domain/refusal.ts";
import { nameKey, parseName } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Choices, Question } from "./choices.ts";
import { MAX_GAMES, tooManyGames } from "./limits.ts";

export interface IncomingPlayer {
  readonly name: string;
  readonly key: string;
  /** A member's id; null for a guest; undefined where the file cannot tell. */
  readonly userId?: string | null;
}

/** `lowestWins` is the title's own rule, where the file has it. */
export interface IncomingTitle {
  readonly name: string;
  readonly lowestWins?: boolean;
}

export type IncomingAlias = { readonly name: string } & (
  | { readonly player: IncomingPlayer }
  | { readonly title: string }
);

type Whole = Game<IncomingPlayer, IncomingTitle>;
type Always = "title" | "playedAt" | "writtenAt" | "seats";

/** A game as a file gives it. Only some files know its uid, its rule, and who entered it. */
export interface FileGame extends Pick<Whole, Always>, Partial<Omit<Whole, Always>> {
  /** Who won according to another program's file, whatever its scores say. */
  readonly saidWinner?: ChosenWinner;
  /** What the person should know about a game that is kept. */
  readonly remarks?: readonly string[];
}

/** `where` is how to find it in the file: `Row 5`. */
export type IncomingGame = FileGame & { readonly where: string };

export interface Remark {
  readonly where: string;
  readonly reason: string;
}

export interface ReadOptions {
  readonly calendar: Calendar;
  readonly now: Date;
  readonly choices: Choices;
}

/** A column as the preview shows it. */
export interface ColumnUse {
  readonly index: number;
  readonly name: string;
  readonly counts: boolean;
  /** What it is read as when it is ticked. Without this, the person cannot change it. */
  readonly readAs?: "scores" | "titles" | "winners";
  /** Why it is left out although it might count: `counts up`. */
  readonly doubt?: string;
}

export type LayoutName = "a column a player" | "name and score pairs" | "a row a player";

export interface SheetFindings {
  readonly layout: LayoutName;
  readonly columns: readonly ColumnUse[];
  /** Undefined where no rows could be rounds. */
  readonly addsRounds: boolean | undefined;
  /** Its titles are in a column, and say nothing of whether the lowest score wins. */
  readonly hasTitles: boolean;
  /** What some rows do not say, whether or not the person has given it since. */
  readonly lacks: Readonly<Record<"title" | "date" | "year", boolean>>;
}

/** All that a reader learns of a file beside its games. */
export interface Findings {
  readonly skipped: Remark[];
  /** While this is open, there are no games. */
  question?: Question;
  sheet?: SheetFindings;
  /** Set for a workbook of several sheets. */
  sheetName?: string;
  timeZone?: string;
  aliases?: readonly IncomingAlias[];
  isNotUnicode?: boolean;
  /** A BG Stats file has both Lost Cities and other games. */
  hasOtherGames?: boolean;
  /** The names that were made up for players who share theirs. */
  namesakes?: readonly string[];
  /** The keys of all that could be a person's name or id, whether or not it was read. Undefined if they are too many. */
  nameKeys?: readonly string[];
}

export interface ReadFile {
  readonly games: readonly IncomingGame[];
  readonly findings: Findings;
}

const MAX_NOTED_NAMES = 10_000;
/** A member's id, or a text as short as a name that is not just a number or a date. */
const COULD_BE_A_PERSON = /^\d{15,20}$|^(?![\d\s.,:/TZ+-]*$).{1,33}$/u;

/** Takes what a reader makes of a file. */
export class Incoming implements ReadFile {
  readonly games: IncomingGame[] = [];
  readonly findings: Findings = { skipped: [] };
  private readonly players = new Map<string, IncomingPlayer>();
  private readonly names = new Set<string>();
  private count = 0;

  /** Keeps the game, or else the first reason that it was refused. */
  add(where: string, read: () => FileGame): void {
    if (++this.count > MAX_GAMES) throw tooManyGames();
    const game = orRefusal(read);
    if (game instanceof Refusal) this.findings.skipped.push({ where, reason: String(game.message.split("\n", 1)[0]) });
    else this.games.push({ where, ...game });
  }

  /** Takes any texts of the file, and keeps those that could stand for a person. */
  noteNames(texts: readonly string[]): void {
    for (const text of texts) {
      if (this.names.size <= MAX_NOTED_NAMES && COULD_BE_A_PERSON.test(text)) this.names.add(text);
    }
  }

  get nameKeys(): Findings["nameKeys"] {
    if (this.names.size > MAX_NOTED_NAMES) return undefined;
    return [...this.names].map((text) => nameKey(text.replace(/^<?@!?|>$/g, "")));
  }

  /** Games that name the same player share one object, which saves time and memory in a large file. */
  player(text: string, userId?: string | null): IncomingPlayer {
    const key = `${userId} ${text}`;
    let player = this.players.get(key);
    if (!player) {
      const name = parseName(text);
      player = { name, key: nameKey(name), userId };
      this.players.set(key, player);
      this.noteNames([name, userId ?? ""]);
    }
    return player;
  }
}
