import { and, count, desc, eq, gt, type SQL, sql } from "drizzle-orm";
import { type Change, oldestLiveChange, type Step } from "../../domain/log/change.ts";
import type { Doubts } from "../../domain/log/doubts.ts";
import { type GameRow, type GameState, mapGame, namedIn, type StoredGame } from "../../domain/log/game.ts";
import type { Claim } from "../../domain/log/name-index.ts";
import type { Player } from "../../domain/log/player.ts";
import type { GameResult } from "../../domain/log/result.ts";
import type { Roster } from "../../domain/log/roster.ts";
import type { Title, Titles } from "../../domain/log/title.ts";
import { Calendar } from "../../domain/time/calendar.ts";
import type { Span } from "../../domain/time/span.ts";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import type { Db } from "../database.ts";
import { idArray } from "../json-rows.ts";
import type { Caller } from "../places.ts";
import { changes, erasedGames, games } from "../schema.ts";
import { gameIds, LOG_ORDER, readResults, readRows, satIn, withDates } from "./game-rows.ts";
import { type PlaceNames, readNames } from "./names.ts";

/** The embedded engine serves nobody else during a statement, so a long read takes several. */
const RESULTS_AT_ONCE = 10_000;
const GAMES_AT_ONCE = 2000;
/** Scoring a sheet takes far longer than reading it. */
const SHEETS_AT_ONCE = 500;

/** Which games are meant. What is left out does not narrow them. */
export interface GameFilter extends Span {
  /** By default, those in the log. */
  readonly state?: GameState | readonly GameState[];
  readonly title?: number;
  readonly lowestWins?: boolean;
  /** Each of these players sat in it. */
  readonly players?: readonly number[];
  readonly enteredBy?: number;
  /** This player sat in it, entered it, edited it or wrote its note. */
  readonly naming?: number;
  /** This player sat in it or entered it. */
  readonly involving?: number;
  /** This player did neither. */
  readonly without?: number;
  readonly wasPlayedNow?: true;
  readonly isMatch?: true;
  /** The id of a game to leave out. */
  readonly except?: number;
}

/** One place's log, to read. A game's number is its position, counted when asked for; its id never changes. */
export class Log {
  protected constructor(
    protected readonly db: Db,
    protected readonly call: Caller,
    protected readonly hostZone: string,
    protected names: PlaceNames,
  ) {}

  static async open(db: Db, call: Caller, hostZone: string): Promise<Log> {
    return new Log(db, call, hostZone, await readNames(db, call));
  }

  get roster(): Roster {
    return this.names.roster;
  }

  get titles(): Titles {
    return this.names.titles;
  }

  /** Every alias of its players and its titles. */
  get claims(): Claim<Player | Title>[] {
    return [...this.roster.claims.groups.flat(), ...this.titles.claims.groups.flat()];
  }

  /** Null if the place has not set one. */
  get timeZone(): string | null {
    return this.names.timeZone;
  }

  get doubts(): Doubts {
    return this.names.doubts;
  }

  get linkKey(): string {
    return this.names.linkKey;
  }

  get calendar(): Calendar {
    return Calendar.of(this.timeZone ?? this.hostZone);
  }

  count(filter: GameFilter = {}): Promise<number> {
    return this.db.$count(games, this.where(filter));
  }

  ids(filter: GameFilter): Promise<number[]> {
    return gameIds(this.db, this.where(filter));
  }

  /** Part of the games that match, oldest first. The keys are the whole log's numbers. */
  async slice(offset: number, limit: number, filter: GameFilter = {}): Promise<Map<number, StoredGame>> {
    const numbered = sql`select *, row_number() over (order by ${LOG_ORDER})::int as number from ${games} where ${this.where({})}`;
    const page = await this.db
      .select({ id: sql`id`.mapWith(Number), number: sql<number>`number` })
      .from(sql`(${numbered}) games`)
      .where(this.where(filter))
      .orderBy(LOG_ORDER)
      .offset(offset)
      .limit(limit);
    const found = await this.byIds(page.map(({ id }) => id));
    return new Map(page.flatMap(({ id, number }) => (found.has(id) ? [[number, found.get(id) as StoredGame]] : [])));
  }

  async byNumber(number: number): Promise<StoredGame | undefined> {
    return number >= 1 ? (await this.slice(number - 1, 1)).get(number) : undefined;
  }

  /** It finds games in any state. */
  async byIds(ids: readonly number[]): Promise<Map<number, StoredGame>> {
    const found = ids.length > 0 ? await this.read(this.withIds(ids), LOG_ORDER, ids.length) : [];
    return new Map(found.map((game) => [game.id, game]));
  }

  async byId(id: number): Promise<StoredGame | undefined> {
    return (await this.byIds([id])).get(id);
  }

  async numberOf({ playedAt, id }: Pick<StoredGame, "playedAt" | "id">): Promise<number> {
    const isEarlier = sql`(played_at, id) < (${playedAt.toISOString()}::timestamptz, ${id}::bigint)`;
    return 1 + (await this.db.$count(games, and(this.where({}), isEarlier)));
  }

  /** The games that were entered last, newest first. */
  newest(limit: number, filter: GameFilter = {}): Promise<StoredGame[]> {
    // Adding zero keeps the planner from walking every place's games by id in search of this one's.
    return this.read(this.where(filter), sql`id + 0 desc`, limit);
  }

  /** In the log's order. */
  async *all(filter: GameFilter = {}): AsyncGenerator<StoredGame> {
    const read = (where: SQL): Promise<StoredGame[]> => this.read(where, LOG_ORDER, GAMES_AT_ONCE);
    for await (const page of this.pages(filter, GAMES_AT_ONCE, read)) yield* page;
  }

  /** In the log's order. Their sheets are left out unless `withSheets` asks for them. */
  async results(filter: GameFilter, withSheets = false): Promise<GameResult[]> {
    const size = withSheets ? SHEETS_AT_ONCE : RESULTS_AT_ONCE;
    const pages: GameResult[][] = [];
    const read = (where: SQL): Promise<GameResult[]> => readResults(this.db, where, size, withSheets);
    for await (const page of this.pages(filter, size, read)) pages.push(page);
    return pages.flat();
  }

  /** The uids of the games that an erasure has touched. */
  async erasedUids(): Promise<string[]> {
    const rows = await this.db.select().from(erasedGames).where(eq(erasedGames.placeId, this.call.place));
    return rows.map(({ uid }) => uid);
  }

  async countChanges(now: Date): Promise<number> {
    const [row] = await this.db.select({ count: count() }).from(changes).where(this.isLive(now));
    return row?.count ?? 0;
  }

  /** Part of the history, newest first. */
  async changes(now: Date, offset: number, limit: number, id?: number): Promise<Change[]> {
    const rows = await this.db
      .select({ id: changes.id, at: changes.at, by: changes.by, steps: changes.steps, undoes: changes.undoes })
      .from(changes)
      .where(and(this.isLive(now), id === undefined ? undefined : eq(changes.id, id)))
      .orderBy(desc(changes.id))
      .offset(offset)
      .limit(limit);
    return rows.map((row) => ({ ...row, steps: row.steps.map(withStepDates) }));
  }

  async change(now: Date, id: number): Promise<Change | undefined> {
    return (await this.changes(now, 0, 1, id))[0];
  }

  /** A row with its players and its title, as the place calls them now. */
  named(row: GameRow): StoredGame {
    const title = this.titles.byId(row.title) as Title;
    return mapGame(row, (id: number) => this.roster.byId(id) ?? null, title);
  }

  protected async readNamesAgain(): Promise<void> {
    this.names = await readNames(this.db, this.call);
  }

  protected withIds(ids: readonly number[]): SQL {
    // Joining the place to an empty text keeps the planner from reading the place's whole log for a few ids.
    return sql`id = any(${idArray(ids)}) and place_id || '' = ${this.call.place}`;
  }

  protected where(filter: GameFilter): SQL {
    const {
      state = "logged",
      title,
      lowestWins,
      players = [],
      enteredBy,
      naming,
      involving,
      without,
      from,
      until,
    } = filter;
    const involves = (player: number): SQL => sql`(entered_by is not distinct from ${player} or ${satIn(player)})`;
    const conditions = [
      sql`place_id = ${this.call.place} and state in ${[state].flat()}`,
      ...players.map((player) => satIn(player)),
      title !== undefined && sql`title_id = ${title}`,
      lowestWins !== undefined && sql`lowest_wins = ${lowestWins}`,
      enteredBy !== undefined && sql`entered_by = ${enteredBy}`,
      naming !== undefined && sql`(${naming} in (entered_by, edited_by, note_by) or ${satIn(naming)})`,
      involving !== undefined && involves(involving),
      without !== undefined && sql`not ${involves(without)}`,
      filter.wasPlayedNow && sql`written_at is null`,
      filter.isMatch && sql`sheet -> 'colours' is not null`,
      filter.except !== undefined && sql`id <> ${filter.except}`,
      from && this.isFrom(from),
      until && sql`not ${this.isFrom(until)}`,
    ];
    return sql.join(
      conditions.flatMap((condition) => condition || []),
      sql` and `,
    );
  }

  /** A written date goes by how it reads, also after the host's time zone has changed. */
  private isFrom(moment: Date): SQL {
    return sql`coalesce(
      written_at >= ${this.calendar.second(moment)} collate "C", played_at >= ${moment.toISOString()}::timestamptz)`;
  }

  private isLive(now: Date): SQL | undefined {
    return and(eq(changes.placeId, this.call.place), gt(changes.at, oldestLiveChange(now)));
  }

  private async read(where: SQL, order: SQL, limit: number): Promise<StoredGame[]> {
    const rows = await readRows(this.db, where, order, limit);
    const isKnown = (row: GameRow): boolean =>
      this.titles.byId(row.title) !== undefined && namedIn(row).every((id) => this.roster.byId(id));
    // Someone may have logged a game with new names since they were read.
    if (!rows.every(isKnown)) await this.readNamesAgain();
    return rows.map((row) => this.named(row));
  }

  private async *pages<T extends { id: number; playedAt: Date }>(
    filter: GameFilter,
    size: number,
    read: (where: SQL) => Promise<T[]>,
  ): AsyncGenerator<T[]> {
    let where = this.where(filter);
    for (;;) {
      const page = await read(where);
      yield page;
      const last = page[size - 1];
      if (!last) return;
      const playedAt = last.playedAt.toISOString();
      where = sql`${this.where(filter)} and (played_at, id) > (${playedAt}::timestamptz, ${last.id}::bigint)`;
      await yieldToEventLoop();
    }
  }
}

function withStepDates(step: Step): Step {
  return step.kind === "game" ? { ...step, before: withDates(step.before), after: withDates(step.after) } : step;
}
