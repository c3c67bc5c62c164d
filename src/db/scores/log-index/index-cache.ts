import { LRUCache } from "lru-cache";
import type { Database } from "../../database.ts";
import type { LogIndex } from "./log-index.ts";

/** About 60 MB. */
const CACHED_GAMES = 400_000;
/** A server does the work in a process of its own, and may be far away. */
const STEP_GAMES = { embedded: 1000, postgres: 25_000 };
const UNUSED_MS = 3_600_000;

/** The indexes of the logs that this process used last. Each is checked against the database before every use. */
export class IndexCache {
  /** How many games one statement reads. */
  readonly stepGames: number;
  private readonly loading = new Map<string, Promise<LogIndex>>();
  private readonly indexes = new LRUCache<string, LogIndex>({
    maxSize: CACHED_GAMES,
    // A small log also has its overhead. A huge one is kept all the same, and leaves room for small ones.
    sizeCalculation: ({ size }) => Math.min(size + 100, CACHED_GAMES * 0.75),
    ttl: UNUSED_MS,
    ttlAutopurge: true,
  });

  constructor(engine: Database["engine"]) {
    this.stepGames = STEP_GAMES[engine];
  }

  get(place: string): LogIndex | undefined {
    return this.indexes.get(place);
  }

  set(place: string, index: LogIndex): void {
    this.indexes.set(place, index);
  }

  /** Those who ask for one log at the same time share one reading of it. */
  loadOnce(place: string, load: () => Promise<LogIndex>): Promise<LogIndex> {
    const loading = this.loading.get(place) ?? load().finally(() => this.loading.delete(place));
    this.loading.set(place, loading);
    return loading;
  }
}
