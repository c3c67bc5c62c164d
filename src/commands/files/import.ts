import type { Step } from "../../domain/log/change.ts";
import { Refusal } from "../../domain/refusal.ts";
import { fitName } from "../../domain/text.ts";
import { MAX_FILE_BYTES, MIB } from "../../formats/limits.ts";
import { adoptAliases, withNamesSettled } from "../../import/file-names.ts";
import { previewImport } from "../../import/plan.ts";
import { deleteUpload, loadUpload, newUpload, readUpload, saveUpload } from "../../import/uploads.ts";
import { requireManager } from "../../interactions/call.ts";
import { command } from "../../interactions/command.ts";
import type { Context } from "../../interactions/handler.ts";
import { post, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { changeByEntry, type Entry, withFixIt } from "../common/fix-it.ts";
import { cancelImportButton, importButton } from "../custom-ids.ts";
import { changedPreviewMessage, importedMessage, previewMessage } from "./import-view.ts";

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
  run({ file: attachment }, { call, now, withFiles }) {
    requireManager(call, "import games");
    refuseLarge(attachment.size);
    return withFiles(async (stores) => {
      const bytes = await attachment.read(MAX_FILE_BYTES);
      refuseLarge(bytes.length);
      const upload = await newUpload(fitName(attachment.name), bytes);
      const file = await readUpload(stores, upload, now);
      const preview = await previewImport(upload, file, await stores.log(), now);
      return post(previewMessage(await saveUpload(stores, call.user.id, upload, file), preview));
    });
  },
});

export const importControls = [
  cancelImportButton.handle(async ({ draft }, { call, stores }) => {
    requireManager(call, "cancel an import");
    await deleteUpload(stores, draft);
    return redraw(call, { content: "Cancelled. Nothing was imported." });
  }),

  // Like a revision, it replaces the message that it was pressed on, also when that takes an answer first.
  importButton.handle(({ draft, shown }, context) =>
    importUpload(context, { typed: {}, prefills: shown, draft: 0 }, draft),
  ),
];

/** The entry's `prefills` is the fingerprint of the preview that was shown. */
export function importUpload(context: Context, entry: Entry, id: number): Promise<Reply> {
  const { call, now, withFiles } = context;
  requireManager(call, "import games");
  return withFixIt(context, { ...entry, resume: { kind: "import", upload: id } }, () =>
    withFiles(async (stores) => {
      const upload = await loadUpload(stores, id);
      const file = await readUpload(stores, upload, now);
      return changeByEntry({ stores, now }, entry, async (log, _, locked) => {
        const preview = await previewImport(upload, file, log, now);
        const { fingerprint, adoptedZone } = preview.plan;
        if (fingerprint !== entry.prefills) {
          if (entry.asked)
            throw new Refusal("A choice or the log has changed, so nothing was imported. Press `Import` again.");
          return changedPreviewMessage(id, preview);
        }

        const fresh = await withNamesSettled(log, file, preview.plan);
        await deleteUpload(locked, id);
        adoptAliases(log, preview.findings.aliases ?? [], fresh);
        const zone: Step[] = adoptedZone ? [{ kind: "zone", before: null, after: adoptedZone }] : [];
        return importedMessage(preview, fresh.length, await log.import(fresh, zone));
      });
    }),
  );
}

function refuseLarge(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new Refusal(
    `That file is over ${MAX_FILE_BYTES / MIB} MiB, the limit for an import. Gzip it, or split it in parts.`,
  );
}
