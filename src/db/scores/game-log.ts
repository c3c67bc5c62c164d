import { and, desc, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { GameFilter } from "../../domain/scores/game-summary.ts";
import type { LoggedGame, Participant, StoredGame } from "../../domain/scores/logged-game.ts";
import type { Db } from "../database.ts";
import { games } from "../schema.ts";
import {
  type GameRow,
  hasPlayer,
  isPublished,
  mentionsPlayer,
  toGameColumns,
  toStoredGame,
  withIds,
} from "./game-rows.ts";
import type { IndexReader } from "./log-index/index-reader.ts";
import type { LogIndex } from "./log-index/log-index.ts";
import { allGames, gamesAmong } from "./read-all.ts";
import { PLAYERS_OF_GAME } from "./roster.ts";
import { STEP_GAMES, type Step } from "./steps.ts";

const WITH_PLAYERS = { ...getTableColumns(games), players: PLAYERS_OF_GAME };
const IS_IN_LOG = sql`not ${games.isOpen} and not ${games.isRemoved}`;

/**
 * One place's score log. A game's number is its position, counted when asked for; its id never changes.
 * Methods that write need the place's lock.
 */
export class GameLog {
  constructor(
    private readonly db: Db,
    private readonly place: string,
    private readonly reader: IndexReader,
  ) {}

  index(): Promise<LogIndex> {
    return this.reader.read();
  }

  async count(filter: GameFilter = {}): Promise<number> {
    return (await this.index()).count(filter);
  }

  /** Part of the log, or of the games in it that match, oldest first. The keys are the whole log's numbers. */
  async slice(offset: number, limit: number, filter: GameFilter = {}): Promise<Map<number, StoredGame>> {
    const numbers = new Map<number, number>();
    let passed = 0;
    await (await this.index()).forEach(filter, (game, number) => {
      if (passed++ >= offset && numbers.size < limit) numbers.set(game.id, number);
    });
    const stored = await this.byIds([...numbers.keys()]);
    return new Map(
      [...numbers].flatMap(([id, number]) => stored.filter((game) => game.id === id).map((game) => [number, game])),
    );
  }

  async byNumber(number: number): Promise<StoredGame | undefined> {
    return number >= 1 ? (await this.slice(number - 1, 1)).get(number) : undefined;
  }

  /** Finds removed games and open matches too. */
  async byId(id: number): Promise<StoredGame | undefined> {
    return (await this.byIds([id]))[0];
  }

  async numberOf(game: StoredGame): Promise<number> {
    return (await this.index()).numberOf(game);
  }

  /** The open matches that the player sits in or opened, newest first. */
  openMatchesOf(playerId: number, limit: number): Promise<StoredGame[]> {
    return this.newest(and(this.isOpen, mentionsPlayer(playerId)), limit);
  }

  async newestOpenMatchBetween(first: number, second: number): Promise<StoredGame | undefined> {
    return (await this.newest(and(this.isOpen, hasPlayer(first), hasPlayer(second)), 1))[0];
  }

  /** The games that were entered last, newest first. It does not look behind a large import that is not in the log. */
  lastEntered(limit: number): Promise<StoredGame[]> {
    const oldest = sql`select id from ${games} where place_id = ${this.place} order by id desc offset ${STEP_GAMES} limit 1`;
    const isRecent = sql`${eq(games.placeId, this.place)} and ${games.id} > coalesce((${oldest}), 0)`;
    // `coalesce` hides the condition, or a planner without statistics might take its index and read the whole log.
    return this.newest(and(isRecent, isPublished(this.place), sql`coalesce(${IS_IN_LOG}, false)`), limit);
  }

  /** Whether a game in the log has it. */
  async hasUid(uid: string): Promise<boolean> {
    const [log, [row]] = await Promise.all([
      this.index(),
      this.db.select({ hash: sql<number>`hash` }).from(sql`hashtext(${uid}) as hash`),
    ]);
    const ids: number[] = [];
    await log.forEach({}, (game) => game.uidHash === row?.hash && ids.push(game.id));
    return (await this.byIds(ids)).some((game) => game.uid === uid);
  }

  async add(game: Omit<LoggedGame, "uid">): Promise<StoredGame> {
    const [row] = await this.db
      .insert(games)
      .values({ placeId: this.place, ...toGameColumns(game) })
      .returning(WITH_PLAYERS);
    return withPlayers(row);
  }

  /** A changed game leaves the import that brought it, so that undoing the import keeps it. */
  save(game: StoredGame): Promise<StoredGame> {
    return this.update(game, { ...toGameColumns(game), importId: null });
  }

  setRemoved(stored: StoredGame, isRemoved: boolean): Promise<StoredGame> {
    return this.update(stored, { isRemoved });
  }

  /** Removed games too, since they may come back. */
  allOfTitle(titleKey: string): AsyncGenerator<StoredGame> {
    return allGames(this.db, this.place, eq(games.titleKey, titleKey));
  }

  /** The same, in one step of a change. */
  ofTitle(titleKey: string, step: Step): Promise<StoredGame[]> {
    return gamesAmong(this.db, this.place, step.gamesToChange, eq(games.titleKey, titleKey));
  }

  /** The games in the log, in order of entry. */
  all(): AsyncGenerator<StoredGame> {
    return allGames(this.db, this.place, IS_IN_LOG);
  }

  private async update({ id }: StoredGame, columns: Partial<GameRow>): Promise<StoredGame> {
    const [row] = await this.db
      .update(games)
      .set(columns)
      .where(and(eq(games.placeId, this.place), eq(games.id, id)))
      .returning(WITH_PLAYERS);
    return withPlayers(row);
  }

  private get isOpen(): SQL {
    return sql`${eq(games.placeId, this.place)} and ${games.isOpen} and not ${games.isRemoved}`;
  }

  private async newest(condition: SQL | undefined, limit: number): Promise<StoredGame[]> {
    const rows = await this.db.select(WITH_PLAYERS).from(games).where(condition).orderBy(desc(games.id)).limit(limit);
    return rows.map(withPlayers);
  }

  private async byIds(ids: readonly number[]): Promise<StoredGame[]> {
    const rows = await this.db
      .select(WITH_PLAYERS)
      .from(games)
      .where(and(withIds(this.place, ids), isPublished(this.place)));
    return rows.map(withPlayers);
  }
}

function withPlayers(row: (GameRow & { players: Participant[] }) | undefined): StoredGame {
  if (!row) throw new Error("A game vanished under the place's lock");
  return toStoredGame(row, new Map(row.players.map((player) => [player.id, player])));
}
