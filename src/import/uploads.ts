// An uploaded file waits as a draft, with the person's choices, until it is imported or cancelled.
import { DRAFT_DAYS } from "../db/drafts.ts";
import type { Stores } from "../db/stores.ts";
import { Refusal } from "../domain/refusal.ts";
import type { Choices } from "../formats/incoming.ts";
import { compress } from "../formats/read-file.ts";

export interface Upload {
  readonly fileName: string;
  readonly choices: Choices;
  readonly file: Buffer;
}

/** Returns the draft's id. */
export async function saveUpload({ drafts }: Stores, userId: string, { file, ...content }: Upload): Promise<number> {
  return drafts.add({ userId, content, file: await compress(file) });
}

export function saveChoices({ drafts }: Stores, id: number, { file, ...content }: Upload): Promise<void> {
  return drafts.update(id, content);
}

export async function loadUpload({ drafts }: Stores, id: number): Promise<Upload> {
  const draft = await drafts.get<Omit<Upload, "file">>(id);
  if (!draft?.file) throw uploadGone();
  return { ...draft.content, file: draft.file };
}

export async function deleteUpload({ drafts }: Stores, id: number): Promise<void> {
  if (!(await drafts.delete(id))) throw uploadGone();
}

function uploadGone(): Refusal {
  return new Refusal(
    `That preview was already imported or cancelled, or is over ${DRAFT_DAYS} days old. Run \`/scores import\` again if need be.`,
  );
}
