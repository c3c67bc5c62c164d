import type { StoredGame } from "../../../domain/scores/logged-game.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { prefill, type Revision, refuseConflict, toRevision } from "../../../interactions/forms/revision.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { editRecordForm } from "../../custom-ids.ts";
import { gameToChange } from "../find-game.ts";
import { consumeDraft, withFixIt } from "../form-drafts.ts";
import { changesNothing } from "../log/game-form.ts";
import { withMentionsLookedUp } from "../log/mentions.ts";
import { saveEdit } from "../log/save-game.ts";
import { NOTHING_CHANGED } from "../log/saved-view.ts";
import { PlayerResolver } from "../players/resolve.ts";
import { readRecord } from "./read-record.ts";
import { RECORD_FORM, type RecordField, recordValuesOf } from "./record-form.ts";
import { recordedMessage } from "./record-view.ts";

export function openEditRecordForm(
  game: StoredGame,
  calendar: Calendar,
  draft: number,
  refused?: Revision<RecordField>,
): Reply {
  const { values, prefills } = prefill(RECORD_FORM, recordValuesOf(game, calendar), refused);
  return RECORD_FORM.open(editRecordForm.id({ game: game.id, prefills, draft }), "Edit the game", values);
}

export const editRecord = editRecordForm.handle(async ({ game: id, prefills, draft, fields }, given) => {
  const revision = toRevision(RECORD_FORM, fields, prefills);
  const { typed } = revision;
  if (changesNothing(typed)) return post(NOTHING_CHANGED);

  const context = await withMentionsLookedUp(given, typed.players, typed.winner);
  const { call, stores, now } = context;
  return withFixIt(context, { form: "edit record", game: id, ...revision }, draft, async () => {
    return stores.change(async (locked) => {
      const [before, players, calendar] = await Promise.all([
        gameToChange(locked, call, id),
        PlayerResolver.begin(locked, call.user),
        locked.calendar(),
      ]);
      refuseConflict(RECORD_FORM, revision, recordValuesOf(before, calendar));
      await consumeDraft(locked, draft);
      const request = { typed, base: before, isEdit: true } as const;
      const { play, known } = await readRecord({ ...context, stores: locked }, players, calendar, request);
      return recordedMessage({ ...(await saveEdit(locked, players, before, play, now)), calendar }, known ?? "new");
    });
  });
});
