import type { Db } from "../db/database.ts";
import { DRAFT_DAYS, Drafts } from "../db/drafts.ts";
import { timeZoneOf } from "../db/places.ts";
import { GameLog } from "../db/scores/game-log.ts";
import { Roster } from "../db/scores/roster.ts";
import { Refusal } from "../domain/refusal.ts";
import type { Participant } from "../domain/scores/logged-game.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Choices, Column } from "../formats/incoming.ts";
import { readFile } from "../formats/read-file.ts";
import type { Context } from "../interactions/command.ts";
import { type ImportPlan, planImport } from "./plan.ts";

export interface ImportDraft {
  readonly fileName: string;
  readonly choices: Choices;
}
type Upload = ImportDraft & { readonly file: Buffer };

export interface Survey {
  readonly fileName: string;
  readonly plan: ImportPlan;
  readonly columns: readonly Column[];
  readonly unsettledDate: string | undefined;
  readonly calendar: Calendar;
  /** The export's time zone, if this place will take it over. */
  readonly adoptedZone: string | undefined;
}

export function previewGone(): Refusal {
  return new Refusal(
    `That preview was already imported or cancelled, or is over ${DRAFT_DAYS} days old. Run \`/scores import\` again if need be.`,
  );
}

export function draftsOf({ call, now }: Context, db: Db): Drafts<ImportDraft> {
  return new Drafts(db, call.place, now);
}

export async function storedUpload(context: Context, db: Db, id: number): Promise<Upload> {
  const draft = await draftsOf(context, db).get(id);
  if (!draft?.file) throw previewGone();
  return { ...draft.content, file: draft.file };
}

/** Reads the file and compares it with the log as it is now. The preview and the import both start here. */
export async function survey(
  { call, now }: Context,
  db: Db,
  calendar: Calendar,
  importer: Participant,
  upload: Upload,
): Promise<Survey> {
  const incoming = await readFile(upload.file, { calendar, now, choices: upload.choices });
  const players = await new Roster(db, call.place).all();
  const plan = await planImport(incoming, {
    players,
    log: new GameLog(db, call.place).records(),
    calendar,
    importer,
    now,
  });
  // A group that moves in with its export should see the same times as before.
  const isNewHome = plan.logWasEmpty && incoming.timeZone !== calendar.zone.name && !(await timeZoneOf(db, call.place));
  const { columns, unsettledDate, timeZone } = incoming;
  return {
    fileName: upload.fileName,
    plan,
    columns,
    unsettledDate,
    calendar,
    adoptedZone: isNewHome ? timeZone : undefined,
  };
}
