import { eq, type SQL, sql } from "drizzle-orm";
import type { Title } from "../../../domain/scores/title.ts";
import { yieldToEventLoop } from "../../../runtime/event-loop.ts";
import type { Db } from "../../database.ts";
import { games, places } from "../../schema.ts";
import { isPublished, withIds } from "../game-rows.ts";
import type { IndexCache } from "./index-cache.ts";
import { LogIndex, type LogVersion, toPages } from "./log-index.ts";
import { Page, packedText } from "./packed-games.ts";

/** A place has no row before its first change. */
const VERSION = {
  epoch: sql<string>`coalesce(log_epoch::text, '')`,
  changes: sql<number>`coalesce(log_changes, 0)`,
};

/** A long log is not read while its place is locked, since the embedded engine would then serve nobody else. */
export class IndexNotLoaded extends Error {}

interface Step {
  readonly version: LogVersion;
  readonly text: string;
  /** The time and the id of the last game that was looked at, unless the log has ended. */
  readonly last: readonly [playedAt: string, id: string] | null;
}

/** Brings one place's index up to date. For a log that this process knows, that is one statement. */
export class IndexReader {
  private latest: LogIndex | undefined;

  /** `outer` is given inside a transaction, whose view of the log nobody else may have before it commits. */
  constructor(
    private readonly db: Db,
    private readonly place: string,
    private readonly cache: IndexCache,
    private readonly outer?: IndexReader,
  ) {
    this.latest = outer?.latest;
  }

  async read(): Promise<LogIndex> {
    for (let known = this.latest ?? this.cache.get(this.place); ; ) {
      const updated = known && (await this.update(known));
      if (updated) return this.keep(updated);
      const first = await this.readStep(null);
      if (!first.last) return this.keep(await this.load(first));
      if (this.outer) throw new IndexNotLoaded();
      // What changes while the steps are read is put right by the next update.
      known = await this.cache.loadOnce(this.place, () => this.load(first));
    }
  }

  /** Call it once the transaction has committed. */
  share(): void {
    if (this.latest) this.outer?.keep(this.latest);
  }

  private keep(index: LogIndex): LogIndex {
    this.latest = index;
    if (!this.outer) this.cache.set(this.place, index);
    return index;
  }

  /** Undefined if too much has changed. */
  private async update(known: LogIndex): Promise<LogIndex | undefined> {
    const { epoch, changes } = known.version;
    const changed = sql`coalesce(recent_games[1:log_changes - ${changes}::int], '{}')`;
    const isInLog = sql`not is_open and not is_removed and ${isPublished(this.place)}`;
    const [row] = await this.db
      .select({
        version: VERSION,
        ids: sql<number[]>`to_json(${changed})`,
        text: sql<string>`(select ${packedText(isInLog)} from ${games} where ${withIds(this.place, changed)})`,
      })
      .from(sql`(select) one_row`)
      .leftJoin(places, eq(places.id, this.place));
    const { version, ids, text } = row as NonNullable<typeof row>;
    if (version.epoch !== epoch || version.changes !== changes + ids.length) return undefined;
    return ids.length === 0 ? known : known.withChanges(version, ids, Page.parse(text).games);
  }

  private async load(first: Step): Promise<LogIndex> {
    const titles = new Map<string, Title>();
    const pages: Page[] = [];
    // After a change to many games, the rest would be read in vain.
    for (let step = first; step.version.epoch === first.version.epoch; ) {
      pages.push(...toPages(Page.parse(step.text, titles).games));
      if (!step.last) break;
      await yieldToEventLoop();
      step = await this.readStep(step.last);
    }
    return new LogIndex(first.version, pages);
  }

  /** The limit counts an unfinished import's games too, so that a step is short however many it must skip. */
  private async readStep(after: Step["last"]): Promise<Step> {
    const { stepGames } = this.cache;
    const isLater: SQL = after ? sql`(played_at, id) > (${after[0]}::timestamptz, ${after[1]}::bigint)` : sql`true`;
    const step = sql`
      select *, row_number() over (order by played_at, id rows unbounded preceding) as position from ${games}
      where place_id = ${this.place} and not is_open and not is_removed and ${isLater}
      order by played_at, id limit ${stepGames}`;
    const [row] = await this.db
      .select({ version: VERSION, text: sql<string>`packed`, last: sql<Step["last"]>`to_json(last)` })
      .from(sql`(
        select ${packedText(isPublished(this.place))} as packed,
          max(array[played_at::text, id::text]) filter (where position = ${stepGames}) as last
        from (${step}) games) step`)
      .leftJoin(places, eq(places.id, this.place));
    return row as Step;
  }
}
