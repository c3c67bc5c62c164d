import { and, eq, inArray, isNotNull, or, sql } from "drizzle-orm";
import { containsName } from "../domain/text.ts";
import type { Db } from "./database.ts";
import { eraseCardGames } from "./guess/erase-card-games.ts";
import { type Caller, directMessagePlace, takeReceipt, withPlaceLocked } from "./places.ts";
import { type DraftContent, dailyCards, drafts, games, imports, members, places, players } from "./schema.ts";
import { ImportStore } from "./scores/import-store.ts";
import { Roster } from "./scores/roster.ts";
import { inSteps, type Step, stepAfter } from "./scores/steps.ts";

/** A player's row goes with the last of their games, so an erasure that is cut off can be run again. */
export async function erasePerson(db: Db, call: Caller, now: Date): Promise<void> {
  const userId = call.user.id;
  const ownPlace = directMessagePlace(userId);
  const seats = await db.select().from(players).where(eq(players.userId, userId));

  await db.transaction(async (tx) => {
    await takeReceipt(tx, call.id);
    const guessers = await eraseCardGames(tx, userId, now);
    const remembered = await tx.delete(members).where(eq(members.userId, userId)).returning();
    const names = [
      call.user.name,
      ...remembered.flatMap(({ name, formerKeys }) => [name, ...formerKeys]),
      ...seats.flatMap(({ name, aliases }) => [name, ...aliases]),
      ...guessers.flatMap(({ discordName, chosenName }) => [discordName, chosenName ?? discordName]),
    ];
    await eraseDrafts(tx, userId, names, [ownPlace, ...[...seats, ...guessers].map(({ placeId }) => placeId)]);
  });

  for (const { placeId, id } of seats.filter(({ placeId }) => placeId !== ownPlace)) {
    await eraseInSteps(db, placeId, async (tx, step) => {
      const roster = new Roster(tx, placeId);
      await tx.delete(games).where(and(step.gamesToChange, sql`${games.playerIds} = array[${id}::int]`));
      await roster.replacePlayer(id, null, step.gamesToChange);
      if (step.next === undefined) await roster.delete([id]);
    });
  }
  await eraseInSteps(db, ownPlace, async (tx, step) => {
    await tx.delete(games).where(step.games);
    if (step.next !== undefined) return;
    for (const table of [imports, drafts, players, dailyCards]) {
      await tx.delete(table).where(eq(table.placeId, ownPlace));
    }
    await tx.delete(places).where(eq(places.id, ownPlace));
  });
}

function eraseInSteps(db: Db, place: string, erase: (tx: Db, step: Step) => Promise<void>): Promise<void> {
  return inSteps((after) =>
    withPlaceLocked(db, place, async (tx) => {
      const [step] = await Promise.all([stepAfter(tx, place, after), new ImportStore(tx, place).abandonStaging()]);
      await erase(tx, step);
      return step;
    }),
  );
}

/** Deletes their own drafts, and other people's that mention them or have their name in what was typed. */
async function eraseDrafts(tx: Db, userId: string, names: readonly string[], known: string[]): Promise<void> {
  const inKnownPlace = inArray(drafts.placeId, known);
  // An uploaded file may name them, so those are deleted too.
  await tx.delete(drafts).where(or(eq(drafts.userId, userId), and(inKnownPlace, isNotNull(drafts.file))));

  // A mention can be in any place, but a name means them only where they have played.
  const candidates = await tx
    .select({ placeId: drafts.placeId, id: drafts.id, content: drafts.content })
    .from(drafts)
    .where(or(inKnownPlace, sql`strpos(${drafts.content}::text, ${userId}) > 0`));
  for (const { placeId, id, content } of candidates) {
    const wanted = known.includes(placeId) ? [userId, ...names] : [userId];
    if (!textsIn(content).some((text) => wanted.some((name) => containsName(text, name)))) continue;
    await tx.delete(drafts).where(and(eq(drafts.placeId, placeId), eq(drafts.id, id)));
  }
}

/** The parts of a draft that came from a person, as opposed to the bot's own keys and values. */
function textsIn(content: DraftContent): string[] {
  if ("fileName" in content) return [content.fileName];
  const mentioned = content.mentioned?.flatMap(({ id, name }) => [id, name]) ?? [];
  return [...Object.values(content.typed).flatMap((text) => text ?? []), ...mentioned];
}
