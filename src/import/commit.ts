import type { Stores } from "../db/stores.ts";
import type { Participant } from "../domain/scores/logged-game.ts";
import { chunks } from "../runtime/chunks.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import { type ImportPreview, previewImport } from "./preview.ts";
import { deleteUpload, loadUpload } from "./uploads.ts";

const STAGE_BATCH = 500;

export interface ImportRequest {
  readonly draft: number;
  readonly user: { readonly id: string; readonly name: string };
  readonly now: Date;
  onProgress(staged: number, total: number): void;
}

export interface FinishedImport extends ImportPreview {
  readonly importId: number;
}

/** Adds all of a file's new games, or none. The file is planned afresh, since the log may have changed. */
export async function commitImport(stores: Stores, request: ImportRequest): Promise<FinishedImport> {
  const { draft, user, now, onProgress } = request;
  const upload = await loadUpload(stores, draft);
  const { importId, importer } = await stores.change(async ({ imports, roster }) => ({
    importId: await imports.begin(now),
    importer: await roster.upsertMember(user),
  }));
  const preview = await previewImport(stores, upload, { at: now, by: importer });
  const { fresh, newPlayers } = preview.plan;

  const reserved = await stores.imports.reservePlayerIds(newPlayers.length);
  const realIds = new Map(newPlayers.map(({ id }, index) => [id, reserved[index]]));
  const idOf = ({ id }: Participant): number => realIds.get(id) ?? id;
  let staged = 0;
  for (const batch of chunks(fresh, STAGE_BATCH)) {
    await stores.imports.stage(importId, batch, idOf);
    staged += batch.length;
    onProgress(staged, fresh.length);
    await yieldToEventLoop();
  }

  const added = newPlayers.map((player) => ({ ...player, id: idOf(player) }));
  await stores.lock(async (locked) => {
    await deleteUpload(locked, draft);
    await locked.imports.publish(importId, added);
    if (preview.adoptedZone) await locked.setTimeZone(preview.adoptedZone);
  });
  return { ...preview, importId };
}
