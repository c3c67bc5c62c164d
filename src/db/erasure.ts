// Erases a person from every place, in one transaction and for good.
import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { playersIn, type Step } from "../domain/log/change.ts";
import type { Player } from "../domain/log/player.ts";
import { containsName, matchKey } from "../domain/text.ts";
import type { Db } from "./database.ts";
import { eraseDrafts } from "./erase-drafts.ts";
import { eraseCardGames } from "./guess/erase-card-games.ts";
import { idArray } from "./json-rows.ts";
import { deleteGames, gameIds, inBatches, satIn } from "./log/game-rows.ts";
import { IS_SEATED } from "./log/names.ts";
import { type Caller, directMessagePlace, lockPlace, takeReceipt } from "./places.ts";
import { changes, dailyCards, drafts, erasedGames, games, members, places, players, seats, titles } from "./schema.ts";

export function erasePerson(db: Db, call: Caller, now: Date): Promise<void> {
  const userId = call.user.id;
  const ownPlace = directMessagePlace(userId);
  return db.transaction(async (tx) => {
    await takeReceipt(tx, call.id);
    const seated = await tx.select().from(players).where(eq(players.userId, userId));
    const logs = seated.map(({ placeId }) => placeId).filter((place) => place !== ownPlace);
    // Two erasures take their locks in the same order, so they cannot deadlock.
    for (const place of [...logs.sort(), ownPlace]) await lockPlace(tx, place);

    const guessers = await eraseCardGames(tx, userId, now);
    const remembered = await tx.delete(members).where(eq(members.userId, userId)).returning();
    const names = [
      call.user.name,
      ...remembered.flatMap(({ name, username, formerKeys }) => [name, username ?? name, ...formerKeys]),
      ...seated.flatMap(({ name, aliases }) => [name, ...aliases.map((alias) => alias.name)]),
      ...guessers.flatMap(({ discordName, chosenName }) => [discordName, chosenName ?? discordName]),
    ];
    for (const place of logs) names.push(...(await eraseFromLog(tx, place, userId, names)));
    const knownIn = [...remembered, ...seated, ...guessers].map(({ placeId }) => placeId);
    await eraseDrafts(tx, userId, names, knownIn);

    await deleteGames(tx, eq(games.placeId, ownPlace));
    for (const table of [changes, erasedGames, titles, players, drafts, dailyCards]) {
      await tx.delete(table).where(eq(table.placeId, ownPlace));
    }
    await tx.delete(places).where(eq(places.id, ownPlace));
  });
}

/** Their seats stay, unnamed. Returns the names of the guests that were them. */
async function eraseFromLog(tx: Db, place: string, userId: string, names: readonly string[]): Promise<string[]> {
  const selves = await selvesIn(tx, place, userId, names);
  const ids = selves.map(({ id }) => id);
  const selfNames = selves.map(({ name }) => name);
  const formerGames = await eraseHistory(tx, place, ids, [...names, ...selfNames]);

  const namesThem = sql`${satIn(...ids)} or array[entered_by, edited_by, note_by]::bigint[] && ${idArray(ids)}`;
  const touched = await gameIds(tx, sql`place_id = ${place} and (${namesThem} or id = any(${idArray(formerGames)}))`);
  await inBatches(touched, (batch) => eraseFromGames(tx, idArray(batch), ids));
  await tx.delete(players).where(inArray(players.id, ids));
  return selfNames;
}

async function eraseFromGames(tx: Db, batch: SQL, playerIds: readonly number[]): Promise<void> {
  const theirs = idArray(playerIds);
  const isInBatch = sql`id = any(${batch})`;
  await tx.execute(sql`
    insert into ${erasedGames} (place_id, uid) select place_id, uid from ${games} where ${isInBatch}
    on conflict do nothing`);
  const wasTheirsAlone = sql`not was_shared and ${satIn(...playerIds)}`;
  await tx.delete(games).where(and(isInBatch, wasTheirsAlone));

  // The foreign keys would unname them too, but in one long statement.
  await tx.update(seats).set({ player: null }).where(sql`game_id = any(${batch}) and player_id = any(${theirs})`);
  const unless = (author: PgColumn, value: PgColumn = author): SQL =>
    sql`case when ${author} = any(${theirs}) then null else ${value} end`;
  await tx
    .update(games)
    .set({
      enteredBy: unless(games.enteredBy),
      editedBy: unless(games.editedBy),
      noteBy: unless(games.noteBy),
      note: unless(games.noteBy, games.note),
    })
    .where(sql`${isInBatch} and array[entered_by, edited_by, note_by]::bigint[] && ${theirs}`);
}

/** The member, the guests who were merged into them, and guests of their name whom only the history still holds. */
async function selvesIn(tx: Db, place: string, userId: string, names: readonly string[]): Promise<Player[]> {
  const all = await tx
    .select({
      id: players.id,
      name: players.name,
      userId: players.userId,
      mergedInto: players.mergedInto,
      isSeated: sql<boolean | null>`${IS_SEATED}`,
    })
    .from(players)
    .where(eq(players.placeId, place));
  const keys = names.map(matchKey);
  const selves = new Set(
    all.filter((player) => {
      const isUnusedGuest = !player.userId && !player.isSeated && !player.mergedInto;
      return player.userId === userId || (isUnusedGuest && keys.includes(matchKey(player.name)));
    }),
  );
  // A set visits what is added to it meanwhile, so this follows a chain of merges.
  for (const self of selves) {
    for (const guest of all.filter(({ mergedInto }) => mergedInto === self.id)) selves.add(guest);
  }
  return [...selves];
}

/** Deletes the changes that hold them, or their name in a note. Returns the games that those changes had them in. */
async function eraseHistory(
  tx: Db,
  place: string,
  ids: readonly number[],
  names: readonly string[],
): Promise<number[]> {
  const history = await tx
    .select({ id: changes.id, playerIds: changes.playerIds, steps: changes.steps })
    .from(changes)
    .where(eq(changes.placeId, place));
  const isThem = (id: number): boolean => ids.includes(id);
  const holdsName = (step: Step): boolean =>
    textsOf(step).some((text) => names.some((name) => containsName(text, name)));
  const holding = history.filter(({ playerIds, steps }) => playerIds.some(isThem) || steps.some(holdsName));
  const isHolding = sql`id = any(${idArray(holding.map(({ id }) => id))})`;
  await tx.delete(changes).where(and(eq(changes.placeId, place), isHolding));
  return holding
    .flatMap(({ steps }) => steps)
    .flatMap((step) => (step.kind === "game" && playersIn([step]).some(isThem) ? step.after.id : []));
}

/** What people typed that a step could bring back. */
function textsOf(step: Step): string[] {
  if (step.kind === "player") return [step.before.name ?? []].flat();
  if (step.kind !== "game") return [];
  const isKept = step.before.note === step.after.note && step.after.state === "logged";
  return isKept ? [] : [step.before.note, step.after.note].filter((note) => note !== null);
}
