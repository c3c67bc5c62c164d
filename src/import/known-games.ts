// Recognises a file's games in a log. Each logged game accounts for one of the file's at most.
import { hash } from "node:crypto";
import type { Log } from "../db/log/log.ts";
import { type Game, minuteOf, resultsKey, type StoredGame, seatedIn } from "../domain/log/game.ts";
import { hasScores } from "../domain/log/outcome.ts";
import { namesLostCities } from "../domain/lost-cities/calculator.ts";
import { nameKey } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { IncomingGame } from "../formats/incoming.ts";
import { forEachYielding } from "../runtime/event-loop.ts";
import { contentOf } from "./corrections.ts";

const DAY_LENGTH = "2021-08-31".length;

/** What tells games apart. A large log would not fit in memory beside a large file, so only this is kept of it. */
interface Marks {
  /** `2021-08-31 13:37`. Spreadsheets drop the seconds when they save. */
  readonly minute: string;
  readonly title: number;
  readonly players: readonly number[];
  readonly seatCount: number;
  readonly results: string;
}

export interface Known extends Marks {
  readonly id: number;
  readonly uid: string;
  readonly content: string;
  readonly hasScores: boolean;
  readonly isImported: boolean;
  readonly isRemoved: boolean;
  readonly isErased: boolean;
  /** Someone has edited it, or a seat of it was erased, so no import changes it. */
  readonly isFixed: boolean;
}

export interface FileRow {
  readonly source: IncomingGame;
  /** Until `uidFor` has numbered it, a row without an id has its `stemOf` for a uid. */
  readonly game: Game;
  match?: { readonly known: Known; readonly by: "id" | "result" | "likeness" };
}

type Key<T> = (item: T) => string | false;

export class KnownGames {
  /** How many are in the log. */
  count = 0;
  private readonly unmatched = new Set<Known>();
  private readonly uids = new Set<string>();
  private readonly lastNumbers = new Map<string, number>();

  private constructor(private readonly calendar: Calendar) {}

  static async of(log: Log): Promise<KnownGames> {
    const known = new KnownGames(log.calendar);
    const erased = new Set(await log.erasedUids());
    for (const state of ["logged", "removed"] as const) {
      for await (const game of log.all({ state })) known.add(game, erased.has(game.uid));
    }
    // An erasure deletes a game that was one person's alone, and leaves only its uid.
    for (const uid of erased) {
      if (!known.uids.has(uid)) known.unmatched.add({ ...DELETED, uid });
      known.uids.add(uid);
    }
    return known;
  }

  private add(game: StoredGame, isErased: boolean): void {
    const { id, uid } = game;
    if (game.state === "logged") this.count++;
    this.uids.add(uid);
    this.unmatched.add({
      ...this.marksOf(game),
      id,
      uid,
      content: contentOf(game, this.calendar),
      hasScores: hasScores(game),
      isImported: game.isAsImported || isRowUid(uid),
      isRemoved: game.state === "removed",
      isErased,
      isFixed: isErased || game.editedAt !== null,
    });
  }

  /**
   * A row without an id gets one from its contents, and a number among equal rows. It is then known again even after
   * its game was edited, its guest merged, or one of its players erased.
   */
  stemOf(game: IncomingGame): string {
    const results = game.seats.map(({ player, score }) => `${player?.key ?? ""}=${score ?? undefined}`).sort();
    // Stored ids of Lost Cities rows were made without a title, and must come out the same.
    if (!namesLostCities(game.title.name)) results.push(nameKey(game.title.name));
    const text = [minuteOf(game, this.calendar), ...results].join("\n");
    return `row-${hash("sha256", text).slice(0, 24)}`;
  }

  has(uidOrStem: string): boolean {
    return this.uids.has(uidOrStem) || this.uids.has(`${uidOrStem}-1`);
  }

  uidFor({ source, game }: FileRow): string {
    if (source.uid !== undefined) return source.uid;
    let number = (this.lastNumbers.get(game.uid) ?? 0) + 1;
    while (this.uids.has(`${game.uid}-${number}`)) number++;
    this.lastNumbers.set(game.uid, number);
    return `${game.uid}-${number}`;
  }

  /** The surest matches come first. Any day will do for a sheet without dates, which may be given another each time. */
  async match(rows: readonly FileRow[], isUndated: boolean): Promise<void> {
    if (this.unmatched.size === 0) return;
    const marks = new Map<FileRow, Marks>();
    await forEachYielding(rows, (row) => marks.set(row, this.marksOf(row.game)));
    const ofRow =
      (key: Key<Marks>): Key<FileRow> =>
      (row) =>
        row.source.uid === undefined && key(marks.get(row) as Marks);
    const stem = ({ uid }: Known): string | false => isRowUid(uid) && uid.slice(0, uid.lastIndexOf("-"));
    const lineups = new Set([...marks.values()].map(lineupOf));

    await this.pair(
      rows,
      "id",
      ({ uid }) => uid,
      ({ source }) => source.uid ?? false,
    );
    await this.pair(
      rows,
      "id",
      (known) => `${stem(known)} ${known.results}`,
      (row) => ofRow(({ results }) => `${row.game.uid} ${results}`)(row),
    );
    // A stem says nothing of who won, so without scores another winner may be another game.
    const isSureByStem = (known: Known): boolean => known.hasScores || known.isFixed || !lineups.has(lineupOf(known));
    await this.pair(
      rows,
      "id",
      (known) => isSureByStem(known) && stem(known),
      ({ game }) => game.uid,
    );

    const sameMinute: Key<Marks> = ({ minute, results }) => `${minute} ${results}`;
    await this.pair(rows, "result", sameMinute, ofRow(sameMinute));
    const hasKnownRows = rows.some(({ match }) => match);
    const alike: Key<Marks> = (each) => `${isUndated || dayOf(each)} ${each.results}`;
    await this.pair(rows, "likeness", alike, (row) => alike(marks.get(row) as Marks));
    if (!hasKnownRows) return;

    const sameTable: Key<Marks> = (each) => `${dayOf(each)} ${lineupOf(each)}`;
    await this.pair(rows, "id", (known) => known.isImported && sameTable(known), ofRow(sameTable));
    // An erased seat could have been anyone's.
    const sameSize: Key<Marks> = (each) => `${dayOf(each)} ${each.title} ${each.seatCount}`;
    const hasTheRest = (known: Known, row: FileRow): boolean =>
      known.players.every((id) => marks.get(row)?.players.includes(id));
    await this.pair(
      rows,
      "id",
      (known) => known.isErased && known.isImported && sameSize(known),
      ofRow(sameSize),
      hasTheRest,
    );
  }

  /** Matches what is still unmatched on both sides and has the same key, in order. */
  private async pair(
    rows: readonly FileRow[],
    by: NonNullable<FileRow["match"]>["by"],
    keyOfKnown: Key<Known>,
    keyOfRow: Key<FileRow>,
    fits: (known: Known, row: FileRow) => boolean = () => true,
  ): Promise<void> {
    const waiting = rows.filter(({ match }) => !match);
    const groups = new Map<string | false, Known[]>();
    await forEachYielding(waiting.length > 0 ? [...this.unmatched].reverse() : [], (known) => {
      const key = keyOfKnown(known);
      const group = groups.get(key) ?? [];
      group.push(known);
      if (key) groups.set(key, group);
    });
    await forEachYielding(groups.size > 0 ? waiting : [], (row) => {
      const group = groups.get(keyOfRow(row)) ?? [];
      const index = group.findLastIndex((known) => fits(known, row));
      const [known] = index < 0 ? [] : group.splice(index, 1);
      if (!known) return;
      this.unmatched.delete(known);
      row.match = { known, by };
    });
  }

  private marksOf(game: Game): Marks {
    return {
      minute: minuteOf(game, this.calendar),
      title: game.title.id,
      players: seatedIn(game)
        .map(({ id }) => id)
        .sort((a, b) => a - b),
      seatCount: game.seats.length,
      results: resultsKey(game),
    };
  }
}

const DELETED: Omit<Known, "uid"> = {
  id: 0,
  minute: "",
  title: 0,
  players: [],
  seatCount: 0,
  results: "",
  content: "",
  hasScores: false,
  isImported: false,
  isRemoved: false,
  isErased: true,
  isFixed: true,
};

function isRowUid(uid: string): boolean {
  return uid.startsWith("row-");
}

function dayOf({ minute }: Marks): string {
  return minute.slice(0, DAY_LENGTH);
}

function lineupOf({ title, players, seatCount }: Marks): string {
  return `${title} ${seatCount} ${players}`;
}
