import { range } from "../../../domain/numbers.ts";
import { Refusal } from "../../../domain/refusal.ts";
import { fitName, formatCount, plural } from "../../../domain/text.ts";
import { type Choices, MAX_FILE_BYTES, MIB } from "../../../formats/incoming.ts";
import { commitImport } from "../../../import/commit.ts";
import { previewImport } from "../../../import/preview.ts";
import { deleteUpload, loadUpload, saveChoices, saveUpload } from "../../../import/uploads.ts";
import { requireManager } from "../../../interactions/call.ts";
import { command } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import type { Job } from "../../../interactions/jobs/job.ts";
import { post, redraw } from "../../../interactions/replies/reply.ts";
import {
  cancelImportButton,
  importButton,
  importColumnsMenu,
  importOrderButton,
  undoImportButton,
} from "../../custom-ids.ts";
import { importedMessage, previewMessage } from "./import-view.ts";

export const importFile = command({
  name: "scores import",
  description: "Bring in games from a spreadsheet, BG Stats or an export (Manage Server)",
  options: { file: { type: "file", description: "A CSV, a BG Stats export, or a Cardtable export", required: true } },
  async run({ file: attachment }, context) {
    const { call, now } = context;
    requireManager(call, "import games");
    if (attachment.size > MAX_FILE_BYTES) throw tooLarge();
    const importer = await context.stores.change(({ roster }) => roster.upsertMember(call.user));
    return {
      placeholder: post({ content: "Reading the file…" }),
      isLarge: true,
      async work(stores) {
        const file = await attachment.read(MAX_FILE_BYTES);
        if (file.length > MAX_FILE_BYTES) throw tooLarge();
        const upload = { fileName: fitName(attachment.name), choices: {}, file };
        const preview = await previewImport(stores, upload, { at: now, by: importer });
        return [previewMessage(await saveUpload(stores, call.user.id, upload), preview)];
      },
    };
  },
});

export const importControls = [
  importOrderButton.handle(({ draft, order }, context) =>
    previewAgain(context, draft, (choices) => ({
      ...choices,
      dateOrder: order === "day-first" ? order : "month-first",
    })),
  ),

  importColumnsMenu.handle(({ draft, first, last, picked }, context) =>
    previewAgain(context, draft, (choices) => {
      const ticks = range(first, last).map((index) => [index, picked.includes(String(index))]);
      return { ...choices, columns: { ...choices.columns, ...Object.fromEntries(ticks) } };
    }),
  ),

  cancelImportButton.handle(async ({ draft }, { call, stores }) => {
    requireManager(call, "cancel an import");
    // Publishing needs the upload to be there, so this also stops an import that is under way.
    await deleteUpload(stores, draft);
    return redraw(call, { content: "Cancelled. Nothing was imported." });
  }),

  importButton.handle(({ draft }, { call, now }) => {
    requireManager(call, "import games");
    return {
      placeholder: redraw(call, { content: "Importing… reading the file." }),
      isLarge: true,
      async work(stores, report) {
        const onProgress = (staged: number, total: number): void =>
          report(`Importing… ${formatCount(staged)} of ${plural(total, "game")}.`);
        return [importedMessage(await commitImport(stores, { draft, user: call.user, now, onProgress }))];
      },
    };
  }),

  undoImportButton.handle(({ batch }, { call }) => {
    requireManager(call, "undo an import");
    return {
      placeholder: redraw(call, { content: "Undoing the import…" }),
      async work(stores) {
        const taken = await stores.change(({ imports }) => imports.undo(batch));
        if (taken === undefined) throw new Refusal("That import has already been undone.");
        return [
          { content: `Import undone: ${plural(taken, "game")} taken back. Any that were edited since have stayed.` },
        ];
      },
    };
  }),
];

function tooLarge(): Refusal {
  return new Refusal(
    `That file is over ${MAX_FILE_BYTES / MIB} MiB, the limit for an import. Gzip it, or split it in parts.`,
  );
}

function previewAgain({ call, now }: Context, draft: number, choose: (choices: Choices) => Choices): Job {
  requireManager(call, "import games");
  return {
    placeholder: redraw(call, { content: "Reading the file again…" }),
    isLarge: true,
    async work(stores) {
      const stored = await loadUpload(stores, draft);
      const upload = { ...stored, choices: choose(stored.choices) };
      const importer = await stores.change(({ roster }) => roster.upsertMember(call.user));
      const preview = await previewImport(stores, upload, { at: now, by: importer });
      await saveChoices(stores, draft, upload);
      return [previewMessage(draft, preview)];
    },
  };
}
