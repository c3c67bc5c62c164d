import type { Stores } from "../db/stores.ts";
import type { Stamp } from "../domain/scores/logged-game.ts";
import type { Calendar } from "../domain/time/calendar.ts";
import type { Choices } from "../formats/choices.ts";
import type { Findings } from "../formats/incoming.ts";
import { logTooLong, MAX_LOG_GAMES } from "../formats/limits.ts";
import { readUpload } from "./last-read.ts";
import { type ImportPlan, planImport } from "./plan.ts";
import type { Upload } from "./uploads.ts";

export interface ImportPreview {
  readonly fileName: string;
  readonly choices: Choices;
  readonly findings: Findings;
  readonly plan: ImportPlan;
  readonly calendar: Calendar;
  /** The export's time zone, if this place will take it over. */
  readonly adoptedZone: string | undefined;
  /** Stands for all that `Import` would do. The button holds it, and so can only do what its preview shows. */
  readonly fingerprint: string;
}

/** Reads the file and compares it with the log as it is now. `imported` says who is importing, and when. */
export async function previewImport(stores: Stores, upload: Upload, imported: Stamp): Promise<ImportPreview> {
  const { fileName, choices } = upload;
  const calendar = await stores.calendar();
  const read = await readUpload(upload, calendar, imported.at);
  const players = await stores.roster.all();
  const plan = await planImport(read, choices, { players, log: stores.games.all(), calendar, imported });
  if ((await stores.games.count()) + plan.fresh.count > MAX_LOG_GAMES) throw logTooLong();

  // A group that moves in with its export should see the same times as before.
  const { findings } = read;
  const adoptsZone = plan.logWasEmpty && findings.timeZone !== calendar.zone.name && !(await stores.timeZone());
  const adoptedZone = adoptsZone ? findings.timeZone : undefined;
  const fingerprint = plan.fresh.digest.update(String(adoptedZone)).digest("base64url").slice(0, 16);
  return { fileName, choices, findings, plan, calendar, adoptedZone, fingerprint };
}
