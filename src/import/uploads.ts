// An uploaded file waits as a draft, with the person's choices, until it is imported or cancelled.
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { DRAFT_CAPS, DRAFT_DAYS } from "../db/drafts.ts";
import type { Stores } from "../db/stores.ts";
import { Refusal } from "../domain/refusal.ts";
import type { Choices } from "../formats/choices.ts";
import type { ReadFile } from "../formats/incoming.ts";
import { readInWorker } from "../formats/worker/read-in-worker.ts";
import { isGzip } from "../runtime/gzip.ts";

export interface Upload {
  readonly fileName: string;
  readonly choices: Choices;
  readonly file: Buffer;
}

type Content = Omit<Upload, "file">;

/** Gzip makes the file quick to store, and it reads the same. */
export async function newUpload(fileName: string, file: Buffer): Promise<Upload> {
  return { fileName, choices: {}, file: isGzip(file) ? file : await promisify(gzip)(file, { level: 1 }) };
}

/** Returns the draft's id. The names in the file are kept beside it, so that an erasure need not read it. */
export function saveUpload(
  { drafts }: Stores,
  userId: string,
  upload: Upload,
  { findings }: ReadFile,
): Promise<number> {
  const { file, ...content } = upload;
  return drafts.add({ userId, content: { ...content, nameKeys: findings.nameKeys }, file });
}

export async function loadUpload({ drafts }: Stores, id: number): Promise<Upload> {
  const draft = await drafts.get<Content>(id);
  if (!draft?.file) throw uploadGone();
  return { ...draft.content, file: draft.file };
}

export async function readUpload(stores: Stores, { file, choices }: Upload, now: Date): Promise<ReadFile> {
  const { zone } = await stores.calendar();
  return readInWorker({ file, zone: zone.name, now, choices });
}

/** Leaves the file where it is, so it is quick enough for a handler. */
export async function loadChoices(stores: Stores, id: number): Promise<Choices> {
  return (await loadContent(stores, id)).choices;
}

export async function changeChoices(stores: Stores, id: number, change: (choices: Choices) => Choices): Promise<void> {
  const content = await loadContent(stores, id);
  const changed: Content = { ...content, choices: change(content.choices) };
  await stores.drafts.update(id, changed);
}

export async function deleteUpload({ drafts }: Stores, id: number): Promise<void> {
  if (!(await drafts.delete(id))) throw uploadGone();
}

async function loadContent({ drafts }: Stores, id: number): Promise<Content> {
  const content = await drafts.content<Content>(id);
  if (!content) throw uploadGone();
  return content;
}

function uploadGone(): Refusal {
  return new Refusal(
    `That preview was already imported, cancelled or erased, or is too old: I keep a person's last ${DRAFT_CAPS.files.person} and a group's last ${DRAFT_CAPS.files.place}, for ${DRAFT_DAYS} days. Run \`/scores import\` again if need be.`,
  );
}
