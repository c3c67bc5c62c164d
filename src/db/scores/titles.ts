import { and, desc, eq, ne, type SQL, sql } from "drizzle-orm";
import { LOST_CITIES, type Title } from "../../domain/scores/title.ts";
import type { Db } from "../database.ts";
import { games } from "../schema.ts";
import { inLog } from "./game-rows.ts";
import { titleKey } from "./title-key.ts";

/** Every place knows it, with or without games. */
export const LOST_CITIES_TITLE: Title = { name: LOST_CITIES, key: titleKey(LOST_CITIES), lowestWins: false };

/** The titles in one place's log. They have no table: a title is what its games say. */
export class Titles {
  constructor(
    private readonly db: Db,
    private readonly place: string,
  ) {}

  /** Every title's name, the last played first. */
  async names(): Promise<string[]> {
    const rows = await this.db
      .select({ name: sql<string>`min(title collate "C")` })
      .from(games)
      .where(inLog(this.place))
      .groupBy(games.titleKey)
      .orderBy(sql`max(played_at) desc, max(id) desc`);
    return rows.map(({ name }) => name);
  }

  /** `exceptGame` is one that is being edited, which must not vouch for its own title. */
  byName(name: string, exceptGame = 0): Promise<Title | undefined> {
    return this.byKey(titleKey(name), exceptGame);
  }

  /** A title has the spelling and the rule of its game that was entered last. */
  async byKey(key: string, exceptGame = 0): Promise<Title | undefined> {
    if (key === LOST_CITIES_TITLE.key) return LOST_CITIES_TITLE;
    const [title] = await this.db
      .select({ name: games.title, key: games.titleKey, lowestWins: games.lowestWins })
      .from(games)
      .where(and(inLog(this.place), eq(games.titleKey, key), ne(games.id, exceptGame)))
      .orderBy(desc(games.enteredAt), desc(games.id))
      .limit(1);
    return title;
  }

  /** Respells every game of a title, removed ones too. Needs the place's lock. */
  async rename(from: Title, name: string): Promise<void> {
    await this.db
      .update(games)
      .set({ title: name, titleKey: titleKey(name) })
      .where(this.gamesOf(from));
  }

  /** The games take the other title's rule. Where that is not their own, their winners stay, as chosen ones. */
  async join(from: Title, into: Title): Promise<void> {
    const changesRule = sql`${ne(games.lowestWins, into.lowestWins)} and cardinality(${games.winners}) > 0`;
    await this.db
      .update(games)
      .set({
        title: into.name,
        titleKey: into.key,
        lowestWins: into.lowestWins,
        chosenWinner: sql`case when ${changesRule} then 'seats' else ${games.chosenWinner} end`,
      })
      .where(this.gamesOf(from));
  }

  private gamesOf({ key }: Title): SQL | undefined {
    return and(eq(games.placeId, this.place), eq(games.titleKey, key));
  }
}
