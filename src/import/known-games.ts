import { createHash } from "node:crypto";
import { type LoggedGame, type Play, resultsKey } from "../domain/scores/logged-game.ts";
import { LOST_CITIES } from "../domain/scores/title.ts";
import { nameKey } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import { MINUTE_MS } from "../domain/time/units.ts";
import type { IncomingGame } from "../formats/incoming.ts";
import { forEachYielding } from "../runtime/event-loop.ts";

class Counter extends Map<string, number> {
  /** Returns the new count. */
  add(key: string, amount: number): number {
    return Number(this.set(key, (this.get(key) ?? 0) + amount).get(key));
  }

  take(key: string): boolean {
    return Number(this.get(key)) > 0 && this.add(key, -1) >= 0;
  }
}

/** Recognises a file's games in a log. Each logged game accounts for one of the file's at most. */
export class KnownGames {
  private readonly keyByUid = new Map<string, string>();
  private readonly unmatched = new Counter();
  private readonly equalRows = new Counter();

  constructor(private readonly calendar: Calendar) {}

  get isEmpty(): boolean {
    return this.keyByUid.size === 0;
  }

  know(game: LoggedGame): void {
    const key = duplicateKey(game);
    this.keyByUid.set(game.uid, key);
    this.unmatched.add(key, 1);
  }

  /**
   * A row without an id gets one from its contents and the count of equal rows so far. It is then known again even
   * after its game was corrected, its guest merged, or the place's time zone changed.
   */
  uidOf({ uid, title, playedAt, seats }: IncomingGame): string {
    if (uid !== undefined) return uid;
    const results = seats.map(({ player, result }) => `${player?.key ?? ""}=${result?.score}`).sort();
    // Stored ids of Lost Cities rows were made without a title, and must come out the same.
    if (title !== LOST_CITIES) results.push(nameKey(title));
    const digest = createHash("sha256")
      .update([this.calendar.minute(playedAt), ...results].join("\n"))
      .digest()
      .toString("hex", 0, 12);
    return `row-${digest}-${this.equalRows.add(digest, 1)}`;
  }

  matchUid(uid: string): boolean {
    const key = this.keyByUid.get(uid);
    if (key !== undefined) this.unmatched.add(key, -1);
    return key !== undefined;
  }

  matchMinute(game: Play): boolean {
    return this.unmatched.take(duplicateKey(game));
  }

  /**
   * Once the sure matches are made, finds when a game with the same result was logged on the same day. Any day will
   * do for a sheet without dates, whose date the person may give differently each time.
   */
  async lookalikeFinder(isAnyDay: boolean): Promise<(game: Play) => Date | undefined> {
    const dayKey = (playedAt: Date, results: string): string => `${isAnyDay || this.calendar.day(playedAt)},${results}`;
    const left = new Map<string, Date[]>();
    await forEachYielding(this.unmatched, ([key, count]) => {
      const playedAt = new Date(Number.parseInt(key, 10) * MINUTE_MS);
      for (let each = 0; each < count; each++) {
        const day = dayKey(playedAt, key.slice(key.indexOf(",") + 1));
        if (!left.get(day)?.push(playedAt)) left.set(day, [playedAt]);
      }
    });
    return (game) => (left.size > 0 ? left.get(dayKey(game.playedAt, resultsKey(game)))?.pop() : undefined);
  }
}

/** Equal for games with the same minute, title, players and result. Spreadsheets drop the seconds when they save. */
function duplicateKey(game: Play): string {
  return `${Math.floor(game.playedAt.getTime() / MINUTE_MS)},${resultsKey(game)}`;
}
