import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import type { GameSummary } from "../../domain/scores/game-summary.ts";
import { LOST_CITIES, type Title } from "../../domain/scores/title.ts";
import type { Db } from "../database.ts";
import { games } from "../schema.ts";
import type { IndexReader } from "./log-index/index-reader.ts";
import type { Step } from "./steps.ts";
import { titleKey } from "./title-key.ts";

/** Every place knows it, with or without games. */
export const LOST_CITIES_TITLE: Title = { name: LOST_CITIES, key: titleKey(LOST_CITIES), lowestWins: false };

/** The titles in one place's log. They have no table: a title is what its games say. */
export class Titles {
  constructor(
    private readonly db: Db,
    private readonly index: IndexReader,
  ) {}

  /** Every title's name, the last played first. */
  async names(): Promise<string[]> {
    const log = await this.index.read();
    return log.remember(["titles"], async () => {
      const lastPlayed = new Map<string, { name: string; number: number }>();
      await log.forEach({}, ({ title }, number) => lastPlayed.set(title.key, { name: title.name, number }));
      return [...lastPlayed.values()].sort((a, b) => b.number - a.number).map(({ name }) => name);
    });
  }

  /** `exceptGame` is one that is being edited, which must not vouch for its own title. */
  byName(name: string, exceptGame = 0): Promise<Title | undefined> {
    return this.byKey(titleKey(name), exceptGame);
  }

  /** A title has the spelling and the rule of its game that was entered last. */
  async byKey(key: string, exceptGame = 0): Promise<Title | undefined> {
    if (key === LOST_CITIES_TITLE.key) return LOST_CITIES_TITLE;
    let newest: GameSummary | undefined;
    await (await this.index.read()).forEach({ titleKey: key }, (game) => {
      const isNewer = !newest || (game.enteredAt - newest.enteredAt || game.id - newest.id) > 0;
      if (isNewer && game.id !== exceptGame) newest = game;
    });
    return newest?.title;
  }

  /** Respells a title's games, removed ones too. Needs the place's lock. */
  async rename(from: Title, name: string, step: Step): Promise<void> {
    await this.db
      .update(games)
      .set({ title: name, titleKey: titleKey(name) })
      .where(and(gamesOf(from, step), ne(games.title, name)));
  }

  /** The games take the other title's rule. Where that is not their own, their winners stay, as chosen ones. */
  async join(from: Title, into: Title, step: Step): Promise<void> {
    const changesRule = sql`${ne(games.lowestWins, into.lowestWins)} and cardinality(${games.winners}) > 0`;
    await this.db
      .update(games)
      .set({
        title: into.name,
        titleKey: into.key,
        lowestWins: into.lowestWins,
        chosenWinner: sql`case when ${changesRule} then 'seats' else ${games.chosenWinner} end`,
      })
      .where(gamesOf(from, step));
  }
}

function gamesOf({ key }: Title, step: Step): SQL | undefined {
  return and(step.gamesToChange, eq(games.titleKey, key));
}
