import { eq, type SQL, sql } from "drizzle-orm";
import { type GameRecord, type Participant, ScoreGame } from "../../domain/scores/logged-game.ts";
import { Match } from "../../domain/scores/match.ts";
import { FinishedScore, PlayerScore } from "../../domain/scores/player-score.ts";
import { games, imports, type Tally } from "../schema.ts";

export type GameRow = typeof games.$inferSelect;

export interface StoredGame extends GameRecord {
  readonly id: number;
  readonly match: Match | undefined;
  readonly isOpen: boolean;
  readonly isRemoved: boolean;
}

/** A place's games, less those of imports that are unfinished or undone. */
export function inPlace(place: string): SQL {
  const published = sql`select i.id from ${imports} i where i.place_id = ${place} and i.state = 'published'`;
  return sql`${eq(games.placeId, place)} and (${games.importId} is null or ${games.importId} = any(array(${published})))`;
}

/** The games that a place's log shows and counts. */
export function inLog(place: string): SQL {
  return sql`${inPlace(place)} and not ${games.isOpen} and not ${games.isRemoved}`;
}

export function hasPlayer(playerId: number): SQL {
  return sql`${playerId}::int = any(${games.playerIds})`;
}

/** Games that the player sat in, entered or edited. */
export function mentionsPlayer(playerId: number): SQL {
  return sql`(${hasPlayer(playerId)} or ${playerId}::int in (${games.enteredBy}, ${games.editedBy}))`;
}

export function mentionedPlayerIds(row: GameRow): (number | null)[] {
  return [...row.playerIds, row.enteredBy, row.editedBy];
}

export function seatColumns(
  game: ScoreGame,
): Pick<GameRow, "playedAt" | "playerIds" | "scores" | "winners" | "tallies"> {
  const tallies = game.seats.map(({ result }): Tally | null =>
    result instanceof PlayerScore ? [result.cards, result.points, result.wagers] : null,
  );
  return {
    playedAt: game.playedAt,
    playerIds: game.seats.map(({ player }) => player?.id ?? null),
    scores: game.scores,
    winners: game.winners,
    tallies: tallies.some(Boolean) ? tallies : null,
  };
}

export function toRecord(row: GameRow, players: ReadonlyMap<number, Participant>): GameRecord {
  const player = (id: number | null | undefined): Participant | null => (id ? (players.get(id) ?? null) : null);
  const seats = row.scores.map((score, seat) => {
    const tally = row.tallies?.[seat];
    return {
      player: player(row.playerIds[seat]),
      result: tally ? new PlayerScore(...tally) : new FinishedScore(score),
    };
  });
  return {
    uid: row.uid,
    game: new ScoreGame(seats, row.playedAt),
    sheet: row.sheet,
    enteredAt: row.enteredAt,
    enteredBy: player(row.enteredBy),
    editedAt: row.editedAt,
    editedBy: player(row.editedBy),
  };
}

export function toStoredGame(row: GameRow, players: ReadonlyMap<number, Participant>): StoredGame {
  const { id, isOpen, isRemoved, sheet } = row;
  return { ...toRecord(row, players), id, isOpen, isRemoved, match: sheet ? Match.fromSheet(sheet) : undefined };
}
