import { z } from "zod";
import { sum } from "../../domain/numbers.ts";
import { inField, orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import { AS_LOST_CITIES } from "../../domain/scores/logged-game.ts";
import { FinishedScore } from "../../domain/scores/player-score.ts";
import { normalizeInput, stripUnstorable } from "../../domain/text.ts";
import { parseFileDate } from "../../domain/time/parse-date.ts";
import { forEachYielding } from "../../runtime/event-loop.ts";
import { type FileGame, Incoming, MAX_GAMES, MAX_ID_LENGTH, type ReadOptions, tooManyGames } from "../incoming.ts";
import { parseScoreCell } from "../score-cell.ts";
import { LOST_CITIES_BGG_ID } from "./bg-stats-link.ts";
import { parseShape } from "./parse-shape.ts";

const id = z.union([z.number(), z.string()]).transform(String);
const flag = z.union([z.boolean(), z.literal([0, 1])]).nullish();
const boardGame = z.object({ id, bggId: id });
const player = z.object({ id, name: z.string(), isAnonymous: flag });
const playOf = z.object({ gameRefId: id });
const play = z.object({
  uuid: z.string().max(MAX_ID_LENGTH).nullish(),
  playDate: z.string(),
  ignored: flag,
  playerScores: z
    .array(z.object({ playerRefId: id, score: id.nullish() }))
    .max(10)
    .nullish(),
});
type BgPlay = z.infer<typeof play>;

/** Collects a BG Stats export's lists, which refer to each other and come in any order. */
export class BgStatsReader {
  private readonly lostCitiesIds = new Set<string>();
  private readonly players = new Map<string, z.infer<typeof player>>();
  private readonly plays: { gameId: string | undefined; play: BgPlay | string }[] = [];

  static isBoardGame(value: unknown): boolean {
    return typeof value === "object" && value !== null && "name" in value;
  }

  get isRecognised(): boolean {
    return this.plays.length > 0;
  }

  take(list: string, value: unknown): void {
    if (list === "games") {
      const game = boardGame.safeParse(value).data;
      if (game?.bggId === String(LOST_CITIES_BGG_ID)) this.lostCitiesIds.add(game.id);
    } else if (list === "players") {
      const known = player.safeParse(value).data;
      if (known) this.players.set(known.id, known);
    } else if (list === "plays") {
      const read = orRefusal(() => parseShape(play, value));
      this.plays.push({
        gameId: playOf.safeParse(value).data?.gameRefId,
        play: read instanceof Refusal ? read.message : read,
      });
    }
    if (Math.max(this.plays.length, this.players.size, this.lostCitiesIds.size) > MAX_GAMES) throw tooManyGames();
  }

  async finish(options: ReadOptions): Promise<Incoming> {
    const incoming = new Incoming();
    await forEachYielding(this.plays.entries(), ([index, { gameId, play }]) => {
      if (gameId !== undefined && !this.lostCitiesIds.has(gameId)) return;
      // The app shows plays by date and not by position, so the date is how a person finds one.
      const when = typeof play === "string" ? "" : (/^\d{4}-\d\d-\d\d/.exec(play.playDate)?.[0] ?? "");
      incoming.add(`Play ${index + 1}${when && ` (${when})`}`, () => {
        if (typeof play === "string") throw new Refusal(play);
        if (gameId === undefined) throw new Refusal("It does not say which game was played.");
        return this.toGame(incoming, play, options);
      });
    });
    if (incoming.games.length + incoming.skipped.length === 0) {
      throw new Refusal(
        `This BG Stats file has no plays of Lost Cities (number ${LOST_CITIES_BGG_ID} at BoardGameGeek).`,
      );
    }
    return incoming;
  }

  private toGame(
    incoming: Incoming,
    { uuid, playDate, ignored, playerScores }: BgPlay,
    { calendar, now }: ReadOptions,
  ): FileGame {
    if (ignored) throw new Refusal("It is marked as ignored.");
    if (!playerScores?.some(({ score }) => score?.trim())) throw new Refusal("It has no scores.");
    const seats = playerScores.map(({ playerRefId, score }) => {
      const known = this.players.get(playerRefId);
      if (!known) throw new Refusal("One of its players is not in the file.");
      if (!score?.trim()) throw new Refusal(`${quote(known.name)} has no score.`);
      const result = inField(quote(known.name), () => addUp(score));
      return { player: known.isAnonymous ? null : incoming.player(known.name), result };
    });
    return {
      ...AS_LOST_CITIES,
      uid: stripUnstorable(uuid ?? "") || undefined,
      playedAt: parseFileDate(playDate, calendar, now),
      seats,
      sheet: null,
    };
  }
}

/** People score round by round in the app, which keeps what they typed: `52+18+41-3`. */
function addUp(text: string): FinishedScore {
  const keys = normalizeInput(text)
    .trim()
    .replace(/ *([-+]) */g, "$1")
    .replaceAll("+-", "-");
  if (!/^[-+]?\d{1,13}([-+]\d{1,13}){1,99}$/.test(keys)) return parseScoreCell(text);
  return new FinishedScore(sum(keys.split(/(?=[-+])/).map(Number)));
}
