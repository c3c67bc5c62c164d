import { eq, SQL, sql } from "drizzle-orm";
import {
  isOpenMatch,
  type LoggedGame,
  type NoOtherFields,
  type Participant,
  type StoredGame,
} from "../../domain/scores/logged-game.ts";
import { FinishedScore, PlayerScore } from "../../domain/scores/player-score.ts";
import { competitiveWinners, scoresOf } from "../../domain/scores/winners.ts";
import { games, imports, type Tally } from "../schema.ts";
import { titleKey } from "./title-key.ts";

export type GameRow = typeof games.$inferSelect;

/** Not part of an unfinished or undone import. */
export function isPublished(place: string): SQL {
  const published = sql`select i.id from ${imports} i where i.place_id = ${place} and i.state = 'published'`;
  return sql`(import_id is null or import_id = any(array(${published})))`;
}

/** Removed games and open matches. Each took a press of its own, so they are few. */
export function outOfLog(place: string): SQL {
  return sql`${eq(games.placeId, place)} and ${isPublished(place)} and (${games.isOpen} or ${games.isRemoved})`;
}

/**
 * The place's games with these ids, each looked up by itself. Add no other condition on the place: a planner whose
 * statistics predate an import takes the log for a short one, and would rather read it all.
 */
export function withIds(place: string, ids: readonly number[] | SQL): SQL {
  const wanted = ids instanceof SQL ? ids : sql`${`{${ids}}`}::bigint[]`;
  const row = sql`select g.ctid from ${games} g where g.place_id = ${place} and g.id = wanted`;
  return sql`${games}.ctid = any(array(select (${row}) from unnest(${wanted}) wanted))`;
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

/** An import passes `idOf`, because its new players have provisional ids. */
export function toGameColumns(
  game: Omit<LoggedGame, "uid">,
  idOf = (player: Participant): number => player.id,
): Omit<GameRow, "placeId" | "id" | "uid" | "isRemoved" | "importId"> {
  const { title, playedAt, seats, lowestWins, chosenWinner, sheet, entered, edited, ...rest } = game;
  rest satisfies NoOtherFields;
  const tallies = seats.map(({ result }): Tally | null =>
    result instanceof PlayerScore ? [result.cards, result.points, result.wagers] : null,
  );
  return {
    title,
    titleKey: titleKey(title),
    playedAt,
    playerIds: seats.map(({ player }) => player && idOf(player)),
    scores: scoresOf(game),
    lowestWins,
    winners: [...competitiveWinners(game)],
    chosenWinner: typeof chosenWinner === "string" ? chosenWinner : chosenWinner && "seats",
    tallies: tallies.some(Boolean) ? tallies : null,
    sheet,
    isOpen: isOpenMatch(game),
    enteredAt: entered.at,
    enteredBy: entered.by && idOf(entered.by),
    editedAt: edited?.at ?? null,
    editedBy: edited?.by ? idOf(edited.by) : null,
  };
}

export function toStoredGame(row: GameRow, players: ReadonlyMap<number, Participant>): StoredGame {
  const player = (id: number | null | undefined): Participant | null => (id ? (players.get(id) ?? null) : null);
  const seats = row.scores.map((score, seat) => {
    const tally = row.tallies?.[seat];
    return {
      player: player(row.playerIds[seat]),
      result: tally ? new PlayerScore(...tally) : score === null ? null : new FinishedScore(score),
    };
  });
  return {
    id: row.id,
    isRemoved: row.isRemoved,
    uid: row.uid,
    title: row.title,
    playedAt: row.playedAt,
    seats,
    lowestWins: row.lowestWins,
    chosenWinner: row.chosenWinner === "seats" ? row.winners : row.chosenWinner,
    sheet: row.sheet,
    entered: { at: row.enteredAt, by: player(row.enteredBy) },
    edited: row.editedAt && { at: row.editedAt, by: player(row.editedBy) },
  };
}
