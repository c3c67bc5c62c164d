import type { RecapSetting } from "../domain/guess/recap.ts";
import { Calendar } from "../domain/time/calendar.ts";
import type { Db } from "./database.ts";
import { Drafts } from "./drafts.ts";
import { erasePerson } from "./erasure.ts";
import { DailyCards } from "./guess/daily-cards.ts";
import { GuessRecords } from "./guess/guess-records.ts";
import type { GuessStore, PlayerChange, PlayerUpdate } from "./guess/guess-store.ts";
import { LockedLog } from "./log/locked-log.ts";
import { Log } from "./log/log.ts";
import { setTimeZone } from "./log/written-dates.ts";
import { claimNewcomers, type Newcomer, newcomersOf, rememberMembers } from "./members.ts";
import { type PersonalRecord, personalRecords } from "./personal-data.ts";
import {
  type Caller,
  type ImportAnswers,
  importAnswersOf,
  lockPlace,
  type Named,
  recapSettingOf,
  setImportAnswers,
  setRecapChannel,
  takeReceipt,
  timeZoneOf,
} from "./places.ts";

export interface StoreScope {
  readonly call: Caller;
  readonly now: Date;
  readonly hostZone: string;
  /** One for the whole process, so that moves which arrive together share a statement. */
  readonly guessStore: GuessStore;
  readonly eraseDb: Db;
  /** Called once a change has been committed. */
  onSave(): void;
  /** Called where the place is found to have a newcomer. */
  onNewcomer(): void;
}

/** The stored data that one interaction can reach: its own place's, and the caller's personal data. */
export class Stores {
  readonly drafts: Drafts;
  readonly guessRecords: GuessRecords;
  readonly dailyCards: DailyCards;
  private readonly place: string;

  constructor(
    private readonly db: Db,
    private readonly scope: StoreScope,
  ) {
    this.place = scope.call.place;
    this.drafts = new Drafts(db, this.place, scope.now);
    this.guessRecords = new GuessRecords(db, this.place);
    this.dailyCards = new DailyCards(db, this.place);
  }

  log(): Promise<Log> {
    return Log.open(this.db, this.scope.call, this.scope.hostZone);
  }

  async remember(people: readonly Named[]): Promise<void> {
    if (await rememberMembers(this.db, this.place, people)) this.scope.onNewcomer();
  }

  newcomers(limit: number): Promise<Newcomer[]> {
    return newcomersOf(this.db, this.place, limit);
  }

  claimNewcomers(userIds: string[]): Promise<string[]> {
    return claimNewcomers(this.db, this.place, userIds);
  }

  /** Undefined if the place has not set one. */
  timeZone(): Promise<string | undefined> {
    return timeZoneOf(this.db, this.place);
  }

  /** Needs the place's lock. */
  setTimeZone(zone: string): Promise<void> {
    return setTimeZone(this.db, this.place, zone, this.scope.hostZone);
  }

  importAnswers(): Promise<ImportAnswers> {
    return importAnswersOf(this.db, this.place);
  }

  /** Needs the place's lock. */
  setImportAnswers(answers: ImportAnswers): Promise<void> {
    return setImportAnswers(this.db, this.place, answers);
  }

  recapSetting(): Promise<RecapSetting | undefined> {
    return recapSettingOf(this.db, this.place);
  }

  /** Null switches the recap off. Needs the place's lock. */
  setRecapChannel(channelId: string | null): Promise<void> {
    return setRecapChannel(this.db, this.place, channelId, this.scope.now);
  }

  async calendar(): Promise<Calendar> {
    return Calendar.of((await this.timeZone()) ?? this.scope.hostZone);
  }

  /** Changes the caller's game of Guess a Card. It takes its own receipt, and must not run under the lock. */
  async updateGuessPlayer(change: PlayerChange): Promise<PlayerUpdate> {
    const update = await this.scope.guessStore.update(this.scope.call, change);
    if (update.after !== update.before) this.scope.onSave();
    return update;
  }

  /**
   * The interaction's one transaction. It holds the place's lock, and takes a receipt so that a redelivery is refused.
   * `work` must query through `locked` alone: the embedded engine has one connection, so any other query would hang.
   */
  async change<T>(work: (locked: Stores) => Promise<T>): Promise<T> {
    const result = await this.db.transaction(async (tx) => {
      await Promise.all([lockPlace(tx, this.place), takeReceipt(tx, this.scope.call.id)]);
      return work(new Stores(tx, this.scope));
    });
    this.scope.onSave();
    return result;
  }

  /** The same, for a change to the log. */
  changeLog<T>(work: (log: LockedLog, locked: Stores) => Promise<T>): Promise<T> {
    const { call, hostZone, now } = this.scope;
    return this.change(async (locked) => {
      const [log] = await Promise.all([
        LockedLog.begin(locked.db, call, hostZone, now),
        locked.remember([...call.mentioned, call.user]),
      ]);
      return work(log, locked);
    });
  }

  personalRecords(): AsyncGenerator<PersonalRecord> {
    return personalRecords(this.db, this.scope.call, this.scope.hostZone);
  }

  async eraseCaller(): Promise<void> {
    await erasePerson(this.scope.eraseDb, this.scope.call, this.scope.now);
    this.scope.onSave();
  }
}
