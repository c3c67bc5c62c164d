import { isDeepStrictEqual } from "node:util";
import type { Stores } from "../db/stores.ts";
import { Refusal } from "../domain/refusal.ts";
import type { Participant } from "../domain/scores/logged-game.ts";
import { LOST_CITIES } from "../domain/scores/title.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import { type ImportPreview, previewImport } from "./preview.ts";
import { deleteUpload, loadChoices, loadUpload } from "./uploads.ts";

export interface ImportRequest {
  readonly draft: number;
  /** The fingerprint of the preview on the screen. */
  readonly shown: string;
  readonly user: { readonly id: string; readonly name: string };
  readonly now: Date;
  onProgress(staged: number, total: number): void;
}

/**
 * Adds all of a file's new games, or none. The file is planned afresh, since a choice or the log may have changed.
 * If that is no longer what the person saw, there is no `importId`, and only the new preview.
 */
export async function commitImport(
  stores: Stores,
  { draft, shown, user, now, onProgress }: ImportRequest,
): Promise<{ preview: ImportPreview; importId?: number }> {
  const upload = await loadUpload(stores, draft);
  const { importId, importer } = await stores.change(async ({ imports, roster }) => ({
    importId: await imports.begin(now),
    importer: await roster.upsertMember(user),
  }));
  const preview = await previewImport(stores, upload, { at: now, by: importer });
  if (shown ? shown !== preview.fingerprint : !isAsFirstReleaseRead(preview)) return { preview };
  const { fresh, freshBatches } = preview.plan;
  const newPlayers = [...fresh.players];

  const reserved = await stores.imports.reservePlayerIds(newPlayers.length);
  const realIds = new Map(newPlayers.map(({ id }, index) => [id, reserved[index]]));
  const idOf = ({ id }: Participant): number => realIds.get(id) ?? id;
  let staged = 0;
  for (const batch of freshBatches()) {
    if (batch.length > 0) await stores.imports.stage(importId, batch, idOf);
    staged += batch.length;
    onProgress(staged, fresh.count);
    await yieldToEventLoop();
  }

  const added = newPlayers.map((player) => ({ ...player, id: idOf(player) }));
  await stores.lock(async (locked) => {
    if (!isDeepStrictEqual(await loadChoices(locked, draft), upload.choices))
      throw new Refusal(
        "A choice was changed meanwhile, so nothing was imported. Check the preview, and press Import again.",
      );
    await deleteUpload(locked, draft);
    await locked.imports.publish(importId, added);
    if (preview.adoptedZone) await locked.setTimeZone(preview.adoptedZone, importId);
  });
  return { preview, importId };
}

/** The buttons of version 0.1.0 have no fingerprint. Its previews knew only Lost Cities, and no rounds or doubts. */
function isAsFirstReleaseRead({ findings: { question, sheet }, plan }: ImportPreview): boolean {
  const isPlain = !question && !sheet?.addsRounds && !sheet?.columns.some(({ doubt }) => doubt);
  return isPlain && [...plan.fresh.titles].every((title) => title === LOST_CITIES);
}
