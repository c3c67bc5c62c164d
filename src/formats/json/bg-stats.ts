import { z } from "zod";
import { BLANK_SEAT, MAX_SEATS } from "../../domain/log/game.ts";
import { parseTitle } from "../../domain/log/title.ts";
import { LOST_CITIES, namesLostCities } from "../../domain/lost-cities/calculator.ts";
import { orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import { fitName, nameKey, stripUnstorable } from "../../domain/text.ts";
import { parseFileDate } from "../../domain/time/parse-date.ts";
import type { FileGame, Incoming, ReadOptions } from "../incoming.ts";
import { MAX_GAMES, MAX_ID_LENGTH, tooManyGames } from "../limits.ts";
import { LOST_CITIES_BGG_ID } from "./bg-stats-link.ts";
import { resultOf } from "./bg-stats-result.ts";
import { parseBgScore } from "./bg-stats-score.ts";
import { type BgSheet, readBgSheet, setupFrom } from "./bg-stats-sheet.ts";
import { parseShape, shortText } from "./parse-shape.ts";

const id = z.union([z.number(), z.string()]).transform(String);
const flag = z.union([z.boolean(), z.literal([0, 1]).transform(Boolean)]).nullish();
const withId = z.object({ id });
const boardGame = z.object({
  id,
  name: shortText.nullable().transform((name) => name ?? ""),
  bggId: id.nullish(),
  highestWins: flag,
  noPoints: flag,
  cooperative: flag,
});
/** What a play can do without is never a reason to skip it. */
const extra = id.nullish().catch(null);
const player = z.object({ id, name: shortText, isAnonymous: flag, metaData: extra });
const play = z.object({
  uuid: z.string().max(MAX_ID_LENGTH).nullish(),
  gameRefId: id,
  playDate: shortText,
  ignored: flag,
  scoringSetting: id.nullish(),
  usesTeams: flag.catch(null),
  comments: extra,
  board: extra,
  scoresheet: extra,
  playerScores: z
    .array(
      z.object({
        playerRefId: id,
        score: id.nullish(),
        winner: flag,
        team: extra,
        rank: extra,
        role: extra,
        metaData: extra,
      }),
    )
    .nullish(),
});
type BgGame = z.infer<typeof boardGame>;
export type BgPlay = z.infer<typeof play>;

/** What a play can have that a log does not keep, by its key. */
const NOT_KEPT = {
  locationRefId: "locations",
  durationMin: "durations",
  expansionPlays: "expansions",
  rating: "ratings",
  playImages: "photos",
};

const LISTS = z.object({
  games: z.array(z.unknown()).catch([]),
  players: z.array(z.unknown()).catch([]),
  plays: z.array(z.unknown()).min(1),
});

/** False if the JSON is no BG Stats export with plays in it. */
export function readBgStats(json: unknown, options: ReadOptions, incoming: Incoming): boolean {
  const lists = LISTS.safeParse(json).data;
  if (lists) new BgStatsReader(lists, incoming).read(options);
  return lists !== undefined;
}

/** Each entry by its id, or why it cannot be read. */
function byId<T>(schema: z.ZodType<T>, entries: readonly unknown[]): Map<string, T | Refusal> {
  return new Map(
    entries.map((entry) => [withId.safeParse(entry).data?.id ?? "", orRefusal(() => parseShape(schema, entry))]),
  );
}

/** Reads an export's lists, which refer to each other. */
class BgStatsReader {
  private readonly games: Map<string, BgGame | Refusal>;
  private readonly players: Map<string, z.infer<typeof player> | Refusal>;
  private readonly plays: (BgPlay | Refusal)[];
  /** By title, each with its play's date. */
  private readonly sheets = new Map<string, (BgSheet & { readonly playDate: string })[]>();
  private readonly scoredGames = new Set<string>();

  constructor(
    lists: z.infer<typeof LISTS>,
    private readonly incoming: Incoming,
  ) {
    if (Object.values(lists).some(({ length }) => length > MAX_GAMES)) throw tooManyGames();
    this.games = byId(boardGame, lists.games);
    this.players = byId(player, lists.players);
    this.plays = lists.plays.map((each) => orRefusal(() => parseShape(play, each)));
    const isUsed = (key: string): boolean =>
      lists.plays.some(
        (each) => ![undefined, null, 0, "", "[]"].includes(Object(each)[key]) && Object(each)[key].length !== 0,
      );
    incoming.findings.notKept = Object.entries(NOT_KEPT).flatMap(([key, what]) => (isUsed(key) ? what : []));
  }

  read(options: ReadOptions): void {
    const { incoming } = this;
    const plays = this.plays.filter((each): each is BgPlay => !(each instanceof Refusal));
    for (const each of plays)
      if (each.playerScores?.some(({ score }) => score?.trim())) this.scoredGames.add(each.gameRefId);
    const isOther = ({ gameRefId }: BgPlay): boolean => !isLostCities(this.games.get(gameRefId));
    incoming.findings.hasOtherGames = plays.some(isOther) && !plays.every(isOther);
    const names = this.nameEveryone(
      new Set(plays.flatMap((each) => each.playerScores?.map((seat) => seat.playerRefId) ?? [])),
    );

    for (const [index, each] of this.plays.entries()) {
      const isRead = !(each instanceof Refusal);
      if (isRead && options.answers.plays === "lost-cities" && isOther(each)) continue;
      // The app shows plays by date and not by position, so the date is how a person finds one.
      const when = isRead && /^\d{4}-\d\d-\d\d/.exec(each.playDate)?.[0];
      incoming.add(`Play ${index + 1}${when ? ` (${when})` : ""}`, () => {
        if (!isRead) throw each;
        return this.toGame(each, names, options);
      });
    }
    const setups = [...this.sheets].map(([title, sheets]) => {
      return [title, setupFrom(sheets.sort((a, b) => a.playDate.localeCompare(b.playDate, "en")))] as const;
    });
    incoming.findings.setups = new Map(setups);
  }

  /**
   * A log tells guests apart by name, so a second Sam is `Sam (B)`. A number there would be typed back as a score.
   * Going by id keeps the letters the same in later exports.
   */
  private nameEveryone(seated: ReadonlySet<string>): Map<string, string> {
    const people = [...this.players.values()]
      .flatMap((each) => (each instanceof Refusal || each.isAnonymous || nameKey(each.name) === "" ? [] : each))
      .sort((a, b) => Number(a.id) - Number(b.id));
    const taken = new Set(people.map(({ name }) => nameKey(fitName(name))));
    const counts = new Map<string, number>();
    const namesakes: string[] = [];
    const names = people.map(({ id: ref, name: written }): [string, string] => {
      const name = fitName(written);
      const lettered = (count: number): string =>
        `${[...name].slice(0, 23).join("")} (${(count + 9).toString(36).toUpperCase()})`;
      let count = (counts.get(nameKey(name)) ?? 0) + 1;
      while (count > 1 && taken.has(nameKey(lettered(count)))) count++;
      counts.set(nameKey(name), count);
      if (count === 1) return [ref, name];
      taken.add(nameKey(lettered(count)));
      if (seated.has(ref)) namesakes.push(lettered(count));
      return [ref, lettered(count)];
    });
    this.incoming.findings.namesakes = namesakes;
    return new Map(names);
  }

  private toGame(played: BgPlay, names: ReadonlyMap<string, string>, { calendar, now }: ReadOptions): FileGame {
    const { uuid, gameRefId, playDate, ignored } = played;
    const scores = played.playerScores ?? [];
    if (ignored) throw new Refusal("It is marked as ignored.");
    if (scores.length < 1 || scores.length > MAX_SEATS)
      throw new Refusal(`It has ${scores.length} players, and a game has 1 to ${MAX_SEATS}.`);
    const game = found(this.games.get(gameRefId), "Its game");
    const remarks: string[] = [];
    const seats = scores.map(({ playerRefId, score }) => {
      const known = found(this.players.get(playerRefId), "One of its players");
      const name = names.get(playerRefId);
      const result = score?.trim() ? orRefusal(() => parseBgScore(score.trim())) : null;
      if (result instanceof Refusal) remarks.push(`The score of ${quote(known.name)} is left out. ${result.message}`);
      // A robot is a guest, whoever has its name.
      const isRobot = /"isNpc"\s*:\s*(1|true)/.test(known.metaData ?? "");
      return {
        player: name ? this.incoming.player(name, isRobot ? null : undefined, isRobot) : null,
        ...BLANK_SEAT,
        score: result instanceof Refusal ? null : result,
      };
    });

    // `highestWins` is often false in a game that has no points, and then says nothing.
    const isLowest = game.highestWins === false && !game.noPoints && this.scoredGames.has(gameRefId);
    const result = resultOf(played, seats, { isLowest, isCooperative: game.cooperative === true });
    const metaData = scores.map((seat) => seat.metaData);
    const read = played.scoresheet
      ? orRefusal(() => readBgSheet(String(played.scoresheet), result.seats, metaData))
      : undefined;
    if (read instanceof Refusal) remarks.push(`Its score sheet is left out. ${read.message}`);
    const kept = read instanceof Refusal ? undefined : read;
    if (kept) {
      const others = this.sheets.get(titleOf(game)) ?? [];
      others.push({ ...kept, playDate });
      this.sheets.set(titleOf(game), others);
    }
    return {
      uid: stripUnstorable(uuid ?? "") || undefined,
      title: { name: titleOf(game), lowestWins: isLowest },
      ...parseFileDate(playDate, calendar, now),
      ...result,
      sheet: kept?.sheet,
      remarks,
    };
  }
}

function found<T>(entry: T | Refusal | undefined, what: string): T {
  if (entry === undefined) throw new Refusal(`${what} is not in the file.`);
  if (entry instanceof Refusal) throw new Refusal(`${what} cannot be read. ${entry.message}`);
  return entry;
}

/** An entry without a number at BoardGameGeek is home-made, and only its name can tell. */
function isLostCities(game: BgGame | Refusal | undefined): boolean {
  if (!game || game instanceof Refusal) return false;
  return Number(game.bggId) ? Number(game.bggId) === LOST_CITIES_BGG_ID : namesLostCities(game.name);
}

function titleOf(game: BgGame): string {
  if (isLostCities(game)) return LOST_CITIES;
  const title = parseTitle(game.name);
  return namesLostCities(title) ? parseTitle(`${title} (BGG ${game.bggId})`) : title;
}
