import { and, count, desc, eq, gt, inArray, type SQL, sql } from "drizzle-orm";
import type { LoggedGame, Participant, StoredGame } from "../../domain/scores/logged-game.ts";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import type { Db } from "../database.ts";
import { games } from "../schema.ts";
import {
  type GameFilter,
  type GameRow,
  hasPlayer,
  inLog,
  inPlace,
  matches,
  mentionedPlayerIds,
  mentionsPlayer,
  toGameColumns,
  toStoredGame,
} from "./game-rows.ts";
import { Roster } from "./roster.ts";

const READ_BATCH = 1000;

/**
 * One place's score log. A game's number is its position, counted when asked for; its id never changes.
 * Methods that write need the place's lock.
 */
export class GameLog {
  constructor(
    private readonly db: Db,
    private readonly place: string,
  ) {}

  count(filter: GameFilter = {}): Promise<number> {
    return this.countWhere(inLog(this.place), matches(filter));
  }

  /** Part of the log, or of the games in it that match, oldest first. The keys are the whole log's numbers. */
  async slice(offset: number, limit: number, filter: GameFilter = {}): Promise<Map<number, StoredGame>> {
    const numbered = this.db
      .select({
        id: games.id,
        number: sql`row_number() over (order by ${games.playedAt}, ${games.id})`.mapWith(Number).as("number"),
        wanted: sql`${matches(filter)}`.as("wanted"),
      })
      .from(games)
      .where(inLog(this.place))
      .orderBy(games.playedAt, games.id)
      .as("numbered");
    const found = await this.db.select().from(numbered).where(sql`wanted`).offset(offset).limit(limit);
    const stored = await this.select(
      inArray(
        games.id,
        found.map(({ id }) => id),
      ),
    );
    return new Map(
      found.flatMap(({ id, number }) => stored.filter((game) => game.id === id).map((game) => [number, game])),
    );
  }

  async byNumber(number: number): Promise<StoredGame | undefined> {
    return number >= 1 ? (await this.slice(number - 1, 1)).get(number) : undefined;
  }

  /** Finds removed games and open matches too. */
  async byId(id: number): Promise<StoredGame | undefined> {
    return (await this.select(eq(games.id, id)))[0];
  }

  async numberOf({ playedAt, id }: StoredGame): Promise<number> {
    const earlier = sql`(${games.playedAt}, ${games.id}) < (${playedAt.toISOString()}::timestamptz, ${id}::bigint)`;
    return (await this.countWhere(inLog(this.place), earlier)) + 1;
  }

  /** The open matches that the player sits in or opened, newest first. */
  openMatchesOf(playerId: number, limit: number): Promise<StoredGame[]> {
    return this.newest(and(this.isOpen, mentionsPlayer(playerId)), limit);
  }

  async newestOpenMatchBetween(first: number, second: number): Promise<StoredGame | undefined> {
    return (await this.newest(and(this.isOpen, hasPlayer(first), hasPlayer(second)), 1))[0];
  }

  /** The games that were entered last, newest first. */
  lastEntered(limit: number): Promise<StoredGame[]> {
    return this.newest(inLog(this.place), limit);
  }

  /** Counts the player's games, open matches and removed games, but not their discarded matches. */
  countHistory(playerId: number): Promise<number> {
    return this.countWhere(inPlace(this.place), hasPlayer(playerId), sql`not (${games.isOpen} and ${games.isRemoved})`);
  }

  async hasEnteredOneOf(playerId: number, enteredBy: number): Promise<boolean> {
    return (await this.countWhere(inPlace(this.place), hasPlayer(playerId), eq(games.enteredBy, enteredBy))) > 0;
  }

  /** Whether the player sat in or entered each of a title's games. */
  async isInvolvedInAll(playerId: number, titleKey: string): Promise<boolean> {
    const isNotInvolved = sql`(${hasPlayer(playerId)} or ${eq(games.enteredBy, playerId)}) is not true`;
    return (await this.countWhere(inLog(this.place), matches({ titleKey }), isNotInvolved)) === 0;
  }

  /** Removed games too, since they may come back. */
  allOfTitle(titleKey: string): AsyncGenerator<StoredGame> {
    return this.all(and(inPlace(this.place), matches({ titleKey })));
  }

  /** Counts removed games and open matches too, since either may yet enter the log. */
  countShared(first: number, second: number): Promise<number> {
    return this.countWhere(inPlace(this.place), hasPlayer(first), hasPlayer(second));
  }

  async hasUid(uid: string): Promise<boolean> {
    return (await this.countWhere(inLog(this.place), eq(games.uid, uid))) > 0;
  }

  async add(game: Omit<LoggedGame, "uid">): Promise<StoredGame> {
    const [row] = await this.db
      .insert(games)
      .values({ placeId: this.place, ...toGameColumns(game) })
      .returning();
    return this.withPlayers(row);
  }

  /** A changed game leaves the import that brought it, so that undoing the import keeps it. */
  save(game: StoredGame): Promise<StoredGame> {
    return this.update(game, { ...toGameColumns(game), importId: null });
  }

  setRemoved(stored: StoredGame, isRemoved: boolean): Promise<StoredGame> {
    return this.update(stored, { isRemoved });
  }

  /** The matching games in order of entry. Short batches keep the embedded engine from holding up play. */
  async *all(condition: SQL = inLog(this.place)): AsyncGenerator<StoredGame> {
    // Without statistics, the planner would pick an index for the condition, and sort the whole log for each batch.
    const wanted = and(eq(games.placeId, this.place), sql`coalesce(${condition}, false)`);
    for (let after = 0; ; await yieldToEventLoop()) {
      const rows = await this.db
        .select()
        .from(games)
        .where(and(wanted, gt(games.id, after)))
        .orderBy(games.id)
        .limit(READ_BATCH);
      const players = await this.playersIn(rows);
      for (const row of rows) {
        yield toStoredGame(row, players);
        after = row.id;
      }
      if (rows.length < READ_BATCH) return;
    }
  }

  private async update({ id }: StoredGame, columns: Partial<GameRow>): Promise<StoredGame> {
    const [row] = await this.db
      .update(games)
      .set(columns)
      .where(and(eq(games.placeId, this.place), eq(games.id, id)))
      .returning();
    return this.withPlayers(row);
  }

  private get isOpen(): SQL {
    return sql`${eq(games.placeId, this.place)} and ${games.isOpen} and not ${games.isRemoved}`;
  }

  private async newest(condition: SQL | undefined, limit: number): Promise<StoredGame[]> {
    return this.toGames(await this.db.select().from(games).where(condition).orderBy(desc(games.id)).limit(limit));
  }

  private async select(condition: SQL): Promise<StoredGame[]> {
    return this.toGames(
      await this.db
        .select()
        .from(games)
        .where(and(inPlace(this.place), condition)),
    );
  }

  private async toGames(rows: readonly GameRow[]): Promise<StoredGame[]> {
    const players = await this.playersIn(rows);
    return rows.map((row) => toStoredGame(row, players));
  }

  private async withPlayers(row: GameRow | undefined): Promise<StoredGame> {
    if (!row) throw new Error("A game vanished under the place's lock");
    return toStoredGame(row, await this.playersIn([row]));
  }

  private playersIn(rows: readonly GameRow[]): Promise<Map<number, Participant>> {
    return new Roster(this.db, this.place).byIds(rows.flatMap(mentionedPlayerIds));
  }

  private async countWhere(...conditions: (SQL | undefined)[]): Promise<number> {
    const [row] = await this.db
      .select({ games: count() })
      .from(games)
      .where(and(...conditions));
    return row?.games ?? 0;
  }
}
