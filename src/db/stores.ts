import type { RecapSetting } from "../domain/guess/recap.ts";
import { Calendar } from "../domain/time/calendar.ts";
import type { Db } from "./database.ts";
import { Drafts } from "./drafts.ts";
import { DailyCards } from "./guess/daily-cards.ts";
import { GuessRecords } from "./guess/guess-records.ts";
import type { GuessStore, PlayerChange, PlayerUpdate } from "./guess/guess-store.ts";
import { Members } from "./members.ts";
import { PersonalData } from "./personal-data.ts";
import {
  type Caller,
  recapSettingOf,
  setRecapChannel,
  setTimeZone,
  takeReceipt,
  takeZoneNotice,
  timeZoneOf,
  withPlaceLocked,
} from "./places.ts";
import { GameLog } from "./scores/game-log.ts";
import { ImportStore } from "./scores/import-store.ts";
import { Involvement } from "./scores/involvement.ts";
import type { IndexCache } from "./scores/log-index/index-cache.ts";
import { IndexNotLoaded, IndexReader } from "./scores/log-index/index-reader.ts";
import { Roster } from "./scores/roster.ts";
import { ScoreRecords } from "./scores/score-records.ts";
import { inSteps, type Step, stepAfter } from "./scores/steps.ts";
import { Titles } from "./scores/titles.ts";

export interface StoreScope {
  readonly call: Caller;
  readonly now: Date;
  readonly hostZone: string;
  /** One for the whole process, so that moves which arrive together share a statement. */
  readonly guessStore: GuessStore;
  readonly indexCache: IndexCache;
}

/** The stored data that one interaction can reach: its own place's, and the caller's personal data. */
export class Stores {
  readonly games: GameLog;
  readonly roster: Roster;
  readonly involvement: Involvement;
  readonly titles: Titles;
  readonly members: Members;
  readonly scoreRecords: ScoreRecords;
  readonly imports: ImportStore;
  readonly drafts: Drafts;
  readonly guessRecords: GuessRecords;
  readonly dailyCards: DailyCards;
  readonly personalData: PersonalData;
  private readonly index: IndexReader;

  constructor(
    private readonly db: Db,
    private readonly scope: StoreScope,
    outer?: Stores,
  ) {
    const { call, now } = scope;
    this.index = new IndexReader(db, call.place, scope.indexCache, outer?.index);
    this.games = new GameLog(db, call.place, this.index);
    this.involvement = new Involvement(db, call.place, this.index);
    this.roster = new Roster(db, call.place);
    this.titles = new Titles(db, this.index);
    this.members = new Members(db, call.place);
    this.scoreRecords = new ScoreRecords(this.index);
    this.imports = new ImportStore(db, call.place);
    this.drafts = new Drafts(db, call.place, now);
    this.guessRecords = new GuessRecords(db, call.place);
    this.dailyCards = new DailyCards(db, call.place);
    this.personalData = new PersonalData(db, call, now);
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

  recapSetting(): Promise<RecapSetting | undefined> {
    return recapSettingOf(this.db, this.scope.call.place);
  }

  /** Null switches the recap off. Needs the place's lock. */
  setRecapChannel(channelId: string | null): Promise<void> {
    return setRecapChannel(this.db, this.scope.call.place, channelId, this.scope.now);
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
      const [receipt, working] = [takeReceipt(locked.db, this.scope.call.id), work(locked)];
      // A redelivery is refused as that, whatever its work has found.
      await Promise.allSettled([receipt, working]);
      await receipt;
      return working;
    });
  }

  /**
   * A change to any number of games, with a commit for each step. If it is cut off, running it again must finish it.
   * Returns what the last step does.
   */
  async changeInSteps<T>(work: (locked: Stores, step: Step) => Promise<T>): Promise<T> {
    let result: T | undefined;
    await inSteps((after) =>
      this[after === 0 ? "change" : "lock"](async (locked) => {
        const step = await stepAfter(locked.db, this.scope.call.place, after);
        result = await work(locked, step);
        return step;
      }),
    );
    return result as T;
  }

  /**
   * Runs `work` in one transaction that holds the place's lock. It must query through `locked` alone: the embedded
   * engine has one connection, so any other query would wait for ever. Statements that it starts together share a
   * round trip, and run in order. If it needs a long log that has not been read yet, it is rolled back and run again.
   */
  async lock<T>(work: (locked: Stores) => Promise<T>): Promise<T> {
    try {
      const [result, { index }] = await withPlaceLocked(this.db, this.scope.call.place, async (tx) => {
        const locked = new Stores(tx, this.scope, this);
        return [await work(locked), locked] as const;
      });
      index.share();
      return result;
    } catch (error) {
      if (!(error instanceof IndexNotLoaded)) throw error;
      await this.index.read();
      return this.lock(work);
    }
  }
}
