import { Refusal } from "../../../domain/refusal.ts";
import { requireMayChange } from "../../../domain/scores/game-changes.ts";
import type { Play, StoredGame } from "../../../domain/scores/logged-game.ts";
import { formatEntry } from "../../../domain/scores/notation/entry.ts";
import { LOST_CITIES } from "../../../domain/scores/title.ts";
import { isFullyScored } from "../../../domain/scores/winners.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { command } from "../../../interactions/command.ts";
import type { FormValues } from "../../../interactions/forms/form.ts";
import { prefill, type Revision, refuseConflict, toRevision } from "../../../interactions/forms/revision.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { editButton, editForm } from "../../custom-ids.ts";
import { GAME_NUMBER, gameByNumber, gameToChange } from "../find-game.ts";
import { consumeDraft, withFixIt } from "../form-drafts.ts";
import { showSheet } from "../match/show-sheet.ts";
import { PlayerResolver } from "../players/resolve.ts";
import { openEditRecordForm } from "../record/edit-record.ts";
import { changesNothing, GAME_FORM, type GameField, readGameForm, resolveSeats } from "./game-form.ts";
import { saveEdit } from "./save-game.ts";
import { NOTHING_CHANGED, savedGameMessage } from "./saved-view.ts";

export const edit = command({
  name: "scores edit",
  description: "Correct a game",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, { call, stores }) {
    const game = await gameByNumber(stores, number);
    requireMayChange(game, call);
    return game.sheet ? post(await showSheet(stores, game)) : openFittingForm(game, await stores.calendar());
  },
});

/** Only the Lost Cities form takes hands, and only the other has a title and a winner. */
function fitsGameForm(game: Play): boolean {
  return game.title === LOST_CITIES && isFullyScored(game) && !game.chosenWinner;
}

function openFittingForm(game: StoredGame, calendar: Calendar): Reply {
  return (fitsGameForm(game) ? openEditForm : openEditRecordForm)(game, calendar, 0);
}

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
    openFittingForm(await gameToChange(stores, call, game), await stores.calendar()),
  ),

  editForm.handle(({ game: id, prefills, draft, fields }, context) => {
    const { call, stores, now } = context;
    const revision = toRevision(GAME_FORM, fields, prefills);
    if (changesNothing(revision.typed)) return post(NOTHING_CHANGED);
    return withFixIt(context, { form: "edit", game: id, ...revision }, draft, async () => {
      const read = await readGameForm(context, revision.typed, await gameToChange(stores, call, id));
      const { calendar } = read;

      return stores.change(async (locked) => {
        const [before, players] = await Promise.all([
          gameToChange(locked, call, id),
          PlayerResolver.begin(locked, call.user),
        ]);
        if (!fitsGameForm(before)) throw new Refusal("That game no longer fits this form. Press `Edit` on it again.");
        refuseConflict(GAME_FORM, revision, formValuesOf(before, calendar));
        await consumeDraft(locked, draft);
        const seats = await resolveSeats(players, revision.typed, read, before.seats);

        const play = { ...before, playedAt: read.playedAt ?? before.playedAt, seats };
        return savedGameMessage({ ...(await saveEdit(locked, players, before, play, now)), calendar });
      });
    });
  }),
];

function formValuesOf({ seats, playedAt }: Play, calendar: Calendar): FormValues<GameField> {
  const [player1 = "", player2 = "", player3 = "", player4 = ""] = seats.map(formatEntry);
  return { player1, player2, player3, player4, date: calendar.minute(playedAt) };
}
