import { Card } from "../../domain/guess/card.ts";
import { type Game, Player } from "../../domain/guess/player.ts";
import { GuessSession } from "../../domain/guess/session.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import type { guessGames, guessPlayers, SetAsideGame } from "../schema.ts";

export type PlayerRow = typeof guessPlayers.$inferSelect;
export type FinishedRow = typeof guessGames.$inferSelect;
export type PlayerKey = Pick<PlayerRow, "placeId" | "userId">;
type DealtColumns = Pick<PlayerRow, "suit" | "number" | "guesses" | "dealtAt" | "day">;

export function toSession({ suit, number, guesses }: Pick<PlayerRow, "suit" | "number" | "guesses">): GuessSession {
  return new GuessSession(new Card(suit, number), guesses);
}

export function toPlayer(row: PlayerRow, discordName: string = row.discordName): Player {
  return new Player(
    discordName,
    row.chosenName,
    { gamesPlayed: row.gamesPlayed, gamesWon: row.gamesWon, highestScore: row.highestScore },
    { gamesPlayed: row.seriesPlayed, gamesWon: row.seriesWon, highestScore: row.seriesHighest },
    toGame(row),
    row.lastDaily,
    row.setAside.map(toGame),
  );
}

function toGame(stored: PlayerRow | SetAsideGame): Game {
  const { isPrivate, day, dealtBefore } = stored;
  return { session: toSession(stored), dealtAt: new Date(stored.dealtAt), isPrivate, day, dealtBefore };
}

function toSetAside(game: Game): SetAsideGame {
  const { isPrivate, dealtBefore } = game;
  return { ...dealtColumns(game), dealtAt: game.dealtAt.toISOString(), isPrivate, dealtBefore };
}

function dealtColumns({ session, dealtAt, day }: Game): DealtColumns {
  return { suit: session.card.suit, number: session.card.number, guesses: [...session.guesses], dealtAt, day };
}

export function toPlayerRow({ placeId, userId }: PlayerKey, version: number, player: Player, game: Game): PlayerRow {
  return {
    placeId,
    userId,
    version,
    discordName: player.discordName,
    chosenName: player.chosenName,
    ...player.allTime,
    seriesPlayed: player.series.gamesPlayed,
    seriesWon: player.series.gamesWon,
    seriesHighest: player.series.highestScore,
    isPrivate: game.isPrivate,
    ...dealtColumns(game),
    lastDaily: player.lastDaily,
    dealtBefore: game.dealtBefore,
    setAside: player.setAside.map(toSetAside),
  };
}

export function toFinishedRow(
  { placeId, userId }: PlayerKey,
  ordinal: number,
  game: Game,
  calendar: Calendar,
): FinishedRow {
  const { score, isWon } = game.session;
  const month = game.day?.slice(0, 7) ?? calendar.month(game.dealtAt);
  return { placeId, userId, ordinal, ...dealtColumns(game), month, score, won: isWon, shared: false };
}
