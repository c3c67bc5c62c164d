import { and, eq, gt, inArray, isNotNull, or, sql } from "drizzle-orm";
import type { LoggedGame } from "../domain/scores/logged-game.ts";
import { containsName } from "../domain/text.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import type { Db } from "./database.ts";
import { type Caller, directMessagePlace, lockPlace, takeReceipt } from "./places.ts";
import {
  type DraftContent,
  dailyCards,
  drafts,
  games,
  guessGames,
  guessPlayers,
  guessTotals,
  imports,
  members,
  places,
  players,
} from "./schema.ts";
import { GameLog } from "./scores/game-log.ts";
import { inPlace, mentionsPlayer } from "./scores/game-rows.ts";
import { ImportStore } from "./scores/import-store.ts";
import { Roster } from "./scores/roster.ts";

const READ_BATCH = 2000;
const FILE_PIECE_BYTES = 300_000;

export type PersonalRecord = { readonly kind: string; readonly place: string } & (
  | { readonly data: object }
  | { readonly game: LoggedGame }
);

/** What is stored about the caller. This is the only store that reaches every place. */
export class PersonalData {
  constructor(
    private readonly db: Db,
    private readonly call: Caller,
  ) {}

  records(): AsyncGenerator<PersonalRecord> {
    return personalRecords(this.db, this.call.user.id);
  }

  /** Erases the caller in one commit. Their seats in shared games stay, unnamed. */
  erase(): Promise<void> {
    return erasePerson(this.db, this.call);
  }
}

async function* personalRecords(db: Db, userId: string): AsyncGenerator<PersonalRecord> {
  const ownPlace = directMessagePlace(userId);
  for (const { id, ...data } of await db.select().from(places).where(eq(places.id, ownPlace))) {
    yield { kind: "settings", place: id, data };
  }

  for (const { placeId, ...data } of await db.select().from(members).where(eq(members.userId, userId))) {
    yield { kind: "member", place: placeId, data };
  }

  for (const row of await db.select().from(guessPlayers).where(eq(guessPlayers.userId, userId))) {
    // The current card is left out, or an export would reveal it. Finished games are listed with their cards.
    const { placeId: place, suit: _suit, number: _number, ...data } = row;
    yield { kind: "guess player", place, data };
    for (let after = 0; after < row.gamesPlayed; after += READ_BATCH, await yieldToEventLoop()) {
      const batch = await db
        .select()
        .from(guessGames)
        .where(and(eq(guessGames.userId, userId), eq(guessGames.placeId, place), gt(guessGames.ordinal, after)))
        .orderBy(guessGames.ordinal)
        .limit(READ_BATCH);
      for (const { placeId: _place, ...game } of batch) yield { kind: "guess game", place, data: game };
    }
  }
  for (const { placeId, ...data } of await db.select().from(guessTotals).where(eq(guessTotals.userId, userId))) {
    yield { kind: "guess total", place: placeId, data };
  }

  for (const { placeId: place, ...data } of await db.select().from(players).where(eq(players.userId, userId))) {
    yield { kind: "score player", place, data };
    for (const [kind, isRemoved] of [
      ["score game", false],
      ["removed score game", true],
    ] as const) {
      const theirs = sql`${inPlace(place)} and ${mentionsPlayer(data.id)} and ${eq(games.isRemoved, isRemoved)}`;
      for await (const game of new GameLog(db, place).all(theirs)) yield { kind, place, game };
    }
  }
  for (const draft of await db.select().from(drafts).where(eq(drafts.userId, userId))) {
    // The origin is left out, because its token would let the reader post as the bot.
    const { placeId: place, file, origin: _origin, ...data } = draft;
    yield { kind: "draft", place, data };
    // The file is split, because a single record must fit in an upload.
    for (let offset = 0; file && offset < file.length; offset += FILE_PIECE_BYTES) {
      const gzipBase64 = file.toString("base64", offset, offset + FILE_PIECE_BYTES);
      yield { kind: "draft file", place, data: { id: data.id, offset, gzipBase64 } };
    }
  }
}

function erasePerson(db: Db, call: Caller): Promise<void> {
  const userId = call.user.id;
  const ownPlace = directMessagePlace(userId);
  return db.transaction(async (tx) => {
    const seats = await tx.select().from(players).where(eq(players.userId, userId));
    const guessers = await tx.select().from(guessPlayers).where(eq(guessPlayers.userId, userId));
    // Places are always locked in the same order, so that two erasures cannot deadlock.
    const known = [...new Set([ownPlace, ...[...seats, ...guessers].map(({ placeId }) => placeId)])].sort();
    for (const place of known) await lockPlace(tx, place);
    await takeReceipt(tx, call.id);

    const remembered = await tx.delete(members).where(eq(members.userId, userId)).returning();
    const names = [
      call.user.name,
      ...remembered.flatMap(({ name, formerKeys }) => [name, ...formerKeys]),
      ...seats.flatMap(({ name, aliases }) => [name, ...aliases]),
      ...guessers.flatMap(({ discordName, chosenName }) => [discordName, chosenName ?? discordName]),
    ];
    await eraseDrafts(tx, userId, names, known);

    for (const { placeId, id } of seats) {
      await new ImportStore(tx, placeId).abandonStaging();
      await tx.delete(games).where(and(eq(games.placeId, placeId), sql`${games.playerIds} = array[${id}::int]`));
      await new Roster(tx, placeId).replacePlayer(id, null);
    }
    for (const table of [games, imports, drafts, players, dailyCards]) {
      await tx.delete(table).where(eq(table.placeId, ownPlace));
    }
    await tx.delete(places).where(eq(places.id, ownPlace));
    // The player's row goes before their games, so that a move in flight ends first and is erased with the rest.
    for (const table of [players, guessPlayers, guessGames, guessTotals]) {
      await tx.delete(table).where(eq(table.userId, userId));
    }
  });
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
