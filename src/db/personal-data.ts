import { and, eq, gt } from "drizzle-orm";
import type { LoggedGame } from "../domain/scores/logged-game.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import type { Db } from "./database.ts";
import { erasePerson } from "./erase-person.ts";
import { isErasedTryOf } from "./guess/erased-tries.ts";
import { type Caller, directMessagePlace } from "./places.ts";
import { drafts, erasedTries, guessGames, guessPlayers, guessTotals, members, places, players } from "./schema.ts";
import { mentionsPlayer } from "./scores/game-rows.ts";
import { allGames } from "./scores/read-all.ts";

const READ_BATCH = 500;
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
    private readonly now: Date,
  ) {}

  records(): AsyncGenerator<PersonalRecord> {
    return personalRecords(this.db, this.call.user.id);
  }

  /** Erases the caller. Their seats in shared games stay, unnamed. */
  erase(): Promise<void> {
    return erasePerson(this.db, this.call, this.now);
  }
}

async function* personalRecords(db: Db, userId: string): AsyncGenerator<PersonalRecord> {
  const ownPlace = directMessagePlace(userId);
  for (const row of await db.select().from(places).where(eq(places.id, ownPlace))) {
    const { id: place, logEpoch: _epoch, logChanges: _changes, recentGames: _recent, ...data } = row;
    yield { kind: "settings", place, data };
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
  for (const { placeId, ...data } of await db.select().from(erasedTries).where(isErasedTryOf(userId))) {
    yield { kind: "erased daily try", place: placeId, data };
  }

  for (const { placeId: place, ...data } of await db.select().from(players).where(eq(players.userId, userId))) {
    yield { kind: "score player", place, data };
    for await (const game of allGames(db, place, mentionsPlayer(data.id))) {
      yield { kind: game.isRemoved ? "removed score game" : "score game", place, game };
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
