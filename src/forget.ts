// `cardtable forget PLACE`
import { createInterface } from "node:readline";
import type { Database } from "./db/database.ts";
import { deletePlace, describePlace } from "./db/whole-place.ts";
import { plural } from "./domain/text.ts";
import { Fatal } from "./runtime/fatal.ts";

export async function forget(database: Database, place: string): Promise<void> {
  const held = await describePlace(database.jobDb, place);
  if (!held) {
    throw new Fatal(
      `Nothing is stored for "${place}". A place is a server's id, chat:CHANNEL_ID, dm:USER_ID or console.`,
    );
  }
  console.log(
    `The place ${place} has ${plural(held.games, "logged game")}, ${plural(held.cardGames, "card game")} and ${plural(held.members, "member")}.`,
  );
  const answer = await ask("Delete all of it? This cannot be undone. Type yes to go on: ");
  if (answer.trim().toLowerCase() !== "yes") throw new Fatal("The answer was not yes, so nothing was deleted.");
  await deletePlace(database.eraseDb, place);
  console.log(`Deleted ${place}. Copies in backups go when those backups do.`);
}

async function ask(question: string): Promise<string> {
  process.stdout.write(question);
  const lines = createInterface({ input: process.stdin });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value;
}
