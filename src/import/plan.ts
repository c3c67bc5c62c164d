// Sorts a file's games into new, corrected, known and skipped. It writes nothing.
import { createHash } from "node:crypto";
import type { Log } from "../db/log/log.ts";
import type { Step } from "../domain/log/change.ts";
import { checkPlay, type Game, namedIn, type StoredGame } from "../domain/log/game.ts";
import {
  type ChosenWinner,
  chosenWinnerOf,
  isCooperative,
  isFullyScored,
  listedWinners,
  outcomeOf,
  withWinner,
} from "../domain/log/outcome.ts";
import type { Player } from "../domain/log/player.ts";
import type { Title } from "../domain/log/title.ts";
import { orRefusal, Refusal } from "../domain/refusal.ts";
import { formatCount } from "../domain/text.ts";
import type { IncomingGame, IncomingPlayer, ReadFile, Remark } from "../formats/incoming.ts";
import { logTooLong, MAX_GAMES } from "../formats/limits.ts";
import { type Answers, type Question, Questions } from "../formats/questions.ts";
import { chunks } from "../runtime/chunks.ts";
import { forEachYielding } from "../runtime/event-loop.ts";
import { type Correction, contentOf, corrected } from "./corrections.ts";
import { checkNewNames, FileNames } from "./file-names.ts";
import { type FileRow, KnownGames } from "./known-games.ts";

/** The history keeps each one whole, before and after. */
const MAX_CORRECTIONS = 5000;
const READ_AT_ONCE = 1000;

export interface ImportPlan {
  /** The games that the log does not have yet. */
  readonly fresh: readonly Game[];
  readonly corrections: readonly Correction[];
  readonly robots: readonly Player[];
  readonly setupSteps: readonly Step[];
  readonly newPlayers: readonly Player[];
  /** It counts the lookalikes and corrections that are left out. */
  readonly known: number;
  /** Whether or not they are left out. */
  readonly counts: Readonly<Record<"lookalikes" | "corrections" | "removed", number>>;
  readonly skipped: readonly Remark[];
  readonly remarks: readonly Remark[];
  /** The reader's, and its own. */
  readonly questions: readonly Question[];
  /** The export's time zone, if this place will take it over. */
  readonly adoptedZone: string | undefined;
  /** `Import` would change nothing. */
  readonly isEmpty: boolean;
  /** Stands for all that `Import` would do. The button holds it, and so can only do what its preview shows. */
  readonly fingerprint: string;
}

export function planImport(file: ReadFile, answers: Answers, log: Log, now: Date): Promise<ImportPlan> {
  return new Planner(file, answers, log, now).plan();
}

class Planner {
  private readonly questions: Questions;
  private readonly fresh: Game[] = [];
  private readonly corrections: Correction[] = [];
  private readonly counts = { lookalikes: 0, corrections: 0, removed: 0 };
  private readonly skipped: Remark[];
  private readonly remarks: Remark[] = [];
  /** The first row for each name that the log keeps. */
  private readonly keptNames = new Map<string, string>();
  private known = 0;
  private trustsWinnerColumn: boolean | undefined;

  constructor(
    private readonly file: ReadFile,
    private readonly answers: Answers,
    private readonly log: Log,
    private readonly now: Date,
  ) {
    this.questions = new Questions(answers, [...file.findings.questions]);
    this.skipped = [...file.findings.skipped];
  }

  async plan(): Promise<ImportPlan> {
    const { file, log, fresh, corrections } = this;
    const { findings } = file;
    const logged = await KnownGames.of(log);
    const names = await FileNames.find(log, file, this.questions);
    const rows = await this.toRows(names, logged);
    await logged.match(rows, findings.isUndated === true);
    const changed: FileRow[] = [];
    await forEachYielding(rows, (row) => {
      if (this.mayCorrect(row)) changed.push(row);
      else this.addIfNew(row, logged);
    });
    await this.correctAll(changed, logged);
    names.adoptAliases(findings.aliases ?? [], fresh);

    const written = [...fresh, ...corrections.map(({ after }) => after)];
    const players = new Set<Player>();
    const digest = createHash("sha256");
    await forEachYielding(written, (game) => {
      for (const player of namedIn(game)) players.add(player);
      digest.update(describe(game));
    });
    const newPlayers = [...players].filter((player) => player.id < 0 && player !== log.roster.caller);
    checkNewNames(newPlayers.length, "players");
    if (fresh.length > 0 && logged.count + fresh.length > MAX_GAMES) throw logTooLong();

    const robots = [...names.robots].filter((robot) => players.has(robot) || !this.isNew(robot));
    // A group that moves in with its export should see the same times as before.
    const adoptsZone = logged.count === 0 && log.timeZone === null && findings.timeZone !== log.calendar.zone.name;
    const adoptedZone = adoptsZone ? findings.timeZone : undefined;
    const isOpen = this.questions.asked.some((question) => question.isOpen);
    return {
      fresh,
      corrections,
      robots,
      setupSteps: [...names.setupSteps.values()],
      newPlayers,
      known: this.known,
      counts: this.counts,
      skipped: this.skipped.sort(byPosition),
      remarks: this.remarks.sort(byPosition),
      questions: this.questions.asked,
      adoptedZone,
      isEmpty: written.length + robots.length === 0,
      fingerprint: digest.update([adoptedZone, robots.length, isOpen].join()).digest("base64url").slice(0, 16),
    };
  }

  private async toRows(names: FileNames, logged: KnownGames): Promise<FileRow[]> {
    const firstWithUid = new Map<string, string>();
    const rows: FileRow[] = [];
    await forEachYielding(this.file.games, (source) => {
      const { where } = source;
      const earlier = source.uid && firstWithUid.get(source.uid);
      if (earlier) {
        this.skipped.push({ where, reason: `It has the same id as ${earlier.toLowerCase()}.` });
        return;
      }
      if (source.uid) firstWithUid.set(source.uid, where);
      const uid = source.uid ?? logged.stemOf(source);
      const game = orRefusal(() => this.toGame(source, uid, names));
      if (!(game instanceof Refusal)) rows.push({ source, game });
      else if (logged.has(uid)) this.known++;
      else this.skipped.push({ where, reason: game.message });
    });
    return rows;
  }

  private toGame(source: IncomingGame, uid: string, names: FileNames): Game {
    const { caller } = this.log.roster;
    const find = (player: IncomingPlayer | null | undefined): Player | null => (player ? names.player(player) : null);
    const title = names.title(source.title);
    const game = {
      uid,
      title,
      lowestWins: source.lowestWins ?? title.lowestWins,
      playedAt: source.playedAt,
      writtenAt: source.writtenAt,
      seats: source.seats.map((seat) => ({ ...seat, player: find(seat.player) })),
      result: source.result ?? null,
      note: source.note ?? null,
      // A note from another program is the importer's, so that erasing them deletes it.
      noteBy: source.note && source.noteBy === undefined ? caller : find(source.noteBy),
      sheet: source.sheet ?? null,
      enteredAt: source.enteredAt ?? this.now,
      enteredBy: source.enteredAt ? find(source.enteredBy) : caller,
      editedAt: source.editedAt ?? null,
      editedBy: find(source.editedBy),
    };
    const decided = source.saidWinner ? withSaidWinner(game, source.saidWinner) : game;
    checkPlay(decided);
    return decided;
  }

  private mayCorrect({ source, game, match }: FileRow): boolean {
    if (match?.by !== "id" || match.known.isFixed || match.known.isRemoved) return false;
    return source.disputedWinner !== undefined || match.known.content !== contentOf(game, this.log.calendar);
  }

  private addIfNew(row: FileRow, logged: KnownGames): void {
    const { source, game, match } = row;
    const { where } = source;
    if (match?.by === "likeness") {
      this.counts.lookalikes++;
      const { minute, isRemoved } = match.known;
      this.remarks.push({
        where,
        reason: `It looks like the game that ${isRemoved ? "was" : "is"} logged for ${minute}.`,
      });
    }
    if (match && (match.by !== "likeness" || this.answers.lookalikes !== "add")) {
      this.known++;
      if (match.known.isRemoved && match.by !== "likeness") this.counts.removed++;
      return;
    }
    for (const reason of source.remarks ?? []) this.remarks.push({ where, reason });
    this.fresh.push({ ...this.withDisputeSettled(game, source), uid: logged.uidFor(row) });
  }

  private async correctAll(rows: readonly FileRow[], logged: KnownGames): Promise<void> {
    const { log } = this;
    for (const some of chunks(rows, READ_AT_ONCE)) {
      const games = await log.byIds(some.map(({ match }) => Number(match?.known.id)));
      await forEachYielding(some, (row) => {
        const before = games.get(Number(row.match?.known.id));
        const mistake = before && orRefusal(() => this.correct(before, row, logged));
        if (mistake instanceof Refusal) this.skipped.push({ where: row.source.where, reason: mistake.message });
      });
    }
    for (const [reason, where] of this.keptNames) this.remarks.push({ where, reason });
  }

  private correct(before: StoredGame, row: FileRow, logged: KnownGames): void {
    const { calendar } = this.log;
    const merged = corrected(before, row.game, (named) => this.isNew(named), calendar);
    for (const reason of merged.keptNames) this.keptNames.set(reason, this.keptNames.get(reason) ?? row.source.where);
    const after = this.withDisputeSettled(merged.game, row.source, before);
    checkPlay(after);
    const differs = contentOf(after, calendar) !== contentOf(before, calendar);
    if (differs) this.counts.corrections++;
    if (!differs || this.answers.corrections === "leave") {
      this.known++;
      return;
    }
    if (this.corrections.length === MAX_CORRECTIONS)
      throw new Refusal(
        `One import corrects up to ${formatCount(MAX_CORRECTIONS)} games. Send the file again for the rest.`,
      );
    // The game takes the uid of its changed row, which then finds it whatever else happens to it.
    const uid = before.uid.startsWith(row.game.uid) ? before.uid : logged.uidFor(row);
    this.corrections.push({ before, after: { ...after, uid } });
  }

  /** In an export, `Winner` and the scores disagree when one was changed. The logged game may show which. */
  private withDisputeSettled<G extends Game>(game: G, { disputedWinner, where }: IncomingGame, before?: Game): G {
    if (!disputedWinner) return game;
    const said = { ...game, ...withWinner(game.seats, disputedWinner) };
    const scoresOf = ({ seats }: Game): string => seats.map(({ score }) => score).join();
    if (before && listedWinners(said).join() === listedWinners(before).join() && !hasOtherChoice(game, before))
      return scoresOf(game) === scoresOf(before) ? said : game;
    this.trustsWinnerColumn ??=
      this.questions.one({
        name: "winner",
        label: "What says who won?",
        reason: `In ${where.toLowerCase()}, “Winner” does not follow from the other columns.`,
        options: { winner: "Column “Winner”", score: "The other columns" },
        likeliest: before ? "winner" : "score",
      }) === "winner";
    return this.trustsWinnerColumn ? said : game;
  }

  private isNew(named: Player | Title): boolean {
    const { roster, titles } = this.log;
    return "userId" in named ? roster.newGuests.includes(named) : titles.added.includes(named);
  }
}

/** Whether the row names a winner or has places, and so differs from the logged game by more than its scores. */
function hasOtherChoice(row: Game, logged: Game): boolean {
  const placesOf = ({ seats }: Game): string => seats.map(({ place }) => place).join();
  const chosen = chosenWinnerOf(row);
  return placesOf(row) !== placesOf(logged) || (chosen !== null && String(chosen) !== String(chosenWinnerOf(logged)));
}

/** Who won according to another program is stored only where the scores would not say the same. */
function withSaidWinner(game: Game, saidWinner: ChosenWinner): Game {
  const said = { ...game, ...withWinner(game.seats, saidWinner) };
  const scoresAgree = isFullyScored(game) && listedWinners(said).join() === listedWinners(game).join();
  return scoresAgree && !isCooperative(outcomeOf(said)) ? game : said;
}

/** It has no ids, since those of new players and titles differ from one reading of the place to the next. */
function describe({ uid, writtenAt, title, lowestWins, seats, result, note }: Game): string {
  const seated = seats.map(
    ({ player, score, team, place, isNamedWinner }) =>
      `${player?.userId ?? player?.name} ${score} ${team} ${place} ${isNamedWinner}`,
  );
  return `${uid} ${writtenAt} ${title.name} ${lowestWins} ${seated} ${result} ${note}\n`;
}

function byPosition(one: Remark, other: Remark): number {
  const positionOf = ({ where }: Remark): number => Number.parseInt(where.slice(where.indexOf(" ")), 10);
  return positionOf(one) - positionOf(other);
}
