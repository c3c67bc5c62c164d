import { createHash } from "node:crypto";
import type { Log } from "../db/log/log.ts";
import { BLANK_PLAY, checkPlay, type Game, mapGame, namedIn } from "../domain/log/game.ts";
import {
  type ChosenWinner,
  isCooperative,
  isFullyScored,
  listedWinners,
  outcomeOf,
  withWinner,
} from "../domain/log/outcome.ts";
import type { Player } from "../domain/log/player.ts";
import type { Roster } from "../domain/log/roster.ts";
import { orRefusal, Refusal } from "../domain/refusal.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Choices } from "../formats/choices.ts";
import type { Findings, IncomingGame, IncomingPlayer, ReadFile, Remark } from "../formats/incoming.ts";
import { logTooLong, MAX_GAMES } from "../formats/limits.ts";
import { forEachYielding } from "../runtime/event-loop.ts";
import { checkNewNames, FileTitles, findPlayer, type OpenRule } from "./file-names.ts";
import { KnownGames } from "./known-games.ts";
import type { Upload } from "./uploads.ts";

export interface ImportPlan {
  /** The games that the log does not have yet. */
  readonly fresh: readonly Game[];
  readonly newPlayers: readonly Player[];
  readonly known: number;
  /** How many games look like one in the log that has another time. The person may leave those out. */
  readonly lookalikes: number;
  /** Matches a game to one of the log's that no other has matched, by day and result. It gives that one's minute. */
  findTwin(game: Game): string | undefined;
  readonly skipped: readonly Remark[];
  /** About the new games. */
  readonly remarks: readonly Remark[];
  readonly openRules: readonly OpenRule[];
  /** The export's time zone, if this place will take it over. */
  readonly adoptedZone: string | undefined;
  /** Stands for all that `Import` would do. The button holds it, and so can only do what its preview shows. */
  readonly fingerprint: string;
}

export interface ImportPreview extends Omit<Upload, "file"> {
  readonly findings: Findings;
  readonly plan: ImportPlan;
  readonly calendar: Calendar;
}

interface Candidate {
  readonly source: IncomingGame;
  readonly game: Game;
}

export async function previewImport(
  { fileName, choices }: Upload,
  file: ReadFile,
  log: Log,
  now: Date,
): Promise<ImportPreview> {
  const plan = await planImport(file, choices, log, now);
  return { fileName, choices, findings: file.findings, plan, calendar: log.calendar };
}

/** Sorts a file's games into new, known and skipped. It writes nothing. */
async function planImport(file: ReadFile, choices: Choices, log: Log, now: Date): Promise<ImportPlan> {
  const { findings } = file;
  const logged = new KnownGames(log.calendar, new Set(await log.erasedUids()));
  let logSize = 0;
  for await (const game of log.all()) {
    logged.know(game);
    logSize++;
  }

  const { roster, calendar } = log;
  const titles = new FileTitles(log.titles, file.games, choices);
  const skipped = [...findings.skipped];
  const firstWithUid = new Map<string, string>();
  const candidates: Candidate[] = [];
  let known = 0;

  // The surest matches come first: by id, then by minute and result, and last by day and result.
  await forEachYielding(file.games, (source) => {
    const { where } = source;
    const uid = logged.uidOf(source);
    const earlier = firstWithUid.get(uid);
    if (earlier) {
      skipped.push({ where, reason: `It has the same id as ${earlier.toLowerCase()}.` });
      return;
    }
    firstWithUid.set(uid, where);
    if (logged.matchUid(uid)) {
      known++;
      return;
    }
    const game = orRefusal(() => toGame(source, uid, titles, roster, now));
    if (game instanceof Refusal) skipped.push({ where, reason: game.message });
    else candidates.push({ source, game });
  });

  const sameMinute = logged.matcher("2021-08-31 13:37".length);
  const unmatched: Candidate[] = [];
  await forEachYielding(candidates, (candidate) => {
    if (candidate.source.uid === undefined && sameMinute(candidate.game)) known++;
    else unmatched.push(candidate);
  });

  // Any day will do for a sheet without dates, whose date the person may give differently each time.
  const findTwin = logged.matcher(findings.sheet?.lacks.date ? 0 : "2021-08-31".length);
  const fresh: Game[] = [];
  const remarks: Remark[] = [];
  const players = new Set<Player>();
  const digest = createHash("sha256");
  let lookalikes = 0;
  await forEachYielding(unmatched, ({ source, game }) => {
    const twin = findTwin(game);
    if (twin) lookalikes++;
    if (twin && choices.lookalikes === "known") {
      known++;
      return;
    }
    if (twin) remarks.push({ where: source.where, reason: `It looks like the game that is logged for ${twin}.` });
    for (const reason of source.remarks ?? []) remarks.push({ where: source.where, reason });
    fresh.push(game);
    for (const player of namedIn(game)) players.add(player);
    digest.update(describe(game));
  });

  const newPlayers = [...players].filter((player) => player.id < 0 && player !== roster.caller);
  checkNewNames(newPlayers.length, "players");
  if (fresh.length > 0 && logSize + fresh.length > MAX_GAMES) throw logTooLong();
  // A group that moves in with its export should see the same times as before.
  const adoptsZone = logSize === 0 && log.timeZone === null && findings.timeZone !== calendar.zone.name;
  const adoptedZone = adoptsZone ? findings.timeZone : undefined;
  return {
    fresh,
    newPlayers,
    known,
    lookalikes,
    findTwin,
    skipped: skipped.sort((a, b) => positionOf(a) - positionOf(b)),
    remarks,
    openRules: [...titles.openRules.values()],
    adoptedZone,
    fingerprint: digest.update(String(adoptedZone)).digest("base64url").slice(0, 16),
  };
}

function toGame(source: IncomingGame, uid: string, titles: FileTitles, roster: Roster, now: Date): Game {
  const { where, remarks, saidWinner, ...fields } = source;
  const { title, lowestWins } = titles.of(source);
  const whole = {
    enteredAt: now,
    enteredBy: null,
    editedAt: null,
    editedBy: null,
    ...BLANK_PLAY,
    ...fields,
    uid,
    lowestWins,
  };
  const named = mapGame(whole, (player: IncomingPlayer) => findPlayer(roster, player), title);
  const game = source.enteredAt ? named : { ...named, enteredBy: roster.caller };
  checkPlay(game);
  return saidWinner ? withSaidWinner(game, saidWinner) : game;
}

/** Who won according to another program is stored only where the scores would not say the same. */
function withSaidWinner(game: Game, saidWinner: ChosenWinner): Game {
  const said = { ...game, ...withWinner(game.seats, saidWinner) };
  const scoresAgree = isFullyScored(game) && listedWinners(said).join() === listedWinners(game).join();
  return scoresAgree && !isCooperative(outcomeOf(said)) ? game : said;
}

/** It has no ids, since those of new players and titles differ from one reading of the place to the next. */
function describe(game: Game): string {
  const seats = game.seats.map(({ player, score }) => `${player?.userId ?? player?.name}=${score}`);
  const { uid, playedAt, title, lowestWins } = game;
  return JSON.stringify([uid, playedAt, title.name, lowestWins, seats, listedWinners(game)]);
}

function positionOf({ where }: Remark): number {
  return Number.parseInt(where.slice(where.indexOf(" ")), 10);
}
