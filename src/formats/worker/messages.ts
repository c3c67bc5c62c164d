// What the bot and its worker say to each other. Only plain data can cross between them.
import { deserialize, serialize } from "node:v8";
import { deflateSync, inflateSync } from "node:zlib";
import { FinishedScore, PlayerScore, type Score } from "../../domain/scores/player-score.ts";
import type { Choices } from "../choices.ts";
import type { Findings, IncomingGame } from "../incoming.ts";

export interface ReadRequest {
  readonly file: Buffer;
  readonly zone: string;
  readonly now: Date;
  readonly choices: Choices;
}

export type ReadResult = { readonly findings: Findings } | { readonly refusal: string } | { readonly fault: Error };

/** Any number of batches, and then the result. */
export type WorkerMessage = { readonly batch: Buffer } | (ReadResult & { readonly heldBytes: number });

/** A file's games stay packed, and are unpacked a batch at a time, which keeps the bot small and its pauses short. */
export function packGames(games: readonly IncomingGame[]): Buffer {
  return deflateSync(serialize(games), { level: 1 });
}

export function* unpackGames(batches: readonly Buffer[]): Generator<IncomingGame[]> {
  for (const batch of batches) {
    yield (deserialize(inflateSync(batch)) as IncomingGame[]).map((game) => ({
      ...game,
      seats: game.seats.map(({ player, result }) => ({ player, result: result && revive(result) })),
    }));
  }
}

function revive(score: Score): Score {
  return "cards" in score ? new PlayerScore(score.cards, score.points, score.wagers) : new FinishedScore(score.score);
}
