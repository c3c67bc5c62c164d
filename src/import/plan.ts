import type { KnownPlayer } from "../db/scores/roster.ts";
import { allOrRefuse, orRefusal, Refusal } from "../domain/refusal.ts";
import { newGame, withSaidWinner } from "../domain/scores/game-changes.ts";
import type { LoggedGame, Stamp } from "../domain/scores/logged-game.ts";
import { LOST_CITIES, type Title } from "../domain/scores/title.ts";
import { winnersOf } from "../domain/scores/winners.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Choices } from "../formats/choices.ts";
import type { IncomingGame, IncomingPlayer, Remark } from "../formats/incoming.ts";
import type { ReadFile } from "../formats/worker/read-in-worker.ts";
import { forEachYielding } from "../runtime/event-loop.ts";
import { KnownGames } from "./known-games.ts";
import { NewGames } from "./new-games.ts";
import { ImportPlayers } from "./players.ts";
import { ImportTitles } from "./titles.ts";

const OVERRULED = `In ${LOST_CITIES} the highest score wins and ties share the win, so its own winner is not kept.`;

export interface ImportPlan {
  readonly fresh: NewGames;
  /** The new games themselves. They are made again from the file, because 100,000 would take much memory to keep. */
  freshBatches(): Iterable<LoggedGame[]>;
  readonly known: number;
  /** How many games look like one in the log that has another time. The person may leave those out. */
  readonly lookalikes: number;
  readonly skipped: readonly Remark[];
  /** About the new games. */
  readonly remarks: readonly Remark[];
  readonly openRules: readonly Title[];
  readonly logWasEmpty: boolean;
}

export interface Destination {
  readonly players: readonly KnownPlayer[];
  readonly log: AsyncIterable<LoggedGame>;
  readonly calendar: Calendar;
  /** For games whose file does not say who entered them. */
  readonly imported: Stamp;
}

/** Sorts a file's games into new, known and skipped. It writes nothing. */
export async function planImport(file: ReadFile, choices: Choices, destination: Destination): Promise<ImportPlan> {
  const { calendar, imported } = destination;
  const logged = new KnownGames(calendar);
  const titles = new ImportTitles(choices.lowestTitles);
  const roster = new ImportPlayers(destination.players);
  for await (const game of destination.log) {
    titles.know(game);
    logged.know(game);
  }

  const [skipped, remarks] = [[...file.findings.skipped], [] as Remark[]];
  let [known, lookalikes] = [0, 0];
  /** The uids of the games that may still be new, by their place in the file. */
  const pending = new Map<string, string>();
  const build = (source: IncomingGame, uid: string): LoggedGame | Refusal => {
    const rules = titles.find(source);
    return orRefusal(() => toLoggedGame({ ...source, ...rules, uid }, roster, imported));
  };
  const sift = (isNew: (game: LoggedGame, source: IncomingGame) => boolean): Promise<void> =>
    forEachYielding(file.batches(), (batch) => {
      for (const source of batch) {
        const uid = pending.get(source.where);
        if (uid === undefined) continue;
        const game = build(source, uid);
        if (game instanceof Refusal) skipped.push({ where: source.where, reason: game.message });
        else if (isNew(game, source)) continue;
        else known++;
        pending.delete(source.where);
      }
    });

  // The surest matches come first: by id, then by minute and result, and last by day and result.
  const firstWithUid = new Map<string, string>();
  await forEachYielding(file.batches(), (batch) => {
    for (const source of batch) {
      const [uid, { where }] = [logged.uidOf(source), source];
      const earlier = firstWithUid.get(uid);
      if (earlier) skipped.push({ where, reason: `It has the same id as ${earlier.toLowerCase()}.` });
      else if (logged.matchUid(uid)) known++;
      else pending.set(where, uid);
      if (!earlier) firstWithUid.set(uid, where);
    }
  });
  if (!logged.isEmpty) await sift((game, { uid }) => uid !== undefined || !logged.matchMinute(game));

  const findLookalike = await logged.lookalikeFinder(file.findings.sheet?.lacks.date ?? false);
  const fresh = new NewGames();
  await sift((game, source) => {
    const twin = findLookalike(game);
    if (twin) lookalikes++;
    if (twin && choices.lookalikes === "known") return false;
    const alike = twin ? [`It looks like the game that is logged for ${calendar.minute(twin)}.`] : [];
    remarks.push(...[...alike, ...remarksOn(game, source)].map((reason) => ({ where: source.where, reason })));
    fresh.add(game);
    return true;
  });

  const position = ({ where }: Remark): number => Number.parseInt(where.slice(where.indexOf(" ")), 10);
  return {
    fresh,
    *freshBatches() {
      for (const batch of file.batches()) {
        yield batch.flatMap((source) => {
          const uid = pending.get(source.where);
          return uid === undefined ? [] : allOrRefuse([build(source, uid)]);
        });
      }
    },
    known,
    lookalikes,
    skipped: skipped.sort((a, b) => position(a) - position(b)),
    remarks,
    openRules: [...titles.openRules.values()],
    logWasEmpty: logged.isEmpty,
  };
}

function remarksOn(game: LoggedGame, { saidWinner, remarks = [] }: IncomingGame): readonly string[] {
  const said = saidWinner ? winnersOf({ ...game, chosenWinner: saidWinner }) : [];
  return said.length > 0 && said.join() !== winnersOf(game).join() ? [...remarks, OVERRULED] : remarks;
}

function toLoggedGame(
  source: IncomingGame & Pick<LoggedGame, "uid" | "lowestWins">,
  roster: ImportPlayers,
  imported: Stamp,
): LoggedGame {
  const { uid, where, remarks, saidWinner, entered, edited, ...rest } = source;
  const play = { ...rest, seats: rest.seats.map(({ player, result }) => ({ player: roster.find(player), result })) };
  const lookUp = ({ at, by }: Stamp<IncomingPlayer>): Stamp => ({ at, by: roster.find(by) });
  const game = newGame(saidWinner ? withSaidWinner(play, saidWinner) : play, entered ? lookUp(entered) : imported);
  return { ...game, uid, edited: edited ? lookUp(edited) : null };
}
