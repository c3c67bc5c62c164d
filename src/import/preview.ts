import type { Stores } from "../db/stores.ts";
import type { Stamp } from "../domain/scores/logged-game.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Column } from "../formats/incoming.ts";
import { readFile } from "../formats/read-file.ts";
import { type ImportPlan, planImport } from "./plan.ts";
import type { Upload } from "./uploads.ts";

export interface ImportPreview {
  readonly fileName: string;
  readonly plan: ImportPlan;
  readonly columns: readonly Column[];
  readonly unsettledDate: string | undefined;
  readonly calendar: Calendar;
  /** The export's time zone, if this place will take it over. */
  readonly adoptedZone: string | undefined;
}

/** Reads the file and compares it with the log as it is now. `imported` says who is importing, and when. */
export async function previewImport(stores: Stores, upload: Upload, imported: Stamp): Promise<ImportPreview> {
  const { file, fileName, choices } = upload;
  const calendar = await stores.calendar();
  const incoming = await readFile(file, { calendar, now: imported.at, choices });
  const players = await stores.roster.all();
  const plan = await planImport(incoming, { players, log: stores.games.all(), calendar, imported });

  // A group that moves in with its export should see the same times as before.
  const { columns, unsettledDate, timeZone } = incoming;
  const adoptsZone = plan.logWasEmpty && timeZone !== calendar.zone.name && !(await stores.timeZone());
  return { fileName, plan, columns, unsettledDate, calendar, adoptedZone: adoptsZone ? timeZone : undefined };
}
