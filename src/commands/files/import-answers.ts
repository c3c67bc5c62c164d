// Takes what a person says about a file, by button, menu or form, and shows the preview again.
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { type Answers, answersBy } from "../../formats/questions.ts";
import { draftOf, previewImport, readUpload } from "../../import/preview.ts";
import { type Asking, loadAsking, loadUpload } from "../../import/uploads.ts";
import { requireManager } from "../../interactions/call.ts";
import { unknownInput } from "../../interactions/control.ts";
import type { Context } from "../../interactions/handler.ts";
import { post, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { consumeDraft, keepForFixIt, loadDraft } from "../common/fix-it.ts";
import { importAnswer, importForm, importFormButton, importSwitchButton, restartImportButton } from "../custom-ids.ts";
import { formFor } from "./import-forms.ts";
import { previewMessage } from "./import-view.ts";

const OUTDATED = "That preview has changed since, so this answer did not count. Use its newest buttons.";

export const importAnswerControls = [
  importAnswer.handle(({ draft, shown, question: index, option, picked }, context) =>
    answer(context, draft, (upload) => {
      requireShown(upload, shown);
      const question = upload.questions[index];
      if (!question || question.kind === "text") throw unknownInput();
      const { kind, options } = question;
      const wanted = Number(picked[0] ?? option);
      const picks = options.filter(({ isPicked }, at) => (kind === "ticks" ? isPicked : at === wanted));
      return { ...upload.answers, ...answersBy(options, picks) };
    }),
  ),

  importSwitchButton.handle(({ draft, name, value }, context) =>
    answer(context, draft, ({ answers }) => ({ ...answers, [name]: value })),
  ),

  restartImportButton.handle(({ draft }, context) => answer(context, draft, () => ({ afresh: "yes" }))),

  importFormButton.handle(async ({ draft, shown, asks, fixed }, context) => {
    const { call, stores } = context;
    requireManager(call, "import games");
    const asking = await loadAsking(stores, draft);
    requireShown(asking, shown);
    const { title, form, prefills } = formFor(asks, asking);
    const typed = (await loadDraft(context, fixed))?.typed ?? prefills;
    return form.open(importForm.id({ draft, shown, asks, fixed, prefills: call.id }), title, form.read(typed));
  }),

  importForm.handle(async ({ draft, shown, asks, fixed, fields: typed }, context) => {
    const { call, stores, now } = context;
    requireManager(call, "import games");
    const asking = await loadAsking(stores, draft);
    requireShown(asking, shown);
    const calendar = await stores.calendar();
    const given = orRefusal(() => formFor(asks, asking).read(typed, calendar, now));
    if (!(given instanceof Refusal)) return answer(context, draft, ({ answers }) => ({ ...answers, ...given }), fixed);
    const fixId = (kept: number): string => importFormButton.id({ draft, shown, asks, fixed: kept });
    return post(await keepForFixIt(context, { typed, draft: fixed, fixId }, given));
  }),
];

function requireShown(asking: Asking, shown: string): void {
  if (asking.shown !== shown) throw new Refusal(OUTDATED);
}

/** The answers are stored only if the file can be read with them. `fixed` is the refused form that they correct, or 0. */
function answer(
  { call, now, withFiles }: Context,
  draft: number,
  change: (upload: Asking & { readonly answers: Answers }) => Answers,
  fixed = 0,
): Promise<Reply> {
  requireManager(call, "import games");
  return withFiles(async (stores) => {
    const upload = await loadUpload(stores, draft);
    const log = await stores.log();
    const read = await readUpload(stores, log, { ...upload, answers: change(upload) }, now);
    const preview = await previewImport(read, log, now);
    await stores.change(async (locked) => {
      await consumeDraft(locked, fixed);
      requireShown(await loadAsking(locked, draft), upload.shown);
      await locked.drafts.update(draft, draftOf(preview));
    });
    return redraw(call, previewMessage(draft, preview));
  });
}
