import { createHash } from "node:crypto";
import type { KnownPlayer } from "../db/scores/roster.ts";
import { orRefusal, Refusal } from "../domain/refusal.ts";
import { newGame } from "../domain/scores/game-changes.ts";
import { type LoggedGame, type Participant, type Play, resultsKey, type Stamp } from "../domain/scores/logged-game.ts";
import { LOST_CITIES } from "../domain/scores/title.ts";
import { formatCount, nameKey } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Incoming, IncomingGame, IncomingPlayer, Skipped } from "../formats/incoming.ts";
import { forEachYielding } from "../runtime/event-loop.ts";
import { ImportPlayers } from "./players.ts";
import { ImportTitles } from "./titles.ts";

const MAX_NEW_PLAYERS = 5000;

export interface ImportPlan {
  readonly fresh: readonly LoggedGame[];
  readonly known: number;
  readonly skipped: readonly Skipped[];
  readonly newPlayers: readonly Participant[];
  readonly logWasEmpty: boolean;
}

export interface Destination {
  readonly players: readonly KnownPlayer[];
  readonly log: AsyncIterable<LoggedGame>;
  readonly calendar: Calendar;
  /** For games whose file does not say who entered them. */
  readonly imported: Stamp;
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
  { players, log, calendar, imported }: Destination,
): Promise<ImportPlan> {
  const keyByUid = new Map<string, string>();
  const unmatchedInLog = new Counter();
  const titles = new ImportTitles();
  for await (const game of log) {
    titles.know(game.title);
    const key = duplicateKey(game);
    keyByUid.set(game.uid, key);
    unmatchedInLog.add(key, 1);
  }

  const skipped = [...incoming.skipped];
  let known = 0;

  // Each logged game accounts for one row at most. Ids are matched first, because they are surer than duplicate keys.
  const unknownIds: (readonly [uid: string, game: IncomingGame])[] = [];
  const firstWithUid = new Map<string, string>();
  const repeats = new Counter();
  await forEachYielding(incoming.games, (game) => {
    const uid = game.uid ?? rowUid(game, calendar, repeats);
    const [earlier, logged] = [firstWithUid.get(uid), keyByUid.get(uid)];
    if (earlier)
      return void skipped.push({ where: game.where, reason: `It has the same id as ${earlier.toLowerCase()}.` });
    firstWithUid.set(uid, game.where);
    if (logged === undefined) return void unknownIds.push([uid, game]);
    unmatchedInLog.add(logged, -1);
    known++;
  });

  const roster = new ImportPlayers(players);
  const fresh: LoggedGame[] = [];
  const newPlayers = new Set<Participant>();
  await forEachYielding(unknownIds, ([uid, source]) => {
    const title = titles.find(source.title);
    const game = orRefusal(() => toLoggedGame(uid, { ...source, title }, roster, imported));
    if (game instanceof Refusal) return void skipped.push({ where: source.where, reason: game.message });
    if (source.uid === undefined && unmatchedInLog.add(duplicateKey(game), -1) >= 0) return void known++;
    fresh.push(game);
    for (const player of [...game.seats.map((seat) => seat.player), game.entered.by, game.edited?.by]) {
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
  return { fresh, known, skipped, newPlayers: [...newPlayers], logWasEmpty: keyByUid.size === 0 };
}

/** Equal for games with the same minute, title, players and result. Spreadsheets drop the seconds when they save. */
function duplicateKey(game: Play): string {
  return `${Math.floor(game.playedAt.getTime() / 60_000)},${resultsKey(game)}`;
}

/**
 * An id for a row that has none, made from its contents and the count of equal rows so far. The row is then
 * known again even after its game was corrected, its guest merged, or the place's time zone changed.
 */
function rowUid({ title, playedAt, seats }: IncomingGame, calendar: Calendar, repeats: Counter): string {
  const results = seats.map(({ player, result }) => `${player?.key ?? ""}=${result?.score}`).sort();
  // Stored ids of Lost Cities rows were made without a title, and must come out the same.
  if (title !== LOST_CITIES) results.push(nameKey(title));
  const digest = createHash("sha256")
    .update([calendar.minute(playedAt), ...results].join("\n"))
    .digest()
    .toString("hex", 0, 12);
  return `row-${digest}-${repeats.add(digest, 1)}`;
}

function toLoggedGame(uid: string, source: IncomingGame, roster: ImportPlayers, imported: Stamp): LoggedGame {
  const { where, entered, edited, ...play } = source;
  const seats = play.seats.map(({ player, result }) => ({ player: roster.find(player), result }));
  const lookUp = ({ at, by }: Stamp<IncomingPlayer>): Stamp => ({ at, by: roster.find(by) });
  const game = newGame({ ...play, seats }, entered ? lookUp(entered) : imported);
  return { ...game, uid, edited: edited ? lookUp(edited) : null };
}
