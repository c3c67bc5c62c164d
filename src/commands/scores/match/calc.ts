import { parseHand } from "../../../domain/scores/hand-notation.ts";
import { type Context, command } from "../../../interactions/command.ts";
import { type Field, form } from "../../../interactions/replies/components.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import { post, privately, type Reply } from "../../../interactions/replies/reply.ts";
import { calcForm } from "../../custom-ids.ts";
import { formDrafts, withFixIt } from "../form-drafts.ts";
import { expeditionLines, HAND_FIELD } from "./hand-view.ts";

const FIELD: Field = { ...HAND_FIELD, id: "hand", label: "Hand", description: "A colour a line. w is a wager." };

export const calc = command({
  name: "scores calc",
  description: "Score one hand privately, without saving it",
  example: "red ww 2 5 8; blue 9 10",
  options: {
    hand: {
      type: "text",
      description: "Cards by colour, w for a wager: red ww 2 5 8; blue 9 10",
      required: true,
      maxLength: FIELD.maxLength,
    },
  },
  run: ({ hand }, context) => calculate(context, hand, 0),
});

export const calcSubmitted = calcForm.handle(({ draft, fields }, context) =>
  calculate(context, fields[FIELD.id] ?? "", draft),
);

export function openCalcForm(values: readonly string[], draft: number): Reply {
  return form(calcForm.id({ draft }), "Score a hand", [FIELD], values);
}

function calculate(context: Context, text: string, draft: number): Promise<Reply> {
  return withFixIt(context, { form: "calc", typed: [text] }, draft, async () => {
    const hand = parseHand(text);
    if (draft) await formDrafts(context, context.db).delete(draft);
    return post(privately({ content: lines(...expeditionLines(hand), `**Total: ${hand.score}**`) }));
  });
}
