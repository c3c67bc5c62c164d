// The buttons and menus that change how a file is read.
import { range } from "../../../domain/numbers.ts";
import { ANSWERS, type Choices } from "../../../formats/choices.ts";
import { previewImport } from "../../../import/preview.ts";
import { changeChoices, loadUpload } from "../../../import/uploads.ts";
import { requireManager } from "../../../interactions/call.ts";
import type { Context } from "../../../interactions/handler.ts";
import type { Job } from "../../../interactions/jobs/job.ts";
import { redraw } from "../../../interactions/replies/reply.ts";
import {
  importAnswerButton,
  importColumnsMenu,
  importLowestMenu,
  importOrderButton,
  restartImportButton,
} from "../../custom-ids.ts";
import { consumeDraft } from "../form-drafts.ts";
import { previewMessage } from "./import-view.ts";

export const choiceControls = [
  importAnswerButton.handle(({ draft, choice, value }, context) =>
    choose(context, draft, (choices) =>
      ANSWERS.some((name) => name === choice) ? { ...choices, [choice]: value } : choices,
    ),
  ),

  importOrderButton.handle(({ draft, order }, context) =>
    choose(context, draft, (choices) => ({ ...choices, dateOrder: order })),
  ),

  importColumnsMenu.handle(({ draft, first, last, picked }, context) =>
    choose(context, draft, (choices) => {
      const ticks = range(first, last).map((index) => [index, picked.includes(String(index))]);
      return { ...choices, columns: { ...choices.columns, ...Object.fromEntries(ticks) } };
    }),
  ),

  importLowestMenu.handle(({ draft, picked }, context) =>
    choose(context, draft, (choices) => ({ ...choices, lowestTitles: picked })),
  ),

  restartImportButton.handle(({ draft }, context) => choose(context, draft, () => ({}))),
];

/**
 * Stores a choice, and then shows the preview again. It is stored before the slow part, so that an `Import` pressed
 * a moment later sees it. `fixed` is the refused form that the choice corrects, or 0.
 */
export async function choose(
  { call, stores, now }: Context,
  draft: number,
  change: (choices: Choices) => Choices,
  fixed = 0,
): Promise<Job> {
  requireManager(call, "import games");
  const importer = await stores.change(async (locked) => {
    await consumeDraft(locked, fixed);
    await changeChoices(locked, draft, change);
    return locked.roster.upsertMember(call.user);
  });
  return {
    placeholder: redraw(call, { content: "Reading the file again…" }),
    isLarge: true,
    async work(jobStores) {
      const upload = await loadUpload(jobStores, draft);
      return [previewMessage(draft, await previewImport(jobStores, upload, { at: now, by: importer }))];
    },
  };
}
