import { and, arrayContains, eq, or, sql } from "drizzle-orm";
import { nameKey } from "../domain/text.ts";
import type { Db } from "./database.ts";
import { members } from "./schema.ts";

const FORMER_NAMES = 5;

export interface Member {
  readonly userId: string;
  readonly name: string;
}

/** Everyone who has used a command in one place, whether or not they are in its log. It needs no lock. */
export class Members {
  constructor(
    private readonly db: Db,
    private readonly place: string,
  ) {}

  /** Stores a person's name, and keeps the one that it replaces. If it is the same, nothing is written or locked. */
  async remember({ id, name }: { readonly id: string; readonly name: string }): Promise<void> {
    const key = nameKey(name);
    await this.db.execute(sql`
      insert into ${members} (place_id, user_id, name, name_key)
      select ${this.place}, ${id}, ${name}, ${key}
      where not exists (
        select from ${members} where (user_id, place_id, name, name_key) = (${id}, ${this.place}, ${name}, ${key}))
      on conflict (user_id, place_id) do update
      set name = excluded.name, name_key = excluded.name_key,
        former_keys = (array_remove(${members.nameKey} || ${members.formerKeys}, excluded.name_key))[1:${FORMER_NAMES}::int]`);
  }

  /** Those who have the name now, and those who had it. */
  async called(name: string): Promise<{ now: Member[]; before: Member[] }> {
    const key = nameKey(name);
    const rows = await this.db
      .select({ userId: members.userId, name: members.name, key: members.nameKey })
      .from(members)
      .where(
        and(eq(members.placeId, this.place), or(eq(members.nameKey, key), arrayContains(members.formerKeys, [key]))),
      );
    return { now: rows.filter((row) => row.key === key), before: rows.filter((row) => row.key !== key) };
  }

  /** The names that contain the text. */
  async search(text: string, limit: number): Promise<string[]> {
    const position = sql`strpos(${members.nameKey}, ${nameKey(text)})`;
    const rows = await this.db
      .select({ name: members.name })
      .from(members)
      .where(and(eq(members.placeId, this.place), sql`${position} > 0`))
      .orderBy(position, members.nameKey)
      .limit(limit);
    return rows.map(({ name }) => name);
  }
}
