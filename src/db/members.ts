import { sql } from "drizzle-orm";
import { nameKey } from "../domain/text.ts";
import type { Db } from "./database.ts";
import type { Named } from "./places.ts";
import { members } from "./schema.ts";

const FORMER_NAMES = 5;

/** Stores people's names in a place, and keeps those that they replace. A name that is the same writes and locks nothing. */
export async function rememberMembers(db: Db, place: string, people: readonly Named[]): Promise<void> {
  const given = new Map(people.map(({ id, name }) => [id, { id, name, key: nameKey(name) }]));
  await db.execute(sql`
    insert into ${members} (place_id, user_id, name, name_key)
    select ${place}, id, name, key
    from json_to_recordset(${JSON.stringify([...given.values()])}::text::json) as given(id text, name text, key text)
    where (select name || name_key from ${members} where user_id = given.id and place_id = ${place})
      is distinct from given.name || given.key
    order by id
    on conflict (user_id, place_id) do update
    set name = excluded.name, name_key = excluded.name_key,
      former_keys = (array_remove(${members.nameKey} || ${members.formerKeys}, excluded.name_key))[1:${FORMER_NAMES}::int]`);
}
