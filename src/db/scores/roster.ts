import { and, arrayContains, eq, inArray, isNull, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Participant } from "../../domain/scores/logged-game.ts";
import { nameKey } from "../../domain/text.ts";
import type { Db } from "../database.ts";
import { Members } from "../members.ts";
import { games, members, players } from "../schema.ts";
import { mentionsPlayer, outOfLog } from "./game-rows.ts";
import type { Step } from "./steps.ts";

// A member is tagged if another in the log has their name. A guest is tagged if any known member has it.
const HAS_NAMESAKE = sql<boolean>`(
  select true from ${players} other
  where (other.place_id, other.name_key) = (players.place_id, players.name_key)
    and other.id <> players.id and other.user_id is not null
  union all
  select true from ${members} member
  where (member.place_id, member.name_key) = (players.place_id, players.name_key) and players.user_id is null
  limit 1) is not null`;

const PARTICIPANT = { id: players.id, name: players.name, userId: players.userId, hasNamesake: HAS_NAMESAKE };

/** A column for a query of games, which saves a second query for their players. */
export const PLAYERS_OF_GAME = sql<Participant[]>`to_json(array(
  select json_build_object('id', id, 'name', name, 'userId', user_id, 'hasNamesake', ${HAS_NAMESAKE}) from ${players}
  where place_id = games.place_id and id = any(games.player_ids || games.entered_by || games.edited_by)))`;

export interface KnownPlayer extends Participant {
  /** Every name key that the player answers to. */
  readonly keys: readonly string[];
}

/** The players in one place's score log. Methods that write need the place's lock. */
export class Roster {
  constructor(
    private readonly db: Db,
    private readonly place: string,
  ) {}

  async all(): Promise<KnownPlayer[]> {
    const rows = await this.db.select().from(players).where(this.where());
    return rows.map(({ id, name, userId, nameKey, aliases }) => ({ id, name, userId, keys: [nameKey, ...aliases] }));
  }

  async byIds(ids: Iterable<number | null>): Promise<Map<number, Participant>> {
    const wanted = [...new Set(ids)].filter((id) => id !== null);
    const found = wanted.length > 0 ? await this.select(inArray(players.id, wanted)) : [];
    return new Map(found.map((player) => [player.id, player]));
  }

  async byId(id: number): Promise<Participant | undefined> {
    return (await this.select(eq(players.id, id)))[0];
  }

  async member(userId: string): Promise<Participant | undefined> {
    return (await this.select(eq(players.userId, userId)))[0];
  }

  byName(name: string): Promise<Participant[]> {
    const key = nameKey(name);
    return this.select(or(eq(players.nameKey, key), arrayContains(players.aliases, [key])));
  }

  /** The name keys of the players and members whose name is somewhere in the text. */
  async nameKeysIn(text: string): Promise<string[]> {
    const keysIn = (table: typeof players | typeof members) =>
      this.db
        .select({ key: table.nameKey })
        .from(table)
        .where(and(eq(table.placeId, this.place), sql`strpos(${nameKey(text)}, ${table.nameKey}) > 0`));
    return (await keysIn(players).union(keysIn(members))).map(({ key }) => key);
  }

  /** Players whose name contains the text, each with how many players have that name. */
  search(text: string, limit: number): Promise<(Participant & { namesakes: number })[]> {
    const position = sql`strpos(${players.nameKey}, ${nameKey(text)})`;
    return this.db
      .select({ ...PARTICIPANT, namesakes: sql`count(*) over (partition by ${players.nameKey})`.mapWith(Number) })
      .from(players)
      .where(this.where(sql`${position} > 0`))
      .orderBy(position, players.nameKey, players.id)
      .limit(limit);
  }

  /** Adds a member, or updates their name. The name is stored so that it still shows after they leave the server. */
  async upsertMember({ id: userId, name }: { id: string; name: string }): Promise<Participant> {
    const known = await this.findOrAdd(eq(players.userId, userId), name, userId);
    if (known.name === name) return known;
    const remembered = new Members(this.db, this.place);
    const [renamed] = await Promise.all([
      this.rename(known, name),
      ...[known.name, name].map((each) => remembered.remember({ id: userId, name: each })),
    ]);
    return renamed;
  }

  /** A name that is typed twice in one game gives the same guest. */
  addGuest(name: string): Promise<Participant> {
    return this.findOrAdd(and(isNull(players.userId), eq(players.nameKey, nameKey(name))), name, null);
  }

  async rename(player: Participant, name: string): Promise<Participant> {
    await this.db
      .update(players)
      .set({ name, nameKey: nameKey(name) })
      .where(this.where(eq(players.id, player.id)));
    return { id: player.id, name, userId: player.userId };
  }

  /** Gives a guest's games, removed and open ones too, to another player. The last step deletes the guest. */
  async merge(from: Participant, into: Participant, step: Step): Promise<void> {
    await this.replacePlayer(from.id, into.id, step.gamesToChange);
    if (step.next === undefined) await this.absorb(from, into);
  }

  /** The same in one go, for a guest who has no game in the log. */
  async mergeUnplayed(from: Participant, into: Participant): Promise<void> {
    await this.replacePlayer(from.id, into.id, outOfLog(this.place));
    await this.absorb(from, into);
  }

  /** Deletes a guest whom no game names. Their name then means the other player. */
  private async absorb(from: Participant, into: Participant): Promise<void> {
    const [gone] = await this.db
      .delete(players)
      .where(this.where(eq(players.id, from.id)))
      .returning();
    const [kept] = await this.db
      .select()
      .from(players)
      .where(this.where(eq(players.id, into.id)));
    const aliases = [...new Set([gone?.nameKey, gone?.aliases, kept?.aliases].flatMap((keys) => keys ?? []))];
    await this.db
      .update(players)
      .set({ aliases })
      .where(this.where(eq(players.id, into.id)));
  }

  /** No game may name them. */
  async delete(ids: readonly number[]): Promise<void> {
    await this.db.delete(players).where(this.where(inArray(players.id, [...ids])));
  }

  /** Replaces a player wherever these games name them. Null leaves the seat unnamed. */
  async replacePlayer(from: number, to: number | null, among: SQL): Promise<void> {
    const replaced = (column: SQLWrapper): SQL => sql`case when ${column} = ${from} then ${to}::int else ${column} end`;
    await this.db
      .update(games)
      .set({
        playerIds: sql`array_replace(${games.playerIds}, ${from}::int, ${to}::int)`,
        enteredBy: replaced(games.enteredBy),
        editedBy: replaced(games.editedBy),
      })
      .where(and(among, mentionsPlayer(from)));
  }

  /** The two statements travel together. `on conflict` would use up an id each time. */
  private async findOrAdd(isWanted: SQL | undefined, name: string, userId: string | null): Promise<Participant> {
    const adding = this.db.execute(sql`
      insert into ${players} (place_id, user_id, name, name_key) select ${this.place}, ${userId}, ${name}, ${nameKey(name)}
      where not exists (select from ${players} where ${this.where(isWanted)})`);
    const [, [player]] = await Promise.all([adding, this.select(isWanted)]);
    return player as Participant;
  }

  private select(condition: SQL | undefined): Promise<Participant[]> {
    return this.db.select(PARTICIPANT).from(players).where(this.where(condition)).orderBy(players.id);
  }

  private where(condition?: SQL): SQL | undefined {
    return and(eq(players.placeId, this.place), condition);
  }
}
