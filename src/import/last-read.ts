import { createHash } from "node:crypto";
import type { Calendar } from "../domain/time/calendar.ts";
import { type ReadFile, readInWorker } from "../formats/worker/read-in-worker.ts";
import type { Upload } from "./uploads.ts";

const KEPT_MS = 5 * 60_000;

let last: { readonly key: string; readonly read: ReadFile; readonly timer: NodeJS.Timeout } | undefined;

/** `Import` mostly follows its preview, so the last reading is kept a while. That saves a large import a third of its time. */
export async function readUpload({ file, choices }: Upload, calendar: Calendar, now: Date): Promise<ReadFile> {
  const zone = calendar.zone.name;
  const key = createHash("sha256")
    .update(JSON.stringify([choices, zone, calendar.day(now)]))
    .update(file)
    .digest("base64");
  if (last?.key === key) return last.read;

  const read = await readInWorker({ file, zone, now, choices });
  clearTimeout(last?.timer);
  const forget = (): void => {
    last = undefined;
  };
  last = { key, read, timer: setTimeout(forget, KEPT_MS).unref() };
  return read;
}
