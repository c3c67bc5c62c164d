import type { Game } from "../domain/log/game.ts";
import type { ChosenWinner } from "../domain/log/outcome.ts";
import { orRefusal, Refusal } from "../domain/refusal.ts";
import type { Setup } from "../domain/sheets/setup.ts";
import { nameKey, parseName } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import { MAX_GAMES, tooManyGames } from "./limits.ts";
import { type Answers, type Question, Questions } from "./questions.ts";
import type { Role } from "./sheet/roles.ts";

export interface IncomingPlayer {
  readonly name: string;
  readonly key: string;
  /** A member's id; null for a guest; undefined where the file cannot tell. */
  readonly userId?: string | null;
  readonly isRobot?: boolean;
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
  /** Whom an export's `Winner` column names, where its other columns give someone else. */
  readonly disputedWinner?: ChosenWinner;
  /** What the person should know about a game that is kept. */
  readonly remarks?: readonly string[];
}

/** `where` is how to find it in the file: `Row 5`. */
export type IncomingGame = FileGame & { readonly where: string };

export interface Remark {
  readonly where: string;
  readonly reason: string;
}

/** What the place knows already, by match keys. Each title has whether its lowest score wins. */
export interface KnownNames {
  readonly players: ReadonlySet<string>;
  readonly titles: ReadonlyMap<string, boolean>;
}

export interface ReadOptions {
  readonly calendar: Calendar;
  readonly now: Date;
  readonly answers: Answers;
  readonly known: KnownNames;
}

/** A column as the preview shows it. Its role is the answer to `key`. */
export interface ColumnUse {
  readonly key: string;
  readonly label: string;
  readonly cells: string;
  readonly takenFor: string;
  readonly role: Role;
  readonly isOpen: boolean;
}

export interface SheetFindings {
  readonly columns: readonly ColumnUse[];
  /** What one row is taken for. */
  readonly rowKind?: string;
  /** Why the columns' roles give no games. */
  readonly problem?: string;
}

/** All that a reader learns of a file beside its games. */
export interface Findings {
  readonly skipped: Remark[];
  /** While any is open, the games are only what its likeliest answer would give. */
  readonly questions: readonly Question[];
  /** The keys of the answers that hold for the next file of this kind. */
  readonly lastingKeys: ReadonlySet<string>;
  sheet?: SheetFindings;
  /** Cardtable wrote it, so its names match exactly. */
  isExport?: boolean;
  /** The person gives the date, and may give another one next time. */
  isUndated?: boolean;
  /** Set for a workbook. */
  sheetName?: string;
  timeZone?: string;
  aliases?: readonly IncomingAlias[];
  /** The sheets of its titles, by their names in the file. */
  setups?: ReadonlyMap<string, Setup>;
  /** What the file has that a log does not keep: `locations`. */
  notKept?: readonly string[];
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
  readonly findings: Findings;
  readonly questions: Questions;
  private readonly players = new Map<string, IncomingPlayer>();
  private readonly names = new Set<string>();
  private count = 0;

  constructor(answers: Answers) {
    this.questions = new Questions(answers);
    this.findings = { skipped: [], questions: this.questions.asked, lastingKeys: this.questions.lastingKeys };
  }

  /** Keeps the game, or else the first reason that it was refused. */
  add(where: string, read: () => FileGame): void {
    if (++this.count > MAX_GAMES) throw tooManyGames();
    const game = orRefusal(read);
    if (game instanceof Refusal) this.skip(where, game);
    else this.games.push(Object.assign(game, { where }));
  }

  skip(where: string, { message }: Refusal): void {
    this.findings.skipped.push({ where, reason: String(message.split("\n", 1)[0]) });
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
  player(text: string, userId?: string | null, isRobot = false): IncomingPlayer {
    const key = `${userId} ${isRobot} ${text}`;
    let player = this.players.get(key);
    if (!player) {
      const name = parseName(text);
      player = { name, key: nameKey(name), userId, isRobot };
      this.players.set(key, player);
      this.noteNames([name, userId ?? ""]);
    }
    return player;
  }
}
