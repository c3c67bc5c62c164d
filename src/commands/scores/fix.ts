import { DRAFT_DAYS } from "../../db/drafts.ts";
import { GameManager } from "../../db/game-manager.ts";
import { Refusal } from "../../domain/refusal.ts";
import { calendarOf } from "../command.ts";
import { fixButton } from "../controls.ts";
import { ownLiveGame } from "./access.ts";
import { openAddForm } from "./add.ts";
import { openCalcForm } from "./calc.ts";
import { formDrafts } from "./drafts.ts";
import { openEditForm } from "./edit.ts";
import { spellMention } from "./mentions.ts";
import { openRoundForm } from "./round.ts";

export const fix = fixButton.handle(async ({ draft: id }, context) => {
  const { call, db } = context;
  const draft = await formDrafts(context, db).get(id);
  if (draft?.userId !== call.user.id) {
    throw new Refusal(
      `That entry was sent again since, or is over ${DRAFT_DAYS} days old. Use the newest Fix it, or start afresh.`,
    );
  }
  const { content } = draft;
  if (content.form === "calc") return openCalcForm(content.typed, id);
  if (content.form === "add")
    return openAddForm(
      content.typed.map((text) => spellMention(text, content.mentioned)),
      id,
    );

  const stored = await ownLiveGame(new GameManager(db, call.place), call, content.game);
  if (content.form === "round") return openRoundForm(stored, content.round, id, content);
  return openEditForm(stored, await calendarOf(context), id, content);
});
