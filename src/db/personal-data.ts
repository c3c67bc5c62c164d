import { and, arrayContains, eq, gt } from "drizzle-orm";
import { isCorrection, playersIn } from "../domain/log/change.ts";
import { GAME_STATES, type Game } from "../domain/log/game.ts";
import { chunks } from "../runtime/chunks.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import type { Db } from "./database.ts";
import { isErasedTryOf } from "./guess/erase-card-games.ts";
import { Log } from "./log/log.ts";
import { type Caller, directMessagePlace } from "./places.ts";
import {
  changes,
  drafts,
  erasedTries,
  guessGames,
  guessPlayers,
  guessTotals,
  members,
  places,
  players,
} from "./schema.ts";

const READ_BATCH = 500;
const STEPS_IN_RECORD = 50;
const FILE_PIECE_BYTES = 300_000;

export type PersonalRecord = { readonly kind: string; readonly place: string } & (
  | { readonly data: object }
  | { readonly game: Game }
);

/** All that is stored about the caller, in every place. */
export async function* personalRecords(db: Db, call: Caller, hostZone: string): AsyncGenerator<PersonalRecord> {
  const userId = call.user.id;
  const ownPlace = directMessagePlace(userId);
  for (const { id: place, ...data } of await db.select().from(places).where(eq(places.id, ownPlace))) {
    yield { kind: "settings", place, data };
  }

  for (const { placeId, ...data } of await db.select().from(members).where(eq(members.userId, userId))) {
    yield { kind: "member", place: placeId, data };
  }

  for (const row of await db.select().from(guessPlayers).where(eq(guessPlayers.userId, userId))) {
    // The cards in play are left out, or an export would reveal them. Finished games are listed with their cards.
    const { placeId: place, suit: _suit, number: _number, ...data } = row;
    const setAside = data.setAside.map(({ suit: _hiddenSuit, number: _hiddenNumber, ...game }) => game);
    yield { kind: "guess player", place, data: { ...data, setAside } };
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
    const log = await Log.open(db, { ...call, place }, hostZone);
    for (const state of GAME_STATES) {
      const kind = state === "logged" ? "score game" : `${state} score game`;
      for await (const game of log.all({ state, naming: data.id })) yield { kind, place, game };
    }
    const holdsThem = and(eq(changes.placeId, place), arrayContains(changes.playerIds, [data.id]));
    for (const { id, at, by, steps } of await db.select().from(changes).where(holdsThem)) {
      const theirs = steps.filter((step) => !isCorrection(step) || playersIn([step]).includes(data.id));
      // An import's corrections are split, because a single record must fit in an upload.
      for (const some of theirs.length > 0 ? chunks(theirs, STEPS_IN_RECORD) : [[]]) {
        yield { kind: "change", place, data: { id, at, by, steps: some } };
      }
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
