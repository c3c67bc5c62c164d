// Typing both hands of a round.
import { matchOf, type StoredGame } from "../../../domain/scores/logged-game.ts";
import { LABEL_LENGTH } from "../../../interactions/forms/form.ts";
import { prefill, type Revision, toRevision } from "../../../interactions/forms/revision.ts";
import { plainName } from "../../../interactions/replies/components.ts";
import type { Reply } from "../../../interactions/replies/reply.ts";
import { roundButton, roundForm } from "../../custom-ids.ts";
import { withFixIt } from "../form-drafts.ts";
import { onSheet } from "../match/on-sheet.ts";
import { namesOf } from "../match/sheet-view.ts";
import { formValuesOf, ROUND_FORM, type RoundField, saveRound } from "./save-round.ts";

export function openRoundForm(game: StoredGame, round: number, draft: number, refused?: Revision<RoundField>): Reply {
  const { values, prefills } = prefill(ROUND_FORM, formValuesOf(matchOf(game).round(round)), refused);
  const [first, second] = namesOf(game);
  const labels = { player1: plainName(first, LABEL_LENGTH), player2: plainName(second, LABEL_LENGTH) };
  return ROUND_FORM.open(roundForm.id({ game: game.id, round, prefills, draft }), `Round ${round}`, values, labels);
}

export const roundControls = [
  roundButton.handle(({ game: id, round }, context) => onSheet(context, id, (game) => openRoundForm(game, round, 0))),

  roundForm.handle(({ game, round, prefills, draft, fields }, context) => {
    const revision = toRevision(ROUND_FORM, fields, prefills);
    return withFixIt(context, { form: "round", game, round, ...revision }, draft, () =>
      saveRound(context, { game, round, revision, draft }),
    );
  }),
];
