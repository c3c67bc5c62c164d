import type { Hand } from "../../../domain/lost-cities/hand.ts";
import { parseHand } from "../../../domain/lost-cities/hand-notation.ts";
import { COLOUR_COUNTS } from "../../../domain/lost-cities/match.ts";
import { command } from "../../../interactions/command.ts";
import { Form } from "../../../interactions/forms/form.ts";
import type { Context } from "../../../interactions/handler.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import { type Message, post, privately, type Reply } from "../../../interactions/replies/reply.ts";
import { loadDraft, withFixIt } from "../../common/fix-it.ts";
import { calcButton, calcCardsForm, calcForm } from "../../custom-ids.ts";
import { openCardsForm, readCardsForm } from "./cards-form.ts";

export const HAND_FIELD = {
  label: "Hand",
  placeholder: "red ww 2 5 8\nblue 9 10\ngreen w 2-6",
  maxLength: 1000,
  isMultiline: true,
} as const;

export const COLOURS_OPTION = {
  type: "integer",
  description: "5, or 6 with purple (default: 5)",
  min: COLOUR_COUNTS[0],
  max: COLOUR_COUNTS[1],
} as const;

const TITLE = "Score a hand";
const CALC_FORM = new Form({ hand: { ...HAND_FIELD, description: "Cards by colour. w is a wager." } });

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
    hand ? calculate(context, hand, 0) : openCardsForm(calcCardsForm.id({ colours }), TITLE, { colours }),
});

export const calcControls = [
  calcButton.handle(async ({ draft }, context) => {
    const { typed = {} } = (await loadDraft(context, draft)) ?? {};
    return CALC_FORM.open(calcForm.id({ draft }), TITLE, CALC_FORM.read(typed));
  }),
  calcForm.handle(({ draft, fields }, context) => calculate(context, fields.hand ?? "", draft)),
  calcCardsForm.handle(({ fields }) => post(handMessage(readCardsForm(fields)))),
];

function calculate(context: Context, hand: string, draft: number): Promise<Reply> {
  return withFixIt(context, { typed: { hand }, draft, fixId: (kept) => calcButton.id({ draft: kept }) }, async () => {
    const message = handMessage(parseHand(hand));
    if (draft) await context.stores.drafts.delete(draft);
    return message;
  });
}

/** `` `red ww 2 5 8` (15 - 20) × 3 = -15 `` for each expedition, and the total. */
function handMessage({ expeditions, score }: Hand): Message {
  const arithmetic = expeditions.map((expedition) => `\`${expedition}\` ${expedition.tally.arithmetic}`);
  return privately({
    content: lines(expeditions.length === 0 && "No cards were picked.", ...arithmetic, `**Total: ${score}**`),
  });
}
