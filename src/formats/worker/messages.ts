// What the bot and its worker say to each other. Only plain data can cross between them.
import { deserialize, serialize } from "node:v8";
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

export function packGames(games: readonly IncomingGame[]): Buffer {
  return serialize(games);
}

/** A batch at a time, because unpacking a large file at once would hold up play. */
export function* unpackGames(batches: readonly Buffer[]): Generator<IncomingGame> {
  for (const batch of batches) {
    for (const game of deserialize(batch) as IncomingGame[]) {
      yield { ...game, seats: game.seats.map(({ player, result }) => ({ player, result: result && revive(result) })) };
    }
  }
}

function revive(score: Score): Score {
  return "cards" in score ? new PlayerScore(score.cards, score.points, score.wagers) : new FinishedScore(score.score);
}
