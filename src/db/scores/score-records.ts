import type { Ranked } from "../../domain/numbers.ts";
import type { GameFilter } from "../../domain/scores/game-summary.ts";
import { type HeadToHead, HeadToHeadTally } from "../../domain/scores/head-to-head.ts";
import { type PlayerRecord, PlayerTally } from "../../domain/scores/player-stats.ts";
import {
  type Contests,
  type Leader,
  type Standing,
  type StandingsOrder,
  StandingsTally,
  WinsOverTime,
} from "../../domain/scores/standings.ts";
import type { IndexReader } from "./log-index/index-reader.ts";

export interface Standings {
  readonly table: readonly Ranked<Standing>[];
  readonly contests: Contests;
  readonly leaders: readonly Leader[];
}

/** Sums over one place's log. None is stored, so they cannot disagree with it. */
export class ScoreRecords {
  constructor(private readonly index: IndexReader) {}

  async standings(
    filter: GameFilter,
    order: StandingsOrder,
    chart: { readonly lines: number; readonly steps: number },
  ): Promise<Standings> {
    const log = await this.index.read();
    return log.remember(["standings", filter, order, chart], async () => {
      const tally = new StandingsTally();
      await log.forEach(filter, (game) => tally.add(game));
      const [table, { contests }] = [tally.table(order), tally];

      const leaders = table.slice(0, chart.lines).filter(({ games }) => games > 0);
      const wins = new WinsOverTime(
        leaders.map(({ playerId }) => playerId),
        contests,
        chart.steps,
      );
      if (leaders.length > 0) await log.forEach(filter, (game) => wins.add(game));
      const { lines } = wins;
      return { table, contests, leaders: leaders.map((row, line) => ({ ...row, winsOverTime: lines[line] ?? [] })) };
    });
  }

  async record(playerId: number, filter: GameFilter): Promise<PlayerRecord> {
    const log = await this.index.read();
    return log.remember(["record", filter, playerId], async () => {
      const tally = new PlayerTally(playerId);
      await log.forEach({ ...filter, playerId }, (game) => tally.add(game));
      return tally.record;
    });
  }

  /** Undefined if the two never sat in one game. */
  async headToHead(playerId: number, opponentId: number, filter: GameFilter): Promise<HeadToHead | undefined> {
    const tally = new HeadToHeadTally(playerId, opponentId);
    await (await this.index.read()).forEach(filter, (game) => tally.add(game));
    return tally.record;
  }
}
