import { DRAFT_CAPS, DRAFT_DAYS } from "../../db/drafts.ts";
import { Refusal } from "../../domain/refusal.ts";
import { fixButton } from "../custom-ids.ts";
import { openImportForm } from "./files/import-forms.ts";
import { gameToChange } from "./find-game.ts";
import { loadFormDraft } from "./form-drafts.ts";
import { openCalcForm } from "./hands/calc.ts";
import { openHandForm } from "./hands/cards.ts";
import { openRoundForm } from "./hands/round.ts";
import { openAddForm } from "./log/add.ts";
import { openEditForm } from "./log/edit.ts";
import { openDetailsForm } from "./match/details.ts";
import { openEditRecordForm } from "./record/edit-record.ts";
import { openRecordForm } from "./record/record.ts";

export const fixIt = fixButton.handle(async ({ draft: id }, context) => {
  const { call, stores } = context;
  const draft = await loadFormDraft(stores, id);
  if (draft?.userId !== call.user.id) {
    throw new Refusal(
      `That entry was sent again since, or is too old: I keep a person's last ${DRAFT_CAPS.forms.person} and a group's last ${DRAFT_CAPS.forms.place}, for ${DRAFT_DAYS} days. Use the newest Fix it, or start afresh.`,
    );
  }
  const { content } = draft;
  switch (content.form) {
    case "calc":
      return openCalcForm(content.typed, id);
    case "import":
      return openImportForm(context, content.upload, content.asks, content.typed, id);
    case "add":
      return openAddForm(content.typed, id, content.mentioned);
    case "edit":
      return openEditForm(await gameToChange(stores, call, content.game), await stores.calendar(), id, content);
    case "record":
      return openRecordForm(content.typed, id, content.mentioned);
    case "edit record":
      return openEditRecordForm(await gameToChange(stores, call, content.game), await stores.calendar(), id, content);
    case "details":
      return openDetailsForm(await gameToChange(stores, call, content.game), await stores.calendar(), id, content);
    case "cards":
      return openHandForm(await gameToChange(stores, call, content.game), content.round, content.seat, id, content);
    case "round":
      return openRoundForm(await gameToChange(stores, call, content.game), content.round, id, content);
  }
});
