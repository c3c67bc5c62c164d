import { COLOUR_COUNTS } from "../../../domain/scores/match.ts";
import { parseHand } from "../../../domain/scores/notation/hand-notation.ts";
import { command } from "../../../interactions/command.ts";
import { Form, type FormValues } from "../../../interactions/forms/form.ts";
import type { Context } from "../../../interactions/handler.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { calcCardsForm, calcForm } from "../../custom-ids.ts";
import { withFixIt } from "../form-drafts.ts";
import { openCardsForm, readCardsForm } from "./cards-form.ts";
import { COLOURS_OPTION, HAND_FIELD, handMessage } from "./hand-view.ts";

const TITLE = "Score a hand";
const CALC_FORM = new Form({ hand: { ...HAND_FIELD, description: "Cards by colour. w is a wager." } });
type CalcField = keyof typeof CALC_FORM.fields;

export const calc = command({
  name: "scores calc",
  description: "Score one hand privately, without saving it",
  options: {
    hand: {
      type: "text",
      description: "Leave it out to tap the cards. Or type them, w for a wager: red ww 2 5 8; blue 9 10",
      maxLength: HAND_FIELD.maxLength,
    },
    colours: COLOURS_OPTION,
  },
  run: ({ hand, colours = COLOUR_COUNTS[0] }, context) =>
    hand ? calculate(context, { hand }, 0) : openCardsForm(calcCardsForm.id({ colours }), TITLE, { colours }),
});

export const calcControls = [
  calcForm.handle(({ draft, fields }, context) => calculate(context, CALC_FORM.read(fields), draft)),
  calcCardsForm.handle(({ fields }) => post(handMessage(readCardsForm(fields)))),
];

export function openCalcForm(typed: Partial<FormValues<CalcField>>, draft: number): Reply {
  return CALC_FORM.open(calcForm.id({ draft }), TITLE, CALC_FORM.read(typed));
}

function calculate(context: Context, typed: FormValues<CalcField>, draft: number): Promise<Reply> {
  return withFixIt(context, { form: "calc", typed }, draft, async () => {
    const hand = parseHand(typed.hand);
    if (draft) await context.stores.drafts.delete(draft);
    return handMessage(hand);
  });
}
