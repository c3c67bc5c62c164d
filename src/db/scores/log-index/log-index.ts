import { LRUCache } from "lru-cache";
import { sum } from "../../../domain/numbers.ts";
import { type GameFilter, inLogOrder, matches } from "../../../domain/scores/game-summary.ts";
import type { StoredGame } from "../../../domain/scores/logged-game.ts";
import { chunks } from "../../../runtime/chunks.ts";
import { forEachYielding } from "../../../runtime/event-loop.ts";
import { type PackedGame, Page } from "./packed-games.ts";

const PAGE_GAMES = 2000;
const RESULTS_KEPT = 4;

/** The columns of a place that tell one state of its log from another. */
export interface LogVersion {
  readonly epoch: string;
  readonly changes: number;
}

export function toPages(games: readonly PackedGame[]): Page[] {
  return [...chunks(games, PAGE_GAMES)].map(Page.of);
}

/** The summaries of a place's games in the log's order, as they were at one moment. It never changes. */
export class LogIndex {
  readonly size: number;
  private results: LRUCache<string, Promise<unknown>> | undefined;

  /** No page may be empty. */
  constructor(
    readonly version: LogVersion,
    private readonly pages: readonly Page[],
  ) {
    this.size = sum(pages.map(({ size }) => size));
  }

  /** Visits the games that match, oldest first, each with its number in the whole log. */
  forEach(filter: GameFilter, visit: (game: PackedGame, number: number) => void): Promise<void> {
    let number = 0;
    return forEachYielding(this.pages, ({ games }) => {
      for (const game of games) {
        number++;
        if (matches(game, filter)) visit(game, number);
      }
    });
  }

  async count(filter: GameFilter, isWanted: (game: PackedGame) => boolean = () => true): Promise<number> {
    let count = 0;
    await this.forEach(filter, (game) => {
      if (isWanted(game)) count++;
    });
    return count;
  }

  numberOf({ playedAt, id }: StoredGame): number {
    const key = { playedAt: playedAt.getTime(), id };
    const isBefore = (game: PackedGame): boolean => inLogOrder(game, key) < 0;
    const last = this.pages.findLastIndex(({ first }) => isBefore(first));
    const earlierPages = sum(this.pages.slice(0, Math.max(last, 0)).map(({ size }) => size));
    return earlierPages + (this.pages[last]?.games.filter(isBefore).length ?? 0) + 1;
  }

  /** Works a result out once for this state of the log. The key must stand for all that it depends on. */
  remember<T>(key: unknown[], work: () => Promise<T>): Promise<T> {
    if (this.size <= PAGE_GAMES) return work();
    this.results ??= new LRUCache({ max: RESULTS_KEPT });
    const result = (this.results.get(JSON.stringify(key)) as Promise<T> | undefined) ?? work();
    this.results.set(JSON.stringify(key), result);
    return result;
  }

  /** The log after the games with these ids changed. `current` has those of them that are in the log now. */
  async withChanges(version: LogVersion, ids: readonly number[], current: readonly PackedGame[]): Promise<LogIndex> {
    const changed = new Set(ids);
    const pageOf = (game: PackedGame): Page | undefined =>
      this.pages.findLast(({ first }) => inLogOrder(first, game) < 0) ?? this.pages[0];
    const homes = current.map(pageOf);
    const pages = this.size === 0 ? toPages(current.toSorted(inLogOrder)) : [];
    await forEachYielding(this.pages, (page) => {
      const kept = page.games.filter(({ id }) => !changed.has(id));
      const added = current.filter((_, index) => homes[index] === page);
      const isSame = kept.length === page.size && added.length === 0;
      pages.push(...(isSame ? [page] : toPages([...kept, ...added].sort(inLogOrder))));
    });
    return new LogIndex(version, pages);
  }
}
