import { parseHand } from "../../../domain/scores/hand-notation.ts";
import { command, type Option } from "../../../interactions/command.ts";
import { Form, type FormValues } from "../../../interactions/forms/form.ts";
import type { Context } from "../../../interactions/handler.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import { post, privately, type Reply } from "../../../interactions/replies/reply.ts";
import { calcForm } from "../../custom-ids.ts";
import { withFixIt } from "../form-drafts.ts";
import { expeditionLines, HAND_FIELD } from "./hand-view.ts";

const CALC_FORM = new Form({ hand: { ...HAND_FIELD, description: "A colour a line. w is a wager." } });
type CalcField = keyof typeof CALC_FORM.fields;

export const calc = command({
  name: "scores calc",
  description: "Score one hand privately, without saving it",
  example: "red ww 2 5 8; blue 9 10",
  options: {
    hand: {
      type: "text",
      description: "Cards by colour, w for a wager: red ww 2 5 8; blue 9 10",
      required: true,
      maxLength: HAND_FIELD.maxLength,
    },
  } satisfies Record<CalcField, Option>,
  run: (options, context) => calculate(context, options, 0),
});

export const calcSubmitted = calcForm.handle(({ draft, fields }, context) =>
  calculate(context, CALC_FORM.read(fields), draft),
);

export function openCalcForm(typed: Partial<FormValues<CalcField>>, draft: number): Reply {
  return CALC_FORM.open(calcForm.id({ draft }), "Score a hand", CALC_FORM.read(typed));
}

function calculate(context: Context, typed: FormValues<CalcField>, draft: number): Promise<Reply> {
  return withFixIt(context, { form: "calc", typed }, draft, async () => {
    const hand = parseHand(typed.hand);
    if (draft) await context.stores.drafts.delete(draft);
    return post(privately({ content: lines(...expeditionLines(hand), `**Total: ${hand.score}**`) }));
  });
}
