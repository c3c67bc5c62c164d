import { createHash } from "node:crypto";
import type { KnownPlayer } from "../db/scores/roster.ts";
import { orRefusal, Refusal } from "../domain/refusal.ts";
import { type GameRecord, type Participant, ScoreGame } from "../domain/scores/logged-game.ts";
import { formatCount } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Incoming, IncomingGame, Skipped } from "../formats/incoming.ts";
import { forEachYielding } from "../runtime/event-loop.ts";
import { ImportPlayers } from "./players.ts";

const MAX_NEW_PLAYERS = 5000;

export interface ImportPlan {
  readonly fresh: readonly GameRecord[];
  readonly known: number;
  readonly skipped: readonly Skipped[];
  readonly newPlayers: readonly Participant[];
  readonly logWasEmpty: boolean;
}

export interface Destination {
  readonly players: readonly KnownPlayer[];
  readonly log: AsyncIterable<GameRecord>;
  readonly calendar: Calendar;
  readonly importer: Participant;
  readonly now: Date;
}

class Counter {
  private readonly counts = new Map<string, number>();

  /** Returns the new count. */
  add(key: string, amount: number): number {
    const count = (this.counts.get(key) ?? 0) + amount;
    this.counts.set(key, count);
    return count;
  }
}

/** Sorts a file's games into new, known and skipped. It writes nothing. */
export async function planImport(
  incoming: Incoming,
  { players, log, calendar, importer, now }: Destination,
): Promise<ImportPlan> {
  const likenessByUid = new Map<string, string>();
  const unclaimed = new Counter();
  for await (const { uid, game } of log) {
    const alike = duplicateKey(game);
    likenessByUid.set(uid, alike);
    unclaimed.add(alike, 1);
  }

  const skipped = [...incoming.skipped];
  let known = 0;

  // Ids first, so that a logged game which one row claims by its id is not also claimed by another's likeness.
  const unmatched: (readonly [uid: string, game: IncomingGame])[] = [];
  const firstWithUid = new Map<string, string>();
  const repeats = new Counter();
  await forEachYielding(incoming.games, (game) => {
    const uid = game.uid ?? rowUid(game, calendar, repeats);
    const [twin, logged] = [firstWithUid.get(uid), likenessByUid.get(uid)];
    if (twin) return void skipped.push({ where: game.where, reason: `It has the same id as ${twin.toLowerCase()}.` });
    firstWithUid.set(uid, game.where);
    if (logged === undefined) return void unmatched.push([uid, game]);
    unclaimed.add(logged, -1);
    known++;
  });

  const roster = new ImportPlayers(players);
  const fresh: GameRecord[] = [];
  const newPlayers = new Set<Participant>();
  await forEachYielding(unmatched, ([uid, source]) => {
    const record = orRefusal(() => toRecord(uid, source, roster, importer, now));
    if (record instanceof Refusal) return void skipped.push({ where: source.where, reason: record.message });
    if (source.uid === undefined && unclaimed.add(duplicateKey(record.game), -1) >= 0) return void known++;
    fresh.push(record);
    for (const player of [...record.game.seats.map((seat) => seat.player), record.enteredBy, record.editedBy]) {
      if (player && player.id < 0) newPlayers.add(player);
    }
    if (newPlayers.size > MAX_NEW_PLAYERS) {
      throw new Refusal(
        `This file has more than ${formatCount(MAX_NEW_PLAYERS)} new players, the limit for one import. Check that its name columns hold names.`,
      );
    }
  });

  const position = ({ where }: Skipped): number => Number.parseInt(where.slice(where.indexOf(" ")), 10);
  skipped.sort((a, b) => position(a) - position(b));
  return { fresh, known, skipped, newPlayers: [...newPlayers], logWasEmpty: likenessByUid.size === 0 };
}

/** The same time, players and scores. To the minute, because spreadsheets drop seconds when they save. */
function duplicateKey({ playedAt, seats }: ScoreGame): string {
  const results = seats.map(({ player, result }) => `${player?.id}=${result.score}`).sort();
  return [Math.floor(playedAt.getTime() / 60_000), ...results].join();
}

/**
 * An id for a row that has none, made from what the row says and how often it has been said. The row is then
 * known again even after its game was corrected, its guest merged, or the place's time zone changed.
 */
function rowUid({ playedAt, seats }: IncomingGame, calendar: Calendar, repeats: Counter): string {
  const results = seats.map(({ player, result }) => `${player?.key ?? ""}=${result.score}`).sort();
  const digest = createHash("sha256")
    .update([calendar.minute(playedAt), ...results].join("\n"))
    .digest()
    .toString("hex", 0, 12);
  return `row-${digest}-${repeats.add(digest, 1)}`;
}

function toRecord(
  uid: string,
  source: IncomingGame,
  roster: ImportPlayers,
  importer: Participant,
  now: Date,
): GameRecord {
  const { history } = source;
  const seats = source.seats.map(({ player, result }) => ({ player: roster.find(player), result }));
  return {
    uid,
    game: new ScoreGame(seats, source.playedAt),
    sheet: source.sheet ?? null,
    enteredAt: history?.enteredAt ?? now,
    enteredBy: history ? roster.find(history.enteredBy) : importer,
    editedAt: history?.editedAt ?? null,
    editedBy: roster.find(history?.editedBy ?? null),
  };
}
