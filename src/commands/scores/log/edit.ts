import { changeGame, requireMayChange } from "../../../domain/scores/game-changes.ts";
import type { Play, StoredGame } from "../../../domain/scores/logged-game.ts";
import { formatEntry } from "../../../domain/scores/notation/entry.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { command } from "../../../interactions/command.ts";
import type { FormValues } from "../../../interactions/forms/form.ts";
import { prefill, type Revision, refuseConflict, toRevision } from "../../../interactions/forms/revision.ts";
import { post, privately, type Reply } from "../../../interactions/replies/reply.ts";
import { editButton, editForm } from "../../custom-ids.ts";
import { GAME_NUMBER, gameByNumber, gameToChange } from "../find-game.ts";
import { consumeDraft, withFixIt } from "../form-drafts.ts";
import { showSheet } from "../match/show-sheet.ts";
import { PlayerResolver } from "../players/resolve.ts";
import { GAME_FORM, type GameField, readGameForm, resolveSeats } from "./game-form.ts";
import { savedGameMessage } from "./game-view.ts";

export const edit = command({
  name: "scores edit",
  description: "Correct a game",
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

export const editControls = [
  editButton.handle(async ({ game }, { call, stores }) =>
    openEditForm(await gameToChange(stores, call, game), await stores.calendar(), 0),
  ),

  editForm.handle(({ game: id, prefills, draft, fields }, context) => {
    const { call, stores, now } = context;
    const revision = toRevision(GAME_FORM, fields, prefills);
    const { date, ...seatFields } = revision.typed;
    // An emptied date is no change: the game keeps the one that it has.
    if (!date?.trim() && Object.keys(seatFields).length === 0) {
      return post(privately({ content: "You changed nothing, so the game stays as it was." }));
    }
    return withFixIt(context, { form: "edit", game: id, ...revision }, draft, async () => {
      const calendar = await stores.calendar();
      const read = await readGameForm(context, revision.typed, calendar, await gameToChange(stores, call, id));

      return stores.change(async (locked) => {
        const before = await gameToChange(locked, call, id);
        refuseConflict(GAME_FORM, revision, formValuesOf(before, calendar));
        await consumeDraft(locked, draft);
        const players = await PlayerResolver.begin(locked, call.user);
        const seats = await resolveSeats(players, revision.typed, read, before.seats);

        const play = { playedAt: read.playedAt ?? before.playedAt, seats, sheet: before.sheet };
        const game = await locked.games.save(changeGame(before, play, { at: now, by: players.caller }));
        await players.dropReplacedGuests(before, game);
        const number = await locked.games.numberOf(game);
        return savedGameMessage({ game, number, calendar, newGuests: players.newGuests, before });
      });
    });
  }),
];

function formValuesOf({ seats, playedAt }: Play, calendar: Calendar): FormValues<GameField> {
  const [player1 = "", player2 = "", player3 = "", player4 = ""] = seats.map(formatEntry);
  return { player1, player2, player3, player4, date: calendar.minute(playedAt) };
}
