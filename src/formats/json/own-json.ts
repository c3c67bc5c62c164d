import { z } from "zod";
import { type Game, MAX_SEATS, parseNote } from "../../domain/log/game.ts";
import type { Claim } from "../../domain/log/name-index.ts";
import {
  chosenWinnerOf,
  listedWinners,
  numbersOf,
  outcomeOf,
  RESULTS,
  sideOf,
  sidesOf,
  withWinner,
} from "../../domain/log/outcome.ts";
import type { Player } from "../../domain/log/player.ts";
import { checkScore } from "../../domain/log/score.ts";
import { parseTitle, type Title } from "../../domain/log/title.ts";
import { LOST_CITIES, tallyOf } from "../../domain/lost-cities/calculator.ts";
import { inField, orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import type { ScoreSheet } from "../../domain/sheets/score-sheet.ts";
import type { Setup } from "../../domain/sheets/setup.ts";
import { parseName, stripUnstorable } from "../../domain/text.ts";
import { Calendar, parseZone } from "../../domain/time/calendar.ts";
import { DAY_MS } from "../../domain/time/units.ts";
import type { FileGame, Incoming, IncomingAlias, IncomingPlayer, ReadOptions } from "../incoming.ts";
import { MAX_GAMES, MAX_ID_LENGTH, tooManyGames } from "../limits.ts";
import { type FileTemplate, jsonListTemplate } from "../pack-files.ts";
import { ownSetup, ownSheet, readMatch, readOwnSheet, readSetup } from "./own-sheet.ts";
import { parseShape, shortText } from "./parse-shape.ts";

const FORMAT = "cardtable-scores";
const VERSION = 2;
/** A name beyond these is asked about again. */
const MAX_ALIASES = 1000;

const ownFile = z.object({
  format: z.literal(FORMAT),
  version: z.unknown().optional(),
  timeZone: z.unknown().optional(),
  aliases: z.custom<unknown[]>(Array.isArray).catch([]),
  sheets: z.custom<unknown[]>(Array.isArray).catch([]),
  games: z.custom<unknown[]>(Array.isArray).catch([]),
});
const person = z.object({
  name: shortText,
  member: z
    .string()
    .regex(/^\d{1,20}$/)
    .optional(),
  robot: z.boolean().optional(),
});
const ownAlias = z.union([
  z.object({ name: shortText, player: person }),
  z.object({ name: shortText, game: shortText }),
]);
const titleSheet = ownSetup.extend({ game: shortText });
const moment = shortText.pipe(z.iso.datetime({ offset: true }));
const seatNumbers = z.array(z.int()).max(MAX_SEATS).readonly();
const ownSeat = z.object({
  player: person.nullish(),
  score: z.number().nullish(),
  team: z.union([shortText, z.int()]).nullish(),
  place: z.int().min(1).max(MAX_SEATS).nullish(),
  hand: z.object({ cards: z.number(), points: z.number(), wagers: z.number() }).nullish(),
});
const ownGame = z.object({
  id: z.string().min(1).max(MAX_ID_LENGTH),
  game: shortText.optional(),
  playedAt: moment,
  writtenAt: z.iso.datetime({ local: true, precision: 0 }).length(19).nullish(),
  seats: z.array(ownSeat).max(MAX_SEATS),
  lowestWins: z.boolean().optional(),
  titleLowestWins: z.boolean().optional(),
  chosenWinner: z.union([z.enum(RESULTS), seatNumbers.refine((seats) => seats.length > 0)]).nullish(),
  winners: seatNumbers.optional(),
  note: z.string().nullish(),
  noteBy: person.nullish(),
  match: z
    .object({
      colours: z.number(),
      rounds: z.array(z.array(shortText).length(2).readonly()).readonly(),
    })
    .optional(),
  sheet: ownSheet.optional(),
  enteredAt: moment,
  enteredBy: person.nullish(),
  editedAt: moment.nullish(),
  editedBy: person.nullish(),
});

export function ownJsonTemplate(
  calendar: Calendar,
  claims: readonly Claim<Player | Title>[],
  titles: readonly Title[],
): FileTemplate {
  const aliases = claims.map(({ name, holder }) =>
    "userId" in holder ? { name, player: toPerson(holder) } : { name, game: holder.name },
  );
  const head = { format: FORMAT, version: VERSION, timeZone: calendar.zone.name };
  const sheets = titles.flatMap(({ name, setup }) => (setup ? { game: name, ...setup } : []));
  return jsonListTemplate(
    { ...head, ...(aliases.length > 0 && { aliases }), ...(sheets.length > 0 && { sheets }) },
    "games",
  );
}

export function toOwnJson(game: Game): z.input<typeof ownGame> {
  const { title, lowestWins, sheet } = game;
  return {
    id: game.uid,
    game: title.name,
    playedAt: game.playedAt.toISOString(),
    writtenAt: game.writtenAt?.replace(" ", "T"),
    seats: game.seats.map(({ player, score, team, place, hand }) => ({
      player: toPerson(player),
      score: score ?? undefined,
      team: team ?? undefined,
      place: place ?? undefined,
      hand: hand ? { cards: hand.cards, points: hand.points, wagers: hand.wagers } : undefined,
    })),
    lowestWins: lowestWins || undefined,
    titleLowestWins: title.lowestWins === lowestWins ? undefined : title.lowestWins,
    chosenWinner: chosenWinnerOf(game) ?? undefined,
    winners: numbersOf(game, outcomeOf(game).winners),
    note: game.note ?? undefined,
    noteBy: toPerson(game.noteBy),
    match: sheet && "colours" in sheet ? { colours: sheet.colours, rounds: sheet.cells } : undefined,
    sheet: sheet && "setup" in sheet ? { ...sheet.setup, cells: sheet.cells } : undefined,
    enteredAt: game.enteredAt.toISOString(),
    enteredBy: toPerson(game.enteredBy),
    editedAt: game.editedAt?.toISOString(),
    editedBy: toPerson(game.editedBy),
  };
}

function toPerson(player: Player | null): z.infer<typeof person> | undefined {
  return player ? { name: player.name, member: player.userId ?? undefined, robot: player.isRobot } : undefined;
}

/** False if the JSON is no export of Cardtable's. */
export function readOwnJson(json: unknown, { calendar, now }: ReadOptions, incoming: Incoming): boolean {
  const file = ownFile.safeParse(json).data;
  if (!file) return false;
  const version = [1, VERSION].find((known) => file.version === known || file.version === String(known));
  if (!version) {
    throw new Refusal(
      `This bot reads exports up to version ${VERSION}, and this is not one. Ask its host to upgrade it.`,
    );
  }
  if (file.games.length > MAX_GAMES) throw tooManyGames();
  incoming.findings.isExport = true;
  const zone = orRefusal(() => parseZone(parseShape(shortText, file.timeZone)));
  if (!(zone instanceof Refusal)) incoming.findings.timeZone = zone;
  incoming.findings.aliases = file.aliases.slice(0, MAX_ALIASES).map((alias) => readAlias(alias, incoming));
  incoming.findings.setups = new Map(file.sheets.slice(0, MAX_GAMES).map(readTitleSheet));
  const source = { incoming, now, version, calendar: zone instanceof Refusal ? calendar : Calendar.of(zone) };
  for (const [index, game] of file.games.entries()) {
    incoming.add(`Game ${index + 1}`, () => readGame(game, source));
    // Letting each go keeps a large export from being in memory twice.
    file.games[index] = undefined;
  }
  return true;
}

function readAlias(value: unknown, incoming: Incoming): IncomingAlias {
  return inField("aliases", () => {
    const alias = parseShape(ownAlias, value);
    if ("game" in alias) return { name: parseTitle(alias.name), title: parseTitle(alias.game) };
    return { name: parseName(alias.name), player: incoming.player(alias.player.name, alias.player.member ?? null) };
  });
}

function readTitleSheet(value: unknown): [string, Setup] {
  return inField("sheets", () => {
    const { game, ...setup } = parseShape(titleSheet, value);
    return [parseTitle(game), readSetup(setup)];
  });
}

interface Source extends Pick<ReadOptions, "calendar" | "now"> {
  readonly incoming: Incoming;
  readonly version: number;
}

function readGame(value: unknown, { incoming, now, version, calendar }: Source): FileGame {
  const game = parseShape(ownGame, value);
  const toPlayer = (named: z.infer<typeof person> | null | undefined): IncomingPlayer | null =>
    named ? incoming.player(named.name, named.member ?? null, named.robot) : null;

  const match = game.match && readMatch(game.match.colours, game.match.rounds);
  if (match && (!match.isOver || game.seats.length !== 2)) {
    throw new Refusal("A match needs two players and every round.");
  }
  const sheet = match ?? (game.sheet && readOwnSheet(game.sheet));
  const seats = game.seats.map(({ player, score = null, team = null, place = null, hand = null }) => {
    return {
      player: toPlayer(player),
      score: score === null ? null : checkScore(score),
      team: team === null ? null : parseName(String(team)),
      place,
      isNamedWinner: false,
      hand: sheet ? null : hand,
    };
  });
  checkScores(seats, sheet);
  const decided = { ...withWinner(seats, game.chosenWinner ?? null), lowestWins: game.lowestWins ?? false };
  // Version 1 counted all who tied, and a lone player, as winners.
  const winners = version === 1 ? listedWinners(decided) : numbersOf(decided, outcomeOf(decided).winners);
  if (game.winners && game.winners.join() !== winners.join()) {
    throw new Refusal("Its `winners` do not follow from its scores. Delete that key, or name them as `chosenWinner`.");
  }

  const playedAt = parseMoment(game.playedAt, now);
  const enteredAt = parseMoment(game.enteredAt, now);
  // Version 1 has no written dates. A game in it was played now if it was entered at that moment.
  const wasWritten = version === 1 && playedAt.getTime() !== enteredAt.getTime();
  const writtenAt = wasWritten ? calendar.second(playedAt) : (game.writtenAt?.replace("T", " ") ?? null);
  if (writtenAt && Math.abs(Date.parse(`${writtenAt}Z`) - playedAt.getTime()) > DAY_MS) {
    throw new Refusal("Its `writtenAt` and its `playedAt` are on different days. Correct both, or delete `writtenAt`.");
  }
  const note = parseNote(game.note ?? "");
  return {
    uid: stripUnstorable(game.id),
    title: { name: game.game === undefined ? LOST_CITIES : parseTitle(game.game), lowestWins: game.titleLowestWins },
    playedAt,
    writtenAt,
    ...decided,
    note,
    noteBy: note === null ? null : toPlayer(game.noteBy),
    sheet: sheet?.stored ?? null,
    enteredAt,
    enteredBy: toPlayer(game.enteredBy),
    editedAt: game.editedAt ? parseMoment(game.editedAt, now) : null,
    editedBy: game.editedAt ? toPlayer(game.editedBy) : null,
  };
}

/** A score must be what its sheet or its cards make. */
function checkScores(seats: FileGame["seats"], sheet: ScoreSheet | undefined): void {
  if (sheet && sheet.sides.length !== sidesOf({ seats }).length)
    throw new Refusal("Its sheet needs a cell for each player or team.");
  for (const [index, seat] of seats.entries()) {
    const made = sheet ? sheet.totals[sideOf({ seats }, seat)] : tallyOf(seat)?.score;
    if (made === undefined || made === seat.score) continue;
    const source = sheet instanceof PointsSheet ? "its sheet makes" : "the cards make";
    throw new Refusal(`Player ${index + 1}'s score is ${seat.score ?? "missing"}, but ${source} ${made ?? "none"}.`);
  }
}

function parseMoment(text: string, now: Date): Date {
  const time = Date.parse(text);
  if (time < -DAY_MS || time > now.getTime() + DAY_MS) {
    throw new Refusal(`The date ${quote(text)} is before 1970 or in the future.`);
  }
  return new Date(time);
}
