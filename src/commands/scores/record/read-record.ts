// Turns what was typed for any game into a play. New games, repeats and edits all come through here.
import { allOrRefuse, inField, keepRefusal, orRefusal, quote, Refusal, withField } from "../../../domain/refusal.ts";
import type { Play, Seat, StoredGame } from "../../../domain/scores/logged-game.ts";
import { type IsKnown, parsePlayerList } from "../../../domain/scores/notation/player-list.ts";
import { parseWinnerList } from "../../../domain/scores/notation/winner-list.ts";
import { parseTitle, type Title } from "../../../domain/scores/title.ts";
import { type ChosenWinner, chooseSeats } from "../../../domain/scores/winners.ts";
import { nameKey } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import type { Context } from "../../../interactions/handler.ts";
import { readDate } from "../log/game-form.ts";
import { seatName } from "../log/game-view.ts";
import { spellableMentions } from "../log/mentions.ts";
import { findPlayer } from "../players/find-player.ts";
import { identifyPlayer, type PlayerResolver } from "../players/resolve.ts";
import { RECORD_FORM, type RecordValues } from "./record-form.ts";

interface RecordRequest {
  /** A field that is not here stays as it is in `base`. */
  readonly typed: Partial<RecordValues>;
  /** The game that is edited or repeated. Its players' names mean those very players. */
  readonly base: StoredGame | undefined;
  readonly isEdit?: true;
}

interface RecordReading extends RecordRequest {
  readonly context: Context;
  readonly players: PlayerResolver;
}

interface ReadRecord {
  readonly play: Play;
  /** The title as the place's other games have it. Undefined if it is new. */
  readonly known: Title | undefined;
}

/** A seat, with the name that it has in the form. */
type NamedSeat = Seat & { readonly name: string };

/** Refuses with every field's mistakes at once. `context` holds the place's lock, and has had its mentions looked up. */
export async function readRecord(
  context: Context,
  players: PlayerResolver,
  calendar: Calendar,
  request: RecordRequest,
): Promise<ReadRecord> {
  const { typed, base, isEdit } = request;
  const editing = isEdit && base;
  const reading = { ...request, context, players };
  const inForm = (field: keyof RecordValues) => (error: unknown) =>
    withField(RECORD_FORM.fields[field].label, keepRefusal(error));
  const typedTitle = orRefusal(() => inField("Game", () => parseTitle(typed.game ?? base?.title ?? "")));
  const [seated, known] = await Promise.all([
    readSeats(reading).catch(inForm("players")),
    typedTitle instanceof Refusal ? undefined : context.stores.titles.byName(typedTitle, editing?.id),
  ]);
  const [name, seats, chosenWinner, lowest, playedAt] = allOrRefuse([
    typedTitle,
    seated,
    seated instanceof Refusal ? null : await readWinner(reading, seated).catch(inForm("winner")),
    orRefusal(() => readLowest(typed.lowest)),
    orRefusal(() => readDate(typed.date, calendar, context.now)),
  ]);

  const title = known?.name ?? name;
  // A game that stays with its title keeps its own rule, whatever the title's has become.
  const usualRule = title === editing?.title ? editing.lowestWins : (known?.lowestWins ?? base?.lowestWins ?? false);
  const play = {
    title,
    playedAt: playedAt ?? editing?.playedAt ?? context.now,
    seats: seats.map(({ player, result }) => ({ player, result })),
    lowestWins: lowest ?? usualRule,
    chosenWinner,
    sheet: null,
  };
  return { play, known };
}

function readLowest(text: string | undefined): boolean | undefined {
  if (text && text !== "true" && text !== "false") throw new Refusal("Best score: Pick highest or lowest, not both.");
  return text ? text === "true" : undefined;
}

function namedSeats({ seats }: Play): NamedSeat[] {
  return seats.map((seat, index) => ({ ...seat, name: seatName(seat, index) }));
}

function knowing(names: readonly string[]): IsKnown {
  const keys = new Set(names.map(nameKey));
  return (name) => keys.has(nameKey(name)) || keys.has(nameKey(name.replace(/^@/, "")));
}

async function readSeats({ context, players, typed, base }: RecordReading): Promise<NamedSeat[]> {
  const unused = base ? namedSeats(base) : [];
  if (typed.players === undefined) return unused;
  const mentions = spellableMentions(context.call.mentioned);
  const inText = await context.stores.roster.nameKeysIn(typed.players);
  const isKnown = knowing([...inText, ...mentions.keys(), ...unused.map(({ name }) => name)]);

  const resolving = parsePlayerList(typed.players, isKnown).map(async ({ name, result }): Promise<NamedSeat> => {
    const index = unused.findIndex((seat) => nameKey(seat.name) === nameKey(name));
    const [same] = index < 0 ? [] : unused.splice(index, 1);
    if (same) return { name, player: same.player, result };
    return { name, player: await players.resolve(mentions.get(name) ?? (await identifyPlayer(context, name))), result };
  });
  const seats = await Promise.all(resolving.map((seat) => seat.catch(keepRefusal)));
  if (seats.length === 0) throw new Refusal("A game needs at least one. Type their names, like `me 71, Ben 64`.");
  return [...allOrRefuse(seats)];
}

async function readWinner({ context, typed, base }: RecordReading, seats: NamedSeat[]): Promise<ChosenWinner | null> {
  if (typed.winner === undefined) return base ? keptWinner(base, seats) : null;
  const names = parseWinnerList(
    typed.winner,
    knowing(seats.flatMap(({ name, player }) => [name, player?.name ?? name])),
  );
  if (typeof names === "string") return names;
  const winners = await Promise.all(names.map((name) => seatOfWinner(context, name, seats)));
  return winners.length > 0 ? chooseSeats(winners) : null;
}

/** Chosen winners follow their players to other seats, and never drop out unasked. */
function keptWinner(before: Play, seats: readonly NamedSeat[]): ChosenWinner | null {
  const { chosenWinner } = before;
  if (!chosenWinner || typeof chosenWinner === "string") return chosenWinner;
  const winners = namedSeats(before).filter((_, index) => chosenWinner.includes(index + 1));
  return chooseSeats(
    winners.map((winner) => {
      const index = seats.findIndex(({ name, player }) =>
        winner.player ? player?.id === winner.player.id : nameKey(name) === nameKey(winner.name),
      );
      if (index < 0) throw new Refusal(`${quote(winner.name)} won, but is no longer a player. Change the winner too.`);
      return index + 1;
    }),
  );
}

async function seatOfWinner(context: Context, name: string, seats: readonly NamedSeat[]): Promise<number> {
  const asListed = seats.findIndex((seat) => nameKey(seat.name) === nameKey(name));
  if (asListed >= 0) return asListed + 1;

  const seatOf = (id: number | undefined): number => seats.findIndex(({ player }) => id && player?.id === id) + 1;
  const typed = await identifyPlayer(context, name);
  const winner = await ("id" in typed
    ? context.stores.roster.member(typed.id)
    : findPlayer(context.stores, typed, ({ id }) => seatOf(id) > 0));
  if (seatOf(winner?.id)) return seatOf(winner?.id);
  throw new Refusal(
    `${quote(name)} is not among the players. Name one or more of them or, for a co-operative game, write \`everyone\` or \`nobody\`.`,
  );
}
