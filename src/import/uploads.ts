// An uploaded file waits as a draft, with the person's answers, until it is imported or cancelled.
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { DRAFT_CAPS, DRAFT_DAYS } from "../db/drafts.ts";
import type { Stores } from "../db/stores.ts";
import { Refusal } from "../domain/refusal.ts";
import type { ColumnUse } from "../formats/incoming.ts";
import type { Answers, Question } from "../formats/questions.ts";
import { isGzip } from "../runtime/gzip.ts";

export interface Upload {
  readonly fileName: string;
  readonly answers: Answers;
  readonly file: Buffer;
}

/** What the last preview asked. A form must open at once, so it cannot wait for the file to be read. */
export interface Asking {
  /** The preview's controls hold it, so that an answer to an older preview counts for nothing. */
  readonly shown: string;
  readonly questions: readonly Question[];
  readonly columns: readonly ColumnUse[];
}

/** The names in the file are kept beside it, so that an erasure need not read it. */
export interface UploadDraft extends Omit<Upload, "file">, Asking {
  readonly nameKeys: readonly string[] | undefined;
}

/** Gzip makes the file quick to store, and it reads the same. */
export async function newUpload(fileName: string, file: Buffer): Promise<Upload> {
  return { fileName, answers: {}, file: isGzip(file) ? file : await promisify(gzip)(file, { level: 1 }) };
}

export async function loadUpload({ drafts }: Stores, id: number): Promise<Upload & Asking> {
  const draft = await drafts.get<UploadDraft>(id);
  if (!draft?.file) throw uploadGone();
  return { ...draft.content, file: draft.file };
}

/** Leaves the file where it is, so it is quick enough for a handler. */
export async function loadAsking({ drafts }: Stores, id: number): Promise<Asking> {
  const content = await drafts.content<UploadDraft>(id);
  if (!content?.shown) throw uploadGone();
  return content;
}

export async function deleteUpload({ drafts }: Stores, id: number): Promise<void> {
  if (!(await drafts.delete(id))) throw uploadGone();
}

function uploadGone(): Refusal {
  return new Refusal(
    `That preview was already imported, cancelled or erased, or is too old: I keep a person's last ${DRAFT_CAPS.files.person} and a group's last ${DRAFT_CAPS.files.place}, for ${DRAFT_DAYS} days. Run \`/scores import\` again if need be.`,
  );
}
