// `npm test` reads files in its own process, since starting the reader from source takes seconds each time.
// `npm run test:hosts` runs the same tests with the real one.
import { Calendar } from "../../src/domain/time/calendar.ts";
import { readFile } from "../../src/formats/read-file.ts";

export async function readInWorker({ file, zone, ...options }) {
  return structuredClone(await readFile(file, { ...options, calendar: Calendar.of(zone) }));
}
