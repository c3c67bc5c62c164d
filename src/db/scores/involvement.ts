import { and, eq, type SQL, sql } from "drizzle-orm";
import type { GameSummary } from "../../domain/scores/game-summary.ts";
import type { Db } from "../database.ts";
import { games } from "../schema.ts";
import { hasPlayer, isPublished, outOfLog } from "./game-rows.ts";
import type { IndexReader } from "./log-index/index-reader.ts";
import type { Step } from "./steps.ts";

/** Which of one place's games a player is part of. Removed games and open matches count, as they may yet enter the log. */
export class Involvement {
  constructor(
    private readonly db: Db,
    private readonly place: string,
    private readonly index: IndexReader,
  ) {}

  countSeats(playerId: number): Promise<number> {
    return this.count(playerId, () => true, sql`true`);
  }

  /** The same, without their discarded matches. */
  countHistory(playerId: number): Promise<number> {
    return this.count(playerId, () => true, sql`not (${games.isOpen} and ${games.isRemoved})`);
  }

  countShared(first: number, second: number): Promise<number> {
    return this.count(first, (game) => game.seatOf(second) > 0, hasPlayer(second));
  }

  countSharedIn(step: Step, first: number, second: number): Promise<number> {
    return this.db.$count(games, and(step.gamesToChange, isPublished(this.place), hasPlayer(first), hasPlayer(second)));
  }

  async hasEnteredOneOf(playerId: number, enteredBy: number): Promise<boolean> {
    return (await this.count(playerId, (game) => game.enteredBy === enteredBy, eq(games.enteredBy, enteredBy))) > 0;
  }

  /** Whether the player sat in or entered each of a title's games in the log. */
  async isInvolvedInAll(playerId: number, titleKey: string): Promise<boolean> {
    const log = await this.index.read();
    return (await log.count({ titleKey }, (game) => !game.seatOf(playerId) && game.enteredBy !== playerId)) === 0;
  }

  /** Those of the players who sat in, entered and edited no game. */
  async unmentioned(playerIds: readonly number[]): Promise<number[]> {
    const [log, others] = await Promise.all([
      this.index.read(),
      this.db
        .select({ playerIds: games.playerIds, enteredBy: games.enteredBy, editedBy: games.editedBy })
        .from(games)
        .where(outOfLog(this.place)),
    ]);
    const left = new Set<number | null>(playerIds);
    const strike = (game: Pick<GameSummary, "playerIds" | "enteredBy" | "editedBy">): void => {
      for (const id of [...game.playerIds, game.enteredBy, game.editedBy]) left.delete(id);
    };
    others.forEach(strike);
    await log.forEach({}, strike);
    return playerIds.filter((id) => left.has(id));
  }

  /** The index has only the games in the log, so the condition is needed in both forms. */
  private async count(playerId: number, isWanted: (game: GameSummary) => boolean, condition: SQL): Promise<number> {
    const [log, others] = await Promise.all([
      this.index.read(),
      this.db.$count(games, and(outOfLog(this.place), hasPlayer(playerId), condition)),
    ]);
    return others + (await log.count({ playerId }, isWanted));
  }
}
