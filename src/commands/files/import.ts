import type { Step } from "../../domain/log/change.ts";
import { Refusal } from "../../domain/refusal.ts";
import { fitName } from "../../domain/text.ts";
import { MAX_FILE_BYTES, MIB } from "../../formats/limits.ts";
import { draftOf, previewImport, readUpload, rememberAnswers } from "../../import/preview.ts";
import { deleteUpload, loadAsking, loadUpload, newUpload } from "../../import/uploads.ts";
import { requireManager } from "../../interactions/call.ts";
import { command } from "../../interactions/command.ts";
import { post, redraw } from "../../interactions/replies/reply.ts";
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
      const log = await stores.log();
      const preview = await previewImport(await readUpload(stores, log, upload, now), log, now);
      const draft = await stores.drafts.add({ userId: call.user.id, content: draftOf(preview), file: upload.file });
      return post(previewMessage(draft, preview));
    });
  },
});

export const importControls = [
  cancelImportButton.handle(async ({ draft }, { call, stores }) => {
    requireManager(call, "cancel an import");
    await deleteUpload(stores, draft);
    return redraw(call, { content: "Cancelled. Nothing was imported." });
  }),

  importButton.handle(({ draft, shown }, { call, now, withFiles }) => {
    requireManager(call, "import games");
    return withFiles(async (stores) => {
      const read = await readUpload(stores, await stores.log(), await loadUpload(stores, draft), now);
      return stores.changeLog(async (log, locked) => {
        const preview = await previewImport(read, log, now);
        const { plan } = preview;
        if (plan.fingerprint !== shown) {
          await loadAsking(locked, draft);
          await locked.drafts.update(draft, draftOf(preview));
          return redraw(call, changedPreviewMessage(draft, preview));
        }
        await deleteUpload(locked, draft);
        await rememberAnswers(locked, read);
        const zone: Step[] = plan.adoptedZone ? [{ kind: "zone", before: null, after: plan.adoptedZone }] : [];
        return redraw(call, importedMessage(preview, await log.import(plan, zone)));
      });
    });
  }),
];

function refuseLarge(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new Refusal(
    `That file is over ${MAX_FILE_BYTES / MIB} MiB, the limit for an import. Gzip it, or split it in parts.`,
  );
}
