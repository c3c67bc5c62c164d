import { and, eq, inArray, sql } from "drizzle-orm";
import { nameKey } from "../domain/text.ts";
import type { Db } from "./database.ts";
import type { Named } from "./places.ts";
import { members, players } from "./schema.ts";

const FORMER_NAMES = 5;

/**
 * Stores people's names in a place, and keeps those that they replace. A name that is the same writes and locks nothing.
 * Says whether the place has a newcomer.
 */
export async function rememberMembers(db: Db, place: string, people: readonly Named[]): Promise<boolean> {
  const given = new Map(people.map(({ id, name, username }) => [id, { id, name, key: nameKey(name), username }]));
  const written = db.$with("written", {}).as(sql`
    insert into ${members} (place_id, user_id, name, name_key, username, is_newcomer)
    select ${place}, id, name, key, username, exists (select from ${players} where place_id = ${place} and user_id is null)
    from json_to_recordset(${JSON.stringify([...given.values()])}::text::json)
      as given(id text, name text, key text, username text)
    where (select concat(name, name_key, username) from ${members} where user_id = given.id and place_id = ${place})
      is distinct from concat(given.name, given.key, given.username)
    order by id
    on conflict (user_id, place_id) do update
    set name = excluded.name, name_key = excluded.name_key, username = excluded.username,
      is_newcomer = ${members.isNewcomer} or (excluded.is_newcomer and ${members.nameKey} <> excluded.name_key),
      former_keys = (array_remove(${members.nameKey} || ${members.formerKeys}, excluded.name_key))[1:${FORMER_NAMES}::int]
    returning is_newcomer`);
  const [row] = await db
    .with(written)
    .select({
      hasNewcomer: sql<boolean>`exists (select from written where is_newcomer)
        or exists (select from ${members} where place_id = ${place} and is_newcomer)`,
    })
    .from(sql`(select) one_row`);
  return row?.hasNewcomer === true;
}

export interface Newcomer {
  readonly userId: string;
  readonly formerKeys: readonly string[];
}

export function newcomersOf(db: Db, place: string, limit: number): Promise<Newcomer[]> {
  return db
    .select({ userId: members.userId, formerKeys: members.formerKeys })
    .from(members)
    .where(and(eq(members.placeId, place), eq(members.isNewcomer, true)))
    .limit(limit);
}

/** Gives the ids of those who were still newcomers, so that of two calls at once only one asks about them. */
export async function claimNewcomers(db: Db, place: string, userIds: string[]): Promise<string[]> {
  const claimed = await db
    .update(members)
    .set({ isNewcomer: false })
    .where(and(eq(members.placeId, place), inArray(members.userId, userIds), eq(members.isNewcomer, true)))
    .returning({ userId: members.userId });
  return claimed.map(({ userId }) => userId);
}
