import { and, count, gte, type SQL, sql } from "drizzle-orm";
import type { GameKind, HeadToHead, KindScores, SeatResult, WinCounts } from "../../domain/scores/standings.ts";
import type { Db } from "../database.ts";
import { games } from "../schema.ts";
import { hasPlayer, inLog } from "./game-rows.ts";

const HAS_OPPONENT = sql`cardinality(${games.playerIds}) > 1`;

/** Sums over one place's log. They are counted afresh each time, so they cannot disagree with it. */
export class ScoreRecords {
  constructor(
    private readonly db: Db,
    private readonly place: string,
  ) {}

  /** When the first and the last game with an opponent were played. */
  async span(since: Date | undefined): Promise<{ first: Date; last: Date } | undefined> {
    const edge = async (order: SQL): Promise<Date | undefined> => {
      const query = this.db.select({ at: games.playedAt }).from(games).where(this.withOpponent(since));
      return (await query.orderBy(order).limit(1))[0]?.at;
    };
    const [first, last] = await Promise.all([edge(sql`played_at asc`), edge(sql`played_at desc`)]);
    return first && last && { first, last };
  }

  /** Whether at least so many games count for the standings. */
  async hasGames(since: Date | undefined, least: number): Promise<boolean> {
    const hasName = sql`cardinality(array_remove(${games.playerIds}, null)) > 0`;
    const query = this.db
      .select({ id: games.id })
      .from(games)
      .where(and(this.withOpponent(since), hasName));
    return (await query.orderBy(games.playedAt).limit(least)).length === least;
  }

  /** Each named player's games, and their wins in each of `steps` equal stretches of the span. */
  async countWins(since: Date | undefined, span: { first: Date; last: Date }, steps: number): Promise<WinCounts> {
    const first = span.first.getTime();
    const stepMs = Math.ceil((span.last.getTime() - first + 1) / steps);
    const stepStart = sql`date_bin(${`${stepMs} ms`}::text::interval, played_at, ${span.first.toISOString()}::timestamptz)`;
    const step = sql`round((date_part('epoch', step_start) * 1000 - ${first}::float8) / ${stepMs}::float8)::int`;
    const counted = sql`${games} where ${this.withOpponent(since)}`;
    // It is one statement, so that games and wins are counted at the same moment.
    // The same people play again and again, so games are counted by set of players before that is split into seats.
    const rows = await this.db
      .select({
        playerId: sql<number>`player_id`,
        step: sql<number | null>`step`,
        games: sql<number>`games`,
        shared: sql<number>`shared`,
      })
      .from(sql`(
        select player_id, null::int as step, sum(games)::int as games, 0 as shared
        from (select unnest(player_ids) as player_id, count(*) as games from ${counted} group by player_ids) seats
        group by 1
        union all
        select player_id, ${step}, wins::int, shared::int from (
          select player_ids[unnest(winners)] as player_id, ${stepStart} as step_start,
            count(*) as wins, count(*) filter (where cardinality(winners) > 1) as shared
          from ${counted} group by 1, 2) wins) tallied`)
      .where(sql`player_id is not null`);
    return {
      games: rows.filter(({ step }) => step === null),
      wins: rows.flatMap(({ playerId, step, games, shared }) =>
        step === null ? [] : { playerId, step, wins: games, shared },
      ),
    };
  }

  /** A player's results against others, oldest first. */
  async results(playerId: number): Promise<SeatResult[]> {
    const letter = sql`case when not ${seatOf(playerId)} = any(winners) then 'L' when cardinality(winners) > 1 then 'S' else 'W' end`;
    const inOrder = sql`select ${letter} from ${games} where ${this.withOpponent()} and ${hasPlayer(playerId)} order by played_at, id`;
    // The results travel as one string, because reading one row per game would take most of the command's time.
    const [row] = await this.db
      .select({ letters: sql<string>`array_to_string(letters, '')` })
      .from(sql`(select array(${inOrder}) as letters) results`);
    return [...(row?.letters ?? "")].map((each) => (each === "L" ? "lost" : each === "S" ? "shared" : "won"));
  }

  /** A player's best and average score in each kind of game, solo ones included. */
  scoresByKind(playerId: number): Promise<KindScores[]> {
    const score = sql`scores[${seatOf(playerId)}]`;
    return this.db
      .select({
        kind: sql<GameKind>`case when sheet is not null then 'match'
          when jsonb_typeof(tallies -> (${seatOf(playerId)} - 1)) = 'array' then 'hand' else 'finished' end`,
        games: count(),
        best: sql`max(${score})`.mapWith(Number),
        average: sql`avg(${score}::float8)`.mapWith(Number),
      })
      .from(games)
      .where(and(inLog(this.place), hasPlayer(playerId)))
      .groupBy(sql`1`);
  }

  /** Who won most often when the player lost. A tie goes to the player who was stored first. */
  async nemesis(playerId: number): Promise<{ playerId: number; wins: number } | undefined> {
    const lost = sql`${inLog(this.place)} and ${seatOf(playerId)} <> all(winners)`;
    const [row] = await this.db
      .select({ playerId: sql<number>`winner`, wins: count() })
      .from(sql`(select player_ids[unnest(winners)] as winner from ${games} where ${lost}) losses`)
      .where(sql`winner is not null`)
      .groupBy(sql`winner`)
      .orderBy(sql`count(*) desc, winner`)
      .limit(1);
    return row;
  }

  /** Undefined if the two never sat in one game. */
  async headToHead(playerId: number, opponentId: number): Promise<HeadToHead | undefined> {
    const lead = sql`scores[${seatOf(playerId)}] - scores[${seatOf(opponentId)}]`;
    const [row] = await this.db
      .select({
        games: count(),
        ahead: sql<number>`(count(*) filter (where lead > 0))::int`,
        behind: sql<number>`(count(*) filter (where lead < 0))::int`,
        averageLead: sql`avg(lead::float8)`.mapWith(Number),
      })
      .from(sql`(
        select ${lead} as lead from ${games}
        where ${inLog(this.place)} and ${hasPlayer(playerId)} and ${hasPlayer(opponentId)} offset 0) met`);
    return row?.games ? row : undefined;
  }

  private withOpponent(since?: Date): SQL | undefined {
    return and(inLog(this.place), HAS_OPPONENT, since && gte(games.playedAt, since));
  }
}

function seatOf(playerId: number): SQL {
  return sql`array_position(player_ids, ${playerId}::int)`;
}
