import { z } from "zod";
import { orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import { type LoggedGame, MAX_SEATS, type NoOtherFields, type Participant } from "../../domain/scores/logged-game.ts";
import { FinishedScore, PlayerScore } from "../../domain/scores/player-score.ts";
import { LOST_CITIES, parseTitle } from "../../domain/scores/title.ts";
import { COOPERATIVE_RESULTS, chooseSeats, winnersOf } from "../../domain/scores/winners.ts";
import { stripUnstorable } from "../../domain/text.ts";
import { type Calendar, parseZone } from "../../domain/time/calendar.ts";
import { DAY_MS } from "../../domain/time/units.ts";
import type { FileGame, Incoming, IncomingPlayer } from "../incoming.ts";
import { MAX_ID_LENGTH } from "../limits.ts";
import { type FileTemplate, jsonListTemplate } from "../pack-files.ts";
import { parseShape, shortText } from "./parse-shape.ts";
import { readMatch } from "./read-match.ts";

export const OWN_FORMAT = "cardtable-scores";
const VERSION = 1;

const person = z.object({
  name: shortText,
  member: z
    .string()
    .regex(/^\d{1,20}$/)
    .optional(),
});
const moment = shortText.pipe(z.iso.datetime({ offset: true }));
const seatNumbers = z.array(z.int()).max(MAX_SEATS).readonly();
const ownGame = z.object({
  id: z.string().min(1).max(MAX_ID_LENGTH),
  game: shortText.optional(),
  playedAt: moment,
  seats: z
    .array(
      z.object({
        player: person.nullish(),
        score: z.number().nullish(),
        hand: z.object({ cards: z.number(), points: z.number(), wagers: z.number() }).optional(),
      }),
    )
    .max(MAX_SEATS),
  lowestWins: z.boolean().optional(),
  chosenWinner: z.union([z.enum(COOPERATIVE_RESULTS), seatNumbers.refine((seats) => seats.length > 0)]).nullish(),
  winners: seatNumbers.optional(),
  match: z
    .object({
      colours: z.number(),
      rounds: z.array(z.tuple([shortText, shortText]).readonly()).readonly(),
    })
    .optional(),
  enteredAt: moment,
  enteredBy: person.nullish(),
  editedAt: moment.nullish(),
  editedBy: person.nullish(),
});

export function ownJsonTemplate(calendar: Calendar): FileTemplate {
  return jsonListTemplate({ format: OWN_FORMAT, version: VERSION, timeZone: calendar.zone.name }, "games");
}

export function toOwnJson(game: LoggedGame): z.input<typeof ownGame> {
  const { uid, title, playedAt, seats, lowestWins, chosenWinner, sheet, entered, edited, ...rest } = game;
  rest satisfies NoOtherFields;
  const named = (player: Participant | null | undefined): z.infer<typeof person> | undefined =>
    player ? { name: player.name, member: player.userId ?? undefined } : undefined;
  return {
    id: uid,
    game: title,
    playedAt: playedAt.toISOString(),
    seats: seats.map(({ player, result }) => ({
      player: named(player),
      score: result?.score,
      hand:
        result instanceof PlayerScore
          ? { cards: result.cards, points: result.points, wagers: result.wagers }
          : undefined,
    })),
    lowestWins: lowestWins || undefined,
    chosenWinner: chosenWinner ?? undefined,
    winners: winnersOf(game),
    match: sheet ? { colours: sheet.colours, rounds: sheet.rounds } : undefined,
    enteredAt: entered.at.toISOString(),
    enteredBy: named(entered.by),
    editedAt: edited?.at.toISOString(),
    editedBy: named(edited?.by),
  };
}

/** Returns the export's time zone, if it has one that is known here. */
export function checkOwnHeader({ version, timeZone }: Record<string, unknown>): string | undefined {
  if (version !== VERSION && version !== String(VERSION)) {
    throw new Refusal(`This bot reads exports of version ${VERSION}, and this is not one. Ask its host to upgrade it.`);
  }
  const zone = orRefusal(() => parseZone(parseShape(shortText, timeZone)));
  return zone instanceof Refusal ? undefined : zone;
}

export function readOwnGame(incoming: Incoming, value: unknown, now: Date): FileGame {
  const game = parseShape(ownGame, value);
  const player = (named: z.infer<typeof person> | null | undefined): IncomingPlayer | null =>
    named ? incoming.player(named.name, named.member ?? null) : null;
  const date = (text: string): Date => {
    const time = Date.parse(text);
    if (time < -DAY_MS || time > now.getTime() + DAY_MS)
      throw new Refusal(`The date ${quote(text)} is before 1970 or in the future.`);
    return new Date(time);
  };

  const match = game.match && readMatch(game.match);
  if (match && (!match.isComplete || game.seats.length !== 2))
    throw new Refusal("A match needs two players and every round.");
  const seats = game.seats.map(({ score, hand, ...seat }, index) => {
    const fromCards = match?.totals[index] ?? (hand && new PlayerScore(hand.cards, hand.points, hand.wagers));
    if (fromCards && fromCards.score !== score)
      throw new Refusal(`Player ${index + 1}'s score is ${score ?? "missing"}, but the cards make ${fromCards.score}.`);
    const result = fromCards ?? (typeof score === "number" ? new FinishedScore(score) : null);
    return { player: player(seat.player), result };
  });
  const { lowestWins = false, chosenWinner: chosen = null } = game;
  const chosenWinner = chosen && (typeof chosen === "string" ? chosen : chooseSeats(chosen));
  if (game.winners && game.winners.join() !== winnersOf({ seats, lowestWins, chosenWinner }).join())
    throw new Refusal("Its `winners` do not follow from its scores. Delete that key, or name them as `chosenWinner`.");
  return {
    uid: stripUnstorable(game.id),
    title: game.game === undefined ? LOST_CITIES : parseTitle(game.game),
    playedAt: date(game.playedAt),
    seats,
    lowestWins,
    chosenWinner,
    sheet: match?.sheet ?? null,
    entered: { at: date(game.enteredAt), by: player(game.enteredBy) },
    edited: game.editedAt ? { at: date(game.editedAt), by: player(game.editedBy) } : null,
  };
}
