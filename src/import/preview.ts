// Reads an upload with all that the place knows: its names, and its answers for earlier files with the same headings.
import type { Log } from "../db/log/log.ts";
import type { Stores } from "../db/stores.ts";
import { matchKey } from "../domain/text.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Findings, ReadFile } from "../formats/incoming.ts";
import type { Answers } from "../formats/questions.ts";
import { readInWorker } from "../formats/worker/read-in-worker.ts";
import { fingerprint } from "../runtime/fingerprint.ts";
import { type ImportPlan, planImport } from "./plan.ts";
import type { Upload, UploadDraft } from "./uploads.ts";

/** Enough for dozens of kinds of sheet. The oldest go first. */
const MAX_REMEMBERED = 1000;

export interface ReadUpload extends ReadFile, Omit<Upload, "file"> {
  /** The person's answers, over the remembered ones. */
  readonly allAnswers: Answers;
}

export interface ImportPreview extends UploadDraft {
  readonly findings: Findings;
  readonly plan: ImportPlan;
  readonly calendar: Calendar;
  /** Some of it is read as the place said last time. */
  readonly isRemembered: boolean;
}

export async function readUpload(
  stores: Stores,
  log: Log,
  { fileName, answers, file }: Upload,
  now: Date,
): Promise<ReadUpload> {
  const known = { players: log.roster.knownKeys, titles: log.titles.rulesByKey };
  const remembered = answers.afresh ? [] : await stores.importAnswers();
  // A title that was renamed or taken back since is asked for again.
  const stillHolding = remembered.filter(
    ([key, value]) => !key.endsWith(" title") || known.titles.has(matchKey(value)),
  );
  const allAnswers = { ...Object.fromEntries(stillHolding), ...answers };
  const read = await readInWorker({ file, zone: log.calendar.zone.name, now, answers: allAnswers, known });
  return { ...read, fileName, answers, allAnswers };
}

export async function previewImport(read: ReadUpload, log: Log, now: Date): Promise<ImportPreview> {
  const { fileName, answers, allAnswers, findings } = read;
  const plan = await planImport(read, answers, log, now);
  const { questions } = plan;
  const columns = findings.sheet?.columns ?? [];
  return {
    fileName,
    answers,
    nameKeys: findings.nameKeys,
    questions,
    columns,
    shown: fingerprint(JSON.stringify([questions, columns])),
    findings,
    plan,
    calendar: log.calendar,
    isRemembered: [...findings.lastingKeys].some((key) => key in allAnswers && !(key in answers)),
  };
}

export function draftOf({ fileName, answers, nameKeys, questions, columns, shown }: ImportPreview): UploadDraft {
  return { fileName, answers, nameKeys, questions, columns, shown };
}

/** Needs the place's lock. */
export async function rememberAnswers(locked: Stores, { findings, allAnswers }: ReadUpload): Promise<void> {
  const { lastingKeys } = findings;
  if (lastingKeys.size === 0) return;
  const others = (await locked.importAnswers()).filter(([key]) => !lastingKeys.has(key));
  const given = Object.entries(allAnswers).filter(([key]) => lastingKeys.has(key));
  await locked.setImportAnswers([...others, ...given].slice(-MAX_REMEMBERED));
}
