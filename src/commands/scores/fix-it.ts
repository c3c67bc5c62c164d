import { DRAFT_DAYS } from "../../db/drafts.ts";
import { GameLog } from "../../db/scores/game-log.ts";
import { Refusal } from "../../domain/refusal.ts";
import { calendarOf } from "../../interactions/command.ts";
import { fixButton } from "../custom-ids.ts";
import { ownLiveGame } from "./find-game.ts";
import { formDrafts } from "./form-drafts.ts";
import { openAddForm } from "./log/add.ts";
import { openEditForm } from "./log/edit.ts";
import { spellMention } from "./log/mentions.ts";
import { openCalcForm } from "./match/calc.ts";
import { openRoundForm } from "./match/round.ts";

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

  const stored = await ownLiveGame(new GameLog(db, call.place), call, content.game);
  if (content.form === "round") return openRoundForm(stored, content.round, id, content);
  return openEditForm(stored, await calendarOf(context), id, content);
});
