// The menus and buttons under a preview. Each is there only if the file leaves that choice open.
import { ButtonStyle } from "discord.js";
import { fitName } from "../../domain/text.ts";
import type { Question } from "../../formats/choices.ts";
import type { ColumnUse } from "../../formats/incoming.ts";
import type { OpenRule } from "../../import/file-names.ts";
import type { ImportPreview } from "../../import/plan.ts";
import {
  type ActionRow,
  type Button,
  button,
  buttonRows,
  cutToFit,
  MENU_OPTIONS,
  menu,
  OPTION_LENGTH,
  plainName,
} from "../../interactions/replies/components.ts";
import { chunks } from "../../runtime/chunks.ts";
import {
  cancelImportButton,
  importAnswerButton,
  importButton,
  importColumnsMenu,
  importFormButton,
  importLowestMenu,
  restartImportButton,
} from "../custom-ids.ts";

const MESSAGE_ROWS = 5;
/** A phone cuts a longer label short. */
const ANSWER_LENGTH = 32;
const READ_AS = { scores: "Scores", titles: "The games' titles", winners: "Who won" };

/** What the person has yet to give, before the rows that lack it can be read. */
export function missingPart({ findings, choices }: ImportPreview): "date" | "year" | undefined {
  return (["date", "year"] as const).find((part) => findings.sheet?.lacks[part] && !choices[part]);
}

export function questionRows(draft: number, { choice, answers }: Question): ActionRow[] {
  const answer = ([value, label]: Question["answers"][number]): Button =>
    button(
      plainName(fitName(label), ANSWER_LENGTH),
      importAnswerButton.id({ draft, choice, value }),
      ButtonStyle.Primary,
    );
  return buttonRows([...answers.map(answer), cancelButton(draft)]);
}

export function missingPartRows(draft: number, asks: "date" | "year"): ActionRow[] {
  return buttonRows([
    button(`Set the ${asks}`, importFormButton.id({ draft, asks, fixed: 0 }), ButtonStyle.Primary),
    cancelButton(draft),
  ]);
}

export function previewRows(draft: number, preview: ImportPreview): ActionRow[] {
  const { findings, plan } = preview;
  const confirm = button("Import", importButton.id({ draft, shown: plan.fingerprint }), ButtonStyle.Success);
  const rest = [
    ...(findings.sheet?.hasTitles && plan.openRules.length > 0 ? [lowestMenu(draft, plan.openRules)] : []),
    ...buttonRows(choiceButtons(draft, preview)),
    ...buttonRows([{ ...confirm, disabled: plan.fresh.length === 0 }, cancelButton(draft)]),
  ];
  return [...columnMenus(draft, findings.sheet?.columns ?? []).slice(0, MESSAGE_ROWS - rest.length), ...rest];
}

function cancelButton(draft: number): Button {
  return button("Cancel", cancelImportButton.id({ draft }));
}

function choiceButtons(draft: number, preview: ImportPreview): Button[] {
  const { findings, choices, plan } = preview;
  const { lacks, addsRounds } = findings.sheet ?? {};
  const form = (label: string, asks: string): Button =>
    button(
      label,
      importFormButton.id({ draft, asks, fixed: 0 }),
      asks === missingPart(preview) ? ButtonStyle.Primary : undefined,
    );
  const answer = (label: string, choice: Question["choice"], value: string): Button =>
    button(label, importAnswerButton.id({ draft, choice, value }));
  return [
    lacks?.date && form("Set the date", "date"),
    lacks?.year && form("Set the year", "year"),
    lacks?.title && form("Title & scoring", "title"),
    addsRounds === true && answer("Don't add up rounds", "rows", "games"),
    addsRounds === false && answer("Add up rounds", "rows", "rounds"),
    findings.hasOtherGames &&
      (choices.plays === "lost-cities"
        ? answer("All games", "plays", "all")
        : answer("Lost Cities only", "plays", "lost-cities")),
    plan.lookalikes > 0 &&
      (choices.lookalikes === "known"
        ? answer("Add lookalikes", "lookalikes", "new")
        : answer("Leave out lookalikes", "lookalikes", "known")),
    (choices.dateOrder || choices.sheet || choices.names) && button("Start over", restartImportButton.id({ draft })),
  ].flatMap((each) => each || []);
}

function columnMenus(draft: number, columns: readonly ColumnUse[]): ActionRow[] {
  const offered = columns.flatMap(({ readAs, ...column }) => (readAs ? { ...column, readAs } : []));
  return [...chunks(offered, MENU_OPTIONS)].map((group) =>
    menu({
      custom_id: importColumnsMenu.id({ draft, first: Number(group[0]?.index), last: Number(group.at(-1)?.index) }),
      placeholder: "Tick the columns that count",
      min_values: 0,
      max_values: group.length,
      options: group.map(({ index, name, counts, readAs }) => ({
        label: fitName(name),
        description: READ_AS[readAs],
        value: String(index),
        default: counts,
      })),
    }),
  );
}

function lowestMenu(draft: number, titles: readonly OpenRule[]): ActionRow {
  return menu({
    custom_id: importLowestMenu.id({ draft }),
    placeholder: "Lowest wins? Tick those games",
    min_values: 0,
    max_values: titles.length,
    options: titles.map(({ name, key, lowestWins }) => ({
      label: cutToFit(name, OPTION_LENGTH),
      description: "Lowest wins",
      value: key,
      default: lowestWins,
    })),
  });
}
