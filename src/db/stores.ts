import { Calendar } from "../domain/time/calendar.ts";
import type { Db } from "./database.ts";
import { Drafts } from "./drafts.ts";
import { GuessRecords } from "./guess/guess-records.ts";
import type { GuessStore, PlayerChange, PlayerUpdate } from "./guess/guess-store.ts";
import { Members } from "./members.ts";
import { PersonalData } from "./personal-data.ts";
import { type Caller, lockPlace, setTimeZone, takeReceipt, takeZoneNotice, timeZoneOf } from "./places.ts";
import { GameLog } from "./scores/game-log.ts";
import { ImportStore } from "./scores/import-store.ts";
import { Roster } from "./scores/roster.ts";
import { ScoreRecords } from "./scores/score-records.ts";
import { Titles } from "./scores/titles.ts";

export interface StoreScope {
  readonly call: Caller;
  readonly now: Date;
  readonly hostZone: string;
  /** One for the whole process, so that moves which arrive together share a statement. */
  readonly guessStore: GuessStore;
}

/** The stored data that one interaction can reach: its own place's, and the caller's personal data. */
export class Stores {
  readonly games: GameLog;
  readonly roster: Roster;
  readonly titles: Titles;
  readonly members: Members;
  readonly scoreRecords: ScoreRecords;
  readonly imports: ImportStore;
  readonly drafts: Drafts;
  readonly guessRecords: GuessRecords;
  readonly personalData: PersonalData;

  constructor(
    private readonly db: Db,
    private readonly scope: StoreScope,
  ) {
    const { call, now } = scope;
    this.games = new GameLog(db, call.place);
    this.roster = new Roster(db, call.place);
    this.titles = new Titles(db, call.place);
    this.members = new Members(db, call.place);
    this.scoreRecords = new ScoreRecords(db, call.place);
    this.imports = new ImportStore(db, call.place);
    this.drafts = new Drafts(db, call.place, now);
    this.guessRecords = new GuessRecords(db, call.place);
    this.personalData = new PersonalData(db, call);
  }

  /** Undefined if the place has not set one. */
  timeZone(): Promise<string | undefined> {
    return timeZoneOf(this.db, this.scope.call.place);
  }

  /** `importId` is given if an import brings the zone. Needs the place's lock. */
  setTimeZone(zone: string, importId: number | null = null): Promise<void> {
    return setTimeZone(this.db, this.scope.call.place, zone, importId);
  }

  /** Whether the place must now be told that it is on the host's time zone. Needs the place's lock. */
  takeZoneNotice(): Promise<boolean> {
    return takeZoneNotice(this.db, this.scope.call.place);
  }

  async calendar(): Promise<Calendar> {
    return Calendar.of((await this.timeZone()) ?? this.scope.hostZone);
  }

  /** Changes the caller's game of Guess a Card. It takes its own receipt, and must not run under the lock. */
  updateGuessPlayer(change: PlayerChange): Promise<PlayerUpdate> {
    return this.scope.guessStore.update(this.scope.call, change);
  }

  /** The interaction's one change to its place: `lock`, with a receipt so that a redelivery is refused. */
  change<T>(work: (locked: Stores) => Promise<T>): Promise<T> {
    return this.lock(async (locked) => {
      await takeReceipt(locked.db, this.scope.call.id);
      return work(locked);
    });
  }

  /**
   * Runs `work` in one transaction that holds the place's lock. It must query through `locked` alone: the embedded
   * engine has one connection, so any other query would wait for ever.
   */
  lock<T>(work: (locked: Stores) => Promise<T>): Promise<T> {
    return this.db.transaction(async (tx) => {
      await lockPlace(tx, this.scope.call.place);
      return work(new Stores(tx, this.scope));
    });
  }
}
