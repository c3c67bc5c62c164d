import { Refusal } from "../../../domain/refusal.ts";
import { fitName, formatCount, plural } from "../../../domain/text.ts";
import { MAX_FILE_BYTES, MIB } from "../../../formats/limits.ts";
import { commitImport } from "../../../import/commit.ts";
import { previewImport } from "../../../import/preview.ts";
import { deleteUpload, newUpload, saveUpload } from "../../../import/uploads.ts";
import { requireManager } from "../../../interactions/call.ts";
import { command } from "../../../interactions/command.ts";
import { post, redraw } from "../../../interactions/replies/reply.ts";
import { cancelImportButton, importButton, undoImportButton } from "../../custom-ids.ts";
import { choiceControls } from "./import-choices.ts";
import { importFormControls } from "./import-forms.ts";
import { changedPreviewMessage, importedMessage, previewMessage, undoneMessage } from "./import-view.ts";

export const importFile = command({
  name: "scores import",
  description: "Bring in games from a spreadsheet, BG Stats or an export (Manage Server)",
  options: {
    file: {
      type: "file",
      description: "An .xlsx or CSV file, a BG Stats export, or a Cardtable export",
      required: true,
    },
  },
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
        const upload = await newUpload(fitName(attachment.name), file);
        const preview = await previewImport(stores, upload, { at: now, by: importer });
        return [previewMessage(await saveUpload(stores, call.user.id, upload), preview)];
      },
    };
  },
});

export const importControls = [
  ...choiceControls,
  ...importFormControls,

  cancelImportButton.handle(async ({ draft }, { call, stores }) => {
    requireManager(call, "cancel an import");
    // Publishing needs the upload to be there, so this also stops an import that is under way.
    await deleteUpload(stores, draft);
    return redraw(call, { content: "Cancelled. Nothing was imported." });
  }),

  importButton.handle(({ draft, shown }, { call, now }) => {
    requireManager(call, "import games");
    return {
      placeholder: redraw(call, { content: "Importing… reading the file." }),
      isLarge: true,
      async work(stores, report) {
        const onProgress = (staged: number, total: number): void =>
          report(`Importing… ${formatCount(staged)} of ${plural(total, "game")}.`);
        const { preview, importId } = await commitImport(stores, { draft, shown, user: call.user, now, onProgress });
        return [importId === undefined ? changedPreviewMessage(draft, preview) : importedMessage(preview, importId)];
      },
    };
  }),

  undoImportButton.handle(({ batch }, { call }) => {
    requireManager(call, "undo an import");
    return {
      placeholder: redraw(call, { content: "Undoing the import…" }),
      async work(stores) {
        const undone = await stores.change(({ imports }) => imports.undo(batch));
        if (!undone) throw new Refusal("That import has already been undone.");
        // This has its own commit, because a long log must be read again first.
        await stores.lock(async ({ imports, involvement, roster }) => {
          const unused = await involvement.unmentioned(undone.newPlayerIds);
          if (unused.length > 0) await Promise.all([imports.abandonStaging(), roster.delete(unused)]);
        });
        return [undoneMessage(undone.games, undone.hadZone ? await stores.calendar() : undefined)];
      },
    };
  }),
];

function tooLarge(): Refusal {
  return new Refusal(
    `That file is over ${MAX_FILE_BYTES / MIB} MiB, the limit for an import. Gzip it, or split it in parts.`,
  );
}
