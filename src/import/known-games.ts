import { createHash } from "node:crypto";
import { type Game, minuteOf, type Play, resultsKey } from "../domain/log/game.ts";
import { namesLostCities } from "../domain/lost-cities/calculator.ts";
import { nameKey } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { IncomingGame } from "../formats/incoming.ts";

interface Known {
  /** `2021-08-31 13:37`. Spreadsheets drop the seconds when they save. */
  readonly minute: string;
  readonly results: string;
}

/** Recognises a file's games in a log. Each logged game accounts for one of the file's at most. */
export class KnownGames {
  private readonly byUid = new Map<string, Known>();
  private readonly unmatched = new Set<Known>();
  private readonly equalRows = new Map<string, number>();

  constructor(
    private readonly calendar: Calendar,
    private readonly erasedUids: ReadonlySet<string>,
  ) {}

  know(game: Game): void {
    const known = this.describe(game);
    this.byUid.set(game.uid, known);
    this.unmatched.add(known);
  }

  /**
   * A row without an id gets one from its contents and the count of equal rows so far. It is then known again even
   * after its game was corrected, its guest merged, or one of its players erased.
   */
  uidOf(game: IncomingGame): string {
    if (game.uid !== undefined) return game.uid;
    const results = game.seats.map(({ player, score }) => `${player?.key ?? ""}=${score ?? undefined}`).sort();
    // Stored ids of Lost Cities rows were made without a title, and must come out the same.
    if (!namesLostCities(game.title.name)) results.push(nameKey(game.title.name));
    const digest = createHash("sha256")
      .update([minuteOf(game, this.calendar), ...results].join("\n"))
      .digest()
      .toString("hex", 0, 12);
    const count = (this.equalRows.get(digest) ?? 0) + 1;
    this.equalRows.set(digest, count);
    return `row-${digest}-${count}`;
  }

  matchUid(uid: string): boolean {
    const known = this.byUid.get(uid);
    if (known) this.unmatched.delete(known);
    return known !== undefined || this.erasedUids.has(uid);
  }

  /**
   * Gives a function that matches a game to one that is still unmatched, and returns that one's minute. The two must
   * have the same result, and the same first `length` characters of their dates.
   */
  matcher(length: number): (game: Play) => string | undefined {
    const keyOf = ({ minute, results }: Known): string => `${minute.slice(0, length)},${results}`;
    const groups = new Map<string, Known[]>();
    for (const known of this.unmatched) {
      const group = groups.get(keyOf(known)) ?? [];
      group.push(known);
      groups.set(keyOf(known), group);
    }
    return (game) => {
      const twin = groups.size > 0 ? groups.get(keyOf(this.describe(game)))?.pop() : undefined;
      if (twin) this.unmatched.delete(twin);
      return twin?.minute;
    };
  }

  private describe(game: Play): Known {
    return { minute: minuteOf(game, this.calendar), results: resultsKey(game) };
  }
}
