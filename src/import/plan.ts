import { createHash } from "node:crypto";
import type { KnownPlayer } from "../db/scores/roster.ts";
import { orRefusal, Refusal } from "../domain/refusal.ts";
import { newGame, withSaidWinner } from "../domain/scores/game-changes.ts";
import { type LoggedGame, type Participant, playersOf, resultsKey, type Stamp } from "../domain/scores/logged-game.ts";
import { LOST_CITIES, type Title } from "../domain/scores/title.ts";
import { winnersOf } from "../domain/scores/winners.ts";
import { formatCount } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Choices } from "../formats/choices.ts";
import type { IncomingGame, IncomingPlayer, Remark } from "../formats/incoming.ts";
import type { ReadFile } from "../formats/worker/read-in-worker.ts";
import { forEachYielding } from "../runtime/event-loop.ts";
import { KnownGames } from "./known-games.ts";
import { ImportPlayers } from "./players.ts";
import { ImportTitles } from "./titles.ts";

const MAX_NEW_PLAYERS = 5000;
const OVERRULED = `In ${LOST_CITIES} the highest score wins and ties share the win, so its own winner is not kept.`;

export interface ImportPlan {
  readonly fresh: readonly LoggedGame[];
  /** Differs between two plans that would log different games. */
  readonly digest: string;
  readonly known: number;
  /** How many games look like one in the log that has another time. The person may leave those out. */
  readonly lookalikes: number;
  readonly skipped: readonly Remark[];
  /** About the new games. */
  readonly remarks: readonly Remark[];
  readonly newPlayers: readonly Participant[];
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

  const skipped = [...file.findings.skipped];
  let known = 0;
  // Ids are matched first, because they are surer than times and results.
  const unknownIds: { game: LoggedGame; where: string; hasId: boolean; notes: readonly string[] | undefined }[] = [];
  const firstWithUid = new Map<string, string>();
  await forEachYielding(file.games(), (source) => {
    const { where } = source;
    const uid = logged.uidOf(source);
    const earlier = firstWithUid.get(uid);
    if (earlier) return void skipped.push({ where, reason: `It has the same id as ${earlier.toLowerCase()}.` });
    firstWithUid.set(uid, where);
    if (logged.matchUid(uid)) return void known++;
    const rules = titles.find(source);
    const game = orRefusal(() => toLoggedGame({ ...source, ...rules, uid }, roster, imported));
    if (game instanceof Refusal) return void skipped.push({ where, reason: game.message });
    const said = source.saidWinner && winnersOf({ ...game, chosenWinner: source.saidWinner });
    const isOverruled = said?.length && said.join() !== winnersOf(game).join();
    const notes = isOverruled ? [...(source.remarks ?? []), OVERRULED] : source.remarks;
    unknownIds.push({ game, where, hasId: source.uid !== undefined, notes });
  });

  const unknown: typeof unknownIds = [];
  await forEachYielding(unknownIds, (entry) => {
    if (!entry.hasId && logged.matchMinute(entry.game)) known++;
    else unknown.push(entry);
  });

  const findLookalike = await logged.lookalikeFinder(file.findings.sheet?.lacks.date ?? false);
  const [fresh, remarks, newPlayers] = [[] as LoggedGame[], [] as Remark[], new Set<Participant>()];
  const digest = createHash("sha256");
  let lookalikes = 0;
  await forEachYielding(unknown, ({ game, where, notes = [] }) => {
    const twin = findLookalike(game);
    if (twin) lookalikes++;
    if (twin && choices.lookalikes === "known") return void known++;
    if (twin) remarks.push({ where, reason: `It looks like the game that is logged for ${calendar.minute(twin)}.` });
    remarks.push(...notes.map((reason) => ({ where, reason })));
    fresh.push(game);
    digest.update(`${game.uid} ${game.playedAt.getTime()} ${game.lowestWins} ${resultsKey(game)}\n`);
    for (const player of [...playersOf(game), game.entered.by, game.edited?.by]) {
      if (player && player.id < 0) newPlayers.add(player);
    }
    if (newPlayers.size > MAX_NEW_PLAYERS) throw tooManyPlayers();
  });

  const position = ({ where }: Remark): number => Number.parseInt(where.slice(where.indexOf(" ")), 10);
  return {
    fresh,
    digest: digest.digest("base64url"),
    known,
    lookalikes,
    skipped: skipped.sort((a, b) => position(a) - position(b)),
    remarks,
    newPlayers: [...newPlayers],
    openRules: [...titles.openRules.values()],
    logWasEmpty: logged.isEmpty,
  };
}

function tooManyPlayers(): Refusal {
  return new Refusal(
    `This file has more than ${formatCount(MAX_NEW_PLAYERS)} new players, the limit for one import. Check that its name columns hold names.`,
  );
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
