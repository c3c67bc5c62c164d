import { formatEntry } from "../../../domain/scores/entry.ts";
import { changeGame, requireMayChange } from "../../../domain/scores/game-changes.ts";
import type { Play, Seat, StoredGame } from "../../../domain/scores/logged-game.ts";
import { nameKey } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { command } from "../../../interactions/command.ts";
import type { FormValues } from "../../../interactions/forms/form.ts";
import { prefill, type Revision, refuseConflict, toRevision } from "../../../interactions/forms/revision.ts";
import type { Context } from "../../../interactions/handler.ts";
import { post, privately, type Reply } from "../../../interactions/replies/reply.ts";
import { editForm } from "../../custom-ids.ts";
import { GAME_NUMBER, gameByNumber, gameToChange } from "../find-game.ts";
import { consumeDraft, withFixIt } from "../form-drafts.ts";
import { showSheet } from "../match/show-sheet.ts";
import { identifyPlayer, PlayerResolver, type TypedPlayer } from "../players/resolve.ts";
import { GAME_FORM, type GameField, readDate, readEntry, requireSeats, SEAT_FIELDS } from "./game-form.ts";
import { savedGameMessage } from "./game-view.ts";

export const edit = command({
  name: "scores edit",
  description: "Correct a game",
  example: "3",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, { call, stores }) {
    const game = await gameByNumber(stores, number);
    requireMayChange(game, call);
    return game.sheet ? post(await showSheet(stores, game)) : openEditForm(game, await stores.calendar(), 0);
  },
});

export function openEditForm(
  game: StoredGame,
  calendar: Calendar,
  draft: number,
  refused?: Revision<GameField>,
): Reply {
  const { values, prefills } = prefill(GAME_FORM, formValuesOf(game, calendar), refused);
  return GAME_FORM.open(editForm.id({ game: game.id, prefills, draft }), "Edit the game", values);
}

export const editSubmitted = editForm.handle(({ game: id, prefills, draft, fields }, context) => {
  const { call, stores, now } = context;
  const revision = toRevision(GAME_FORM, fields, prefills);
  return withFixIt(context, { form: "edit", game: id, ...revision }, draft, async () => {
    const calendar = await stores.calendar();
    const playedAt = readDate(revision.typed.date, calendar, now);
    const changes = await readSeatChanges(context, revision, await gameToChange(stores, call, id));
    // An emptied date is no change: the game keeps the one that it has.
    if (!playedAt && Object.keys(revision.typed).every((field) => field === "date")) {
      return post(privately({ content: "You changed nothing, so the game stays as it was." }));
    }

    return stores.change(async (locked) => {
      const before = await gameToChange(locked, call, id);
      refuseConflict(GAME_FORM, revision, formValuesOf(before, calendar));
      await consumeDraft(locked, draft);
      const players = await PlayerResolver.begin(locked, call.user);
      const seats = await applySeatChanges(before.seats, changes, players);
      requireSeats(seats);

      const play = { playedAt: playedAt ?? before.playedAt, seats, sheet: before.sheet };
      const game = await locked.games.save(changeGame(before, play, { at: now, by: players.caller }));
      const number = await locked.games.numberOf(game);
      return post(savedGameMessage({ game, number, calendar, newGuests: players.newGuests, before }));
    });
  });
});

function formValuesOf({ seats, playedAt }: Play, calendar: Calendar): FormValues<GameField> {
  const [player1 = "", player2 = "", player3 = "", player4 = ""] = seats.map(formatEntry);
  return { player1, player2, player3, player4, date: calendar.minute(playedAt) };
}

type SeatChange = "kept" | "emptied" | { readonly who: TypedPlayer | "same" | null; readonly result: Seat["result"] };

/** Returns one change for each seat in the form. */
async function readSeatChanges(
  context: Context,
  { typed }: Revision<GameField>,
  { seats }: Play,
): Promise<SeatChange[]> {
  const changes: SeatChange[] = [];
  for (const [seat, field] of SEAT_FIELDS.entries()) {
    const [text, storedName] = [typed[field], seats[seat]?.player?.name];
    const entry = readEntry(field, text ?? "", storedName);
    if (!entry) {
      changes.push(text === undefined ? "kept" : "emptied");
      continue;
    }
    // A name that stays means the same player, even if others have come to share it.
    const isSame = storedName && nameKey(entry.name) === nameKey(storedName);
    const who = isSame ? "same" : entry.name ? await identifyPlayer(context, entry.name) : null;
    changes.push({ who, result: entry.result });
  }
  return changes;
}

async function applySeatChanges(
  before: readonly Seat[],
  changes: readonly SeatChange[],
  players: PlayerResolver,
): Promise<Seat[]> {
  const seats: Seat[] = [];
  for (const [index, change] of changes.entries()) {
    const old = before[index];
    if (change === "kept" && old) seats.push(old);
    if (change === "kept" || change === "emptied") continue;
    const player = change.who === "same" ? (old?.player ?? null) : change.who && (await players.resolve(change.who));
    seats.push({ player, result: change.result });
  }
  return seats;
}
