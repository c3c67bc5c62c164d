import { and, eq, type SQL, sql } from "drizzle-orm";
import { Refusal } from "../../domain/refusal.ts";
import type { LoggedGame, Participant } from "../../domain/scores/logged-game.ts";
import { nameKey } from "../../domain/text.ts";
import type { Db } from "../database.ts";
import { columnNames, insertSelect, rowsFromJson } from "../json-rows.ts";
import { games, imports, places, players } from "../schema.ts";
import { type GameRow, toGameColumns } from "./game-rows.ts";

type State = typeof imports.$inferSelect.state;

const STAGED_COLUMNS = columnNames(games).filter((name) => name !== "id");

const OVERTAKEN =
  "This import was overtaken by another change to the log, and added nothing. Check `/scores list`, then press Import again if need be.";

/**
 * Imports into one place. Games are staged unseen in short batches, and then published by one small
 * commit. `begin`, `publish`, `undo` and `abandonStaging` need the place's lock.
 */
export class ImportStore {
  constructor(
    private readonly db: Db,
    private readonly place: string,
  ) {}

  /** A place has one import under way at most. The newest takes over, so one that was killed blocks nothing. */
  async begin(now: Date): Promise<number> {
    await this.abandonStaging();
    const [row] = await this.db
      .insert(imports)
      .values({ placeId: this.place, state: "staging", startedAt: now })
      .returning({ id: imports.id });
    return Number(row?.id);
  }

  /** Stops an import that is under way, after a change that its plan did not allow for. */
  async abandonStaging(): Promise<void> {
    await this.db
      .update(imports)
      .set({ state: "abandoned" })
      .where(and(eq(imports.placeId, this.place), eq(imports.state, "staging")));
  }

  /** Staged games refer to new players, whose rows are only added on publishing. */
  async reservePlayerIds(count: number): Promise<number[]> {
    const rows = await this.db
      .select({ id: sql<number>`nextval(pg_get_serial_sequence('players', 'id'))::int` })
      .from(sql`generate_series(1, ${count}::int)`);
    return rows.map(({ id }) => id);
  }

  /** `idOf` gives a new player the id that was reserved for them. */
  async stage(importId: number, batch: readonly LoggedGame[], idOf: (player: Participant) => number): Promise<void> {
    const [staging] = await this.db.select({ id: imports.id }).from(imports).where(this.inState(importId, "staging"));
    if (!staging) throw new Refusal(OVERTAKEN);

    const rows = batch.map(
      (game): Omit<GameRow, "id"> => ({
        ...toGameColumns(game, idOf),
        placeId: this.place,
        uid: game.uid,
        isRemoved: false,
        importId,
      }),
    );
    const staged = rowsFromJson(games, JSON.stringify(rows));
    await this.db.execute(sql`${insertSelect(games, STAGED_COLUMNS)} from ${staged} staged`);
  }

  async publish(importId: number, newPlayers: readonly Participant[]): Promise<void> {
    const published = await this.db
      .update(imports)
      .set({ state: "published", newPlayerIds: newPlayers.map(({ id }) => id) })
      .where(this.inState(importId, "staging"))
      .returning({ id: imports.id });
    if (published.length === 0) throw new Refusal(OVERTAKEN);
    if (newPlayers.length === 0) return;

    const rows = newPlayers.map((player) => ({ ...player, placeId: this.place, nameKey: nameKey(player.name) }));
    const added = await this.db.insert(players).values(rows).onConflictDoNothing().returning({ id: players.id });
    if (added.length < rows.length) throw new Refusal(OVERTAKEN);
  }

  /** Takes back the games not edited since, and a time zone not set since. Undefined if it was undone before. */
  async undo(importId: number): Promise<{ games: number; hadZone: boolean; newPlayerIds: number[] } | undefined> {
    const [undone] = await this.db
      .update(imports)
      .set({ state: "undone" })
      .where(this.inState(importId, "published"))
      .returning();
    if (!undone) return undefined;

    await this.abandonStaging();
    const zones = await this.db
      .update(places)
      .set({ timeZone: null, zoneImportId: null })
      .where(and(eq(places.id, this.place), eq(places.zoneImportId, importId)))
      .returning();
    const taken = and(eq(games.placeId, this.place), eq(games.importId, importId), eq(games.isRemoved, false));
    return { games: await this.db.$count(games, taken), hadZone: zones.length > 0, newPlayerIds: undone.newPlayerIds };
  }

  private inState(importId: number, state: State): SQL | undefined {
    return and(eq(imports.placeId, this.place), eq(imports.id, importId), eq(imports.state, state));
  }
}
