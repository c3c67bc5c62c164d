import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { playInTerminal } from "../../src/transports/console/console.ts";
import { ConsolePlace } from "../../src/transports/console/place.ts";
import { scratchFolder } from "./scratch.ts";

/** The console on a table's router, in the test's own place. */
export async function playInConsole({ router, database, guildId }, lines) {
  const output = new PassThrough();
  const printed = text(output);
  const place = new ConsolePlace(database.db, "UTC", guildId);
  const terminal = { input: Readable.from(lines.join("\n")), output, stop: new AbortController().signal };
  const ending = await playInTerminal(router, place, terminal, scratchFolder());
  output.end();
  return { ...ending, printed: await printed };
}
