// The menus and buttons under a preview. `Import` is among them only when nothing is open.
import { ButtonStyle } from "discord.js";
import type { Question } from "../../formats/questions.ts";
import type { ImportPreview } from "../../import/preview.ts";
import {
  type ActionRow,
  type Button,
  button,
  buttonRows,
  menu,
  plainName,
} from "../../interactions/replies/components.ts";
import { chunks } from "../../runtime/chunks.ts";
import {
  cancelImportButton,
  importAnswer,
  importButton,
  importFormButton,
  importSwitchButton,
  restartImportButton,
} from "../custom-ids.ts";
import { CHANGES, COLUMNS_IN_FORM, dueQuestions, isAskedFirst, menuOptions } from "./import-forms.ts";

/** A phone cuts a longer label short. */
const ANSWER_LENGTH = 32;
/** More answers than these go in a menu. */
const MOST_BUTTONS = 4;

export function previewRows(draft: number, preview: ImportPreview): ActionRow[] {
  const { plan, findings } = preview;
  const cancel = button("Cancel", cancelImportButton.id({ draft }));
  const due = dueQuestions(preview.questions);
  const [first] = due;
  if (first && isAskedFirst(first)) return questionRows(draft, preview, first, [cancel]);

  const changes = buttonRows(changeButtons(draft, preview));
  if (findings.sheet?.problem) return [...changes, ...buttonRows([cancel])];
  if (first && due.length === 1 && first.kind !== "text")
    return [...questionRows(draft, preview, first, []), ...buttonRows([...changeButtons(draft, preview), cancel])];
  if (first)
    return [...buttonRows([formButton("Answer", draft, preview, "open", ButtonStyle.Primary), cancel]), ...changes];

  const confirm = button("Import", importButton.id({ draft, shown: plan.fingerprint }), ButtonStyle.Success);
  return [
    ...buttonRows([{ ...confirm, disabled: plan.isEmpty }, cancel, ...switchButtons(draft, preview)]),
    ...changes,
  ];
}

function formButton(
  label: string,
  draft: number,
  { shown }: ImportPreview,
  asks: string,
  style?: Button["style"],
): Button {
  return button(label, importFormButton.id({ draft, shown, asks, fixed: 0 }), style);
}

/** The primary button gives the likeliest answer. */
function questionRows(draft: number, preview: ImportPreview, asked: Question, more: readonly Button[]): ActionRow[] {
  if (asked.kind === "text") return [];
  const ids = { draft, shown: preview.shown, question: preview.questions.indexOf(asked) };
  const likeliest = asked.options.findIndex(({ isPicked }) => isPicked);
  const agree = button(
    "That's right",
    importAnswer.id({ ...ids, option: Math.max(likeliest, 0) }),
    ButtonStyle.Primary,
  );
  if (asked.kind === "ticks") return buttonRows([agree, formButton("Not quite", draft, preview, "open"), ...more]);

  const buttons = asked.options.map(({ label, isPicked }, option) =>
    button(
      plainName(label, ANSWER_LENGTH),
      importAnswer.id({ ...ids, option }),
      isPicked ? ButtonStyle.Primary : undefined,
    ),
  );
  const likely = buttons[likeliest] as Button;
  if (buttons.length <= MOST_BUTTONS)
    return buttonRows([likely, ...buttons.filter((each) => each !== likely), ...more]);
  const others = menu({
    custom_id: importAnswer.id({ ...ids, option: buttons.length }),
    placeholder: "No: pick another",
    options: menuOptions(asked.options),
  });
  return [...buttonRows([asked.name === "encoding" ? agree : likely, ...more]), others];
}

function changeButtons(draft: number, preview: ImportPreview): Button[] {
  const { columns, questions, answers, findings, isRemembered } = preview;
  const pages = [...chunks(columns, COLUMNS_IN_FORM)];
  const columnButtons = pages.map((_, page) => {
    const first = page * COLUMNS_IN_FORM;
    const style = page === 0 && findings.sheet?.problem ? ButtonStyle.Primary : undefined;
    return formButton(page === 0 ? "Columns" : `Columns from ${first + 1}`, draft, preview, String(first), style);
  });
  const others = Object.entries(CHANGES).flatMap(([asks, { label, names }]) =>
    findings.sheet && questions.some(({ name }) => names.includes(name)) ? formButton(label, draft, preview, asks) : [],
  );
  const hasAnswers =
    isRemembered || Object.keys(answers).some((key) => !["afresh", "plays", "lookalikes", "corrections"].includes(key));
  return [
    ...columnButtons,
    ...others,
    ...(hasAnswers ? [button("Start over", restartImportButton.id({ draft }))] : []),
  ];
}

function switchButtons(draft: number, { findings, answers, plan }: ImportPreview): Button[] {
  const toggle = (name: string, value: string, label: string, backLabel: string): Button =>
    answers[name] === value
      ? button(backLabel, importSwitchButton.id({ draft, name, value: "" }))
      : button(label, importSwitchButton.id({ draft, name, value }));
  return [
    plan.counts.lookalikes > 0 && toggle("lookalikes", "add", "Add lookalikes", "Leave out lookalikes"),
    plan.counts.corrections > 0 && toggle("corrections", "leave", "Leave out corrections", "Make corrections"),
    findings.hasOtherGames && toggle("plays", "lost-cities", "Lost Cities only", "All games"),
  ].flatMap((each) => each || []);
}
