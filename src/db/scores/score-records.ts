import { and, count, type SQL, sql } from "drizzle-orm";
import type { GameKind, HeadToHead, KindTotals, SeatResult } from "../../domain/scores/player-stats.ts";
import type { GameResult } from "../../domain/scores/standings.ts";
import type { Db } from "../database.ts";
import { games } from "../schema.ts";
import { type GameFilter, hasPlayer, inLog, matches } from "./game-rows.ts";

const HAS_COMPANY = sql`cardinality(player_ids) > 1`;
const IS_COMPETITIVE = sql`${HAS_COMPANY} and cardinality(winners) > 0`;

/** Sums over one place's log. They are counted afresh each time, so they cannot disagree with it. */
export class ScoreRecords {
  constructor(
    private readonly db: Db,
    private readonly place: string,
  ) {}

  /** The games of two seats or more, oldest first. */
  async gameResults(filter: GameFilter): Promise<GameResult[]> {
    const result = sql`'[' || (date_part('epoch', played_at) * 1000)::int8 || ',' || array_to_json(player_ids) || ',' || array_to_json(winners) || ']'`;
    return JSON.parse(`[${await this.joinInOrder(result, ",", and(this.covered(filter), HAS_COMPANY))}]`);
  }

  /** A player's results in competitive games, oldest first. */
  async seatResults(playerId: number, filter: GameFilter): Promise<SeatResult[]> {
    const letter = sql`case when not ${hasWon(playerId)} then 'L' when cardinality(winners) > 1 then 'S' else 'W' end`;
    const letters = await this.joinInOrder(letter, "", and(this.covered({ ...filter, playerId }), IS_COMPETITIVE));
    return [...letters].map((each) => (each === "L" ? "lost" : each === "S" ? "shared" : "won"));
  }

  /** A player's games by title and kind, solo ones included. */
  totalsByKind(playerId: number, filter: GameFilter): Promise<KindTotals[]> {
    const score = scoreOf(playerId);
    return this.db
      .select({
        kind: sql<GameKind>`case when sheet is not null then 'match'
          when jsonb_typeof(tallies -> (${seatOf(playerId)} - 1)) = 'array' then 'hand' else 'finished' end`,
        titleKey: games.titleKey,
        title: sql<string>`min(title collate "C")`,
        played: count(),
        cooperative: countWhere(sql`chosen_winner in ('everyone', 'nobody')`),
        cooperativeWins: countWhere(sql`chosen_winner = 'everyone'`),
        scored: count(score),
        best: sql`case when max(id) filter (where lowest_wins) = max(id) then min(${score}) else max(${score}) end`.mapWith(
          Number,
        ),
        average: sql`avg(${score}::float8)`.mapWith(Number),
      })
      .from(games)
      .where(this.covered({ ...filter, playerId }))
      .groupBy(sql`1, 2`);
  }

  /** Who won most often when the player lost. A tie goes to the player who was stored first. */
  async nemesis(playerId: number, filter: GameFilter): Promise<{ playerId: number; wins: number } | undefined> {
    const lost = sql`${this.covered(filter)} and ${seatOf(playerId)} <> all(winners)`;
    const [row] = await this.db
      .select({ playerId: sql<number>`winner`, wins: count() })
      .from(sql`(select player_ids[unnest(winners)] as winner from ${games} where ${lost}) losses`)
      .where(sql`winner is not null`)
      .groupBy(sql`winner`)
      .orderBy(sql`count(*) desc, winner`)
      .limit(1);
    return row;
  }

  /** Undefined if the two never sat in one game. A winner is ahead of the rest, and among those, scores decide. */
  async headToHead(playerId: number, opponentId: number, filter: GameFilter): Promise<HeadToHead | undefined> {
    const edge = sql`case when not is_competitive then null when has_won or has_other_won then has_won::int - has_other_won::int
      when lowest_wins then -lead else lead end`;
    const [row] = await this.db
      .select({
        played: count(),
        games: countWhere(sql`is_competitive`),
        ahead: countWhere(sql`${edge} > 0`),
        behind: countWhere(sql`${edge} < 0`),
        averageLead: sql<number | null>`
          case when min(title_key) = max(title_key) then avg(lead::float8) filter (where is_competitive) end`,
      })
      .from(sql`(
        select ${scoreOf(playerId)} - ${scoreOf(opponentId)} as lead, ${hasWon(playerId)} as has_won,
          ${hasWon(opponentId)} as has_other_won, ${IS_COMPETITIVE} as is_competitive, lowest_wins,
          title_key collate "C" as title_key
        from ${games} where ${this.covered({ ...filter, playerId })} and ${hasPlayer(opponentId)} offset 0) met`);
    return row?.played ? row : undefined;
  }

  /** A text for each game travels as one string, because reading a row each would take most of a command's time. */
  private async joinInOrder(text: SQL, separator: string, condition: SQL | undefined): Promise<string> {
    const inOrder = sql`select ${text} from ${games} where ${condition} order by played_at, id`;
    const [row] = await this.db
      .select({ joined: sql<string>`array_to_string(texts, ${separator}::text)` })
      .from(sql`(select array(${inOrder}) as texts) games`);
    return row?.joined ?? "";
  }

  private covered(filter: GameFilter): SQL | undefined {
    return and(inLog(this.place), matches(filter));
  }
}

function seatOf(playerId: number): SQL {
  return sql`array_position(player_ids, ${playerId}::int)`;
}

function scoreOf(playerId: number): SQL {
  return sql`scores[${seatOf(playerId)}]`;
}

function hasWon(playerId: number): SQL {
  return sql`(${seatOf(playerId)} = any(winners))`;
}

function countWhere(condition: SQL): SQL<number> {
  return sql`(count(*) filter (where ${condition}))::int`;
}
