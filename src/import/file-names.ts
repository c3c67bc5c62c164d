// A file's players and titles, as the place knows them or will. Those that only resemble one are a question.
import type { Log } from "../db/log/log.ts";
import { setupStep, type TitleStep } from "../domain/log/change.ts";
import { type Candidate, refOf } from "../domain/log/doubts.ts";
import { type Game, seatedIn } from "../domain/log/game.ts";
import { type Player, shownName } from "../domain/log/player.ts";
import { resembles } from "../domain/log/resemblance.ts";
import { type Fit, listCandidates } from "../domain/log/roster.ts";
import type { Title } from "../domain/log/title.ts";
import { namesLostCities } from "../domain/lost-cities/calculator.ts";
import { excerpt, quote, Refusal } from "../domain/refusal.ts";
import { readyMade } from "../domain/sheets/ready-made.ts";
import { formatCount, matchKey, nameKey } from "../domain/text.ts";
import type {
  FileGame,
  Findings,
  IncomingAlias,
  IncomingPlayer,
  IncomingTitle,
  ReadFile,
} from "../formats/incoming.ts";
import type { Option, Questions } from "../formats/questions.ts";
import { forEachYielding } from "../runtime/event-loop.ts";

const MAX_NEW_NAMES = 5000;
/** A name that fits more than these is hardly any of them. */
const MOST_CANDIDATES = 5;

export class FileNames {
  /** The guests whom the file calls robots, and the log does not yet. */
  readonly robots = new Set<Player>();
  private readonly players = new Map<IncomingPlayer, Player>();
  private readonly playersByKey = new Map<string, Player>();
  /** For the titles that the place has, and that get their sheet from the file. */
  readonly setupSteps = new Map<Title, TitleStep>();
  private readonly titles = new Map<string, Title>();
  private readonly options: Option[] = [];

  private constructor(
    private readonly log: Log,
    private readonly questions: Questions,
  ) {}

  static async find(log: Log, { games, findings }: ReadFile, questions: Questions): Promise<FileNames> {
    const names = new FileNames(log, questions);
    await names.findPlayers(games);
    await names.findTitles(games, findings);
    questions.ticks({
      name: "names",
      label: "Which are the same?",
      reason: "The others come in as new.",
      options: names.options,
    });
    return names;
  }

  player(incoming: IncomingPlayer): Player {
    const player = this.players.get(incoming) ?? this.findPlayer(incoming);
    this.players.set(incoming, player);
    if (incoming.isRobot && player.userId === null && !player.isRobot) this.robots.add(player);
    return player;
  }

  title({ name }: IncomingTitle): Title {
    return this.titles.get(name) as Title;
  }

  private findPlayer({ name, key, userId }: IncomingPlayer): Player {
    const { roster } = this.log;
    if (userId) return roster.member(userId, name);
    if (userId === null) {
      // An exported guest matches that guest, or whoever they were merged into, but never a member by their own name.
      const guest = roster.owners(name).find((player) => player.userId === null && nameKey(player.name) === key);
      return guest ?? roster.claims.get(name)[0]?.holder ?? roster.addGuest(name);
    }
    const meant = this.playersByKey.get(key) ?? this.fit(name).sure;
    if (meant) return meant;
    if (roster.owners(name).length === 0) {
      const guest = roster.addGuest(name);
      this.playersByKey.set(key, guest);
      return guest;
    }
    throw new Refusal(
      `${quote(name)} could be ${listCandidates(this.fit(name).candidates())}. Join them with \`/scores merge\`, or rename this one in the file.`,
    );
  }

  private fit(name: string): Fit {
    return this.log.roster.fitName({ kind: "name", name, asMember: name.startsWith("@") });
  }

  /** It runs before any guest is added, so a name is compared only with those known before this file. */
  private async findPlayers(games: readonly FileGame[]): Promise<void> {
    const unsure = new Map<string, string>();
    await forEachYielding(games, (game) => {
      for (const { name, key, userId } of seatedIn(game)) {
        if (userId !== undefined || unsure.has(key) || this.playersByKey.has(key)) continue;
        const { sure } = this.fit(name);
        if (sure) this.playersByKey.set(key, sure);
        else unsure.set(key, name);
      }
    });
    checkNewNames(unsure.size, "players");

    const candidates = new Map<string, Set<Player>>();
    await forEachYielding(unsure, ([key, name]) => {
      const fitting = this.fit(name).candidates();
      if (fitting.length > 0) candidates.set(key, new Set(fitting));
    });
    await forEachYielding(candidates.size > 0 ? games : [], (game) => {
      const keys = seatedIn(game).map(({ key }) => key);
      // A name does not mean anyone who sat in a game with it.
      for (const mate of keys.flatMap((key) => this.playersByKey.get(key) ?? [])) {
        for (const key of keys) candidates.get(key)?.delete(mate);
      }
    });
    for (const [key, fitting] of candidates) {
      const meant = this.ask(String(unsure.get(key)), [...fitting], fitting.size === 1);
      if (meant) this.playersByKey.set(key, meant);
    }
  }

  /** A title that the place has keeps its own rule, whatever the file says. */
  private async findTitles(games: readonly FileGame[], { isExport, setups }: Findings): Promise<void> {
    const { titles } = this.log;
    // Where a file has no rule for a new title, that of the game which was entered last stands for it.
    const lastEntered = new Map<string, FileGame>();
    for (const game of games) {
      const other = lastEntered.get(game.title.name);
      if (!(Number(other?.enteredAt) > Number(game.enteredAt))) lastEntered.set(game.title.name, game);
    }
    const named = [...lastEntered.keys()].map((name) => titles.named(name));
    checkNewNames(named.filter((title) => !title).length, "titles");

    const inFile = new Set(named);
    await forEachYielding(lastEntered, ([name, { title, lowestWins }]) => {
      const meant = isExport ? undefined : this.titleMeantBy(name, inFile);
      const known = meant ?? titles.named(name);
      const ownName = known?.name ?? name;
      // Another program's rows only add up, so a ready-made sheet does more. An export has the sheet that was chosen.
      const hasSheet = known?.setup || (!isExport && (readyMade(ownName) || namesLostCities(ownName)));
      const setup = hasSheet ? undefined : setups?.get(name);
      if (known && known.id > 0 && setup) this.setupSteps.set(known, { ...setupStep(known, setup), isFromFile: true });
      this.titles.set(name, known ?? titles.take(name, title.lowestWins ?? lowestWins, setup));
    });
  }

  /** A longer title is more often an expansion than the same game, so only a slip is likely. */
  private titleMeantBy(name: string, inFile: ReadonlySet<Title | undefined>): Title | undefined {
    const { sure, candidates } = this.log.titles.fit(name);
    if (sure) return sure;
    const others = candidates.filter((title) => !inFile.has(title));
    return this.ask(name, others, others.length === 1 && resembles(String(others[0]?.name), name));
  }

  /** Gives the answer, or else the likeliest. */
  private ask<T extends Candidate>(name: string, all: readonly T[], isFirstLikely: boolean): T | undefined {
    const candidates = all.slice(0, MOST_CANDIDATES);
    const [first] = candidates;
    if (!first) return undefined;
    const key = `${"userId" in first ? "player" : "title"} ${matchKey(name)}`;
    for (const candidate of candidates) {
      const label = `${excerpt(name)} → ${excerpt(shownName(candidate))}`;
      const description = "userId" in candidate ? candidate.username && `@${candidate.username}` : "A game";
      this.options.push({ label, description, key, value: refOf(candidate), isPicked: isFirstLikely });
    }
    const answer = this.questions.answer(key);
    if (answer === undefined) return isFirstLikely ? first : undefined;
    const meant = candidates.find((candidate) => refOf(candidate) === answer);
    this.log.doubts.remember(name, candidates, meant);
    return meant;
  }

  /** An export's aliases come with the players and titles of its new games. */
  adoptAliases(aliases: readonly IncomingAlias[], fresh: readonly Game[]): void {
    const inGames = new Set(aliases.length > 0 ? fresh.flatMap((game) => [game.title, ...seatedIn(game)]) : []);
    for (const alias of aliases) {
      const holder = "player" in alias ? this.findPlayer(alias.player) : this.log.titles.named(alias.title);
      if (holder && inGames.has(holder)) this.log.doubts.adopt(alias.name, holder);
    }
  }
}

export function checkNewNames(count: number, kind: "titles" | "players"): void {
  if (count <= MAX_NEW_NAMES) return;
  throw new Refusal(
    `This file has more than ${formatCount(MAX_NEW_NAMES)} new ${kind}, the limit for one import. Check that its columns hold ${kind}.`,
  );
}
