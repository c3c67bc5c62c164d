// A game is a row of `games` and its rows of `seats`. Here they are read and written as one value.
import { type SQL, sql } from "drizzle-orm";
import type { GameStep } from "../../domain/log/change.ts";
import type { GameRow } from "../../domain/log/game.ts";
import { type GameResult, type ResultSeat, rowsOf, withOutcome } from "../../domain/log/result.ts";
import { chunks } from "../../runtime/chunks.ts";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import type { Db } from "../database.ts";
import {
  type Columns,
  columnsToJson,
  everyColumnReplaced,
  idArray,
  insertSelect,
  rowsFromJson,
  rowToJson,
} from "../json-rows.ts";
import { games, seats } from "../schema.ts";

export const LOG_ORDER = sql`played_at, id`;

const WRITTEN_AT_ONCE = 1000;

const GAME = rowToJson(games, "placeId", "wasShared");
const SEATS = sql`(select json_agg(${rowToJson(seats, "gameId", "position")} order by position) from ${seats} where game_id = games.id)`;

/**
 * Whether one of these players sat in the row of `games`. `is true` keeps it from becoming a join, which takes
 * quadratic time while the planner still believes a freshly imported log to be short.
 */
export function satIn(...players: number[]): SQL {
  return sql`exists (select from ${seats} where game_id = games.id and player_id in ${players}) is true`;
}

/** The first games that meet the condition. */
export async function readRows(db: Db, where: SQL, order: SQL, limit: number): Promise<GameRow[]> {
  const rows = await db
    .select({ game: sql<GameRow>`${GAME}`, seats: sql<GameRow["seats"]>`${SEATS}` })
    .from(sql`(select * from ${games} where ${where} order by ${order} limit ${limit}) games`)
    .orderBy(order);
  return rows.map((row) => withDates({ ...row.game, seats: row.seats }));
}

/** A row that has been through JSON has text for its dates. */
export function withDates(row: GameRow): GameRow {
  const editedAt = row.editedAt && new Date(row.editedAt);
  return { ...row, playedAt: new Date(row.playedAt), enteredAt: new Date(row.enteredAt), editedAt };
}

type GameFacts = Omit<GameResult, "seats" | "rows" | "outcome" | "playedAt"> &
  Pick<GameRow, "sheet"> & { readonly playedAt: number };
type SeatFacts = ResultSeat & { readonly gameId: number; readonly position: number };

/** The same in the log's order, for a whole log. It reads only what results need, and sheets only if asked. */
export async function readResults(db: Db, where: SQL, limit: number, withSheets: boolean): Promise<GameResult[]> {
  const page = db.$with("page", {}).as(sql`
    select id, title_id, played_at, written_at, lowest_wins, result,
      case when sheet -> 'colours' is not null then jsonb_array_length(sheet -> 'cells') end as match_rounds,
      case when sheet -> 'setup' ?| '{rounds,target}'
        then (sheet -> 'setup') || jsonb_build_object('played', jsonb_array_length(sheet -> 'cells')) end as extent,
      ${withSheets ? sql`sheet` : sql`null::jsonb`} as sheet
    from ${games} where ${where} order by ${LOG_ORDER} limit ${limit}`);
  const gameFacts = columnsToJson<GameFacts>(sql`page`, {
    id: "id",
    title: "title_id",
    playedAt: "(date_part('epoch', played_at) * 1000)::bigint",
    writtenAt: "written_at",
    lowestWins: "lowest_wins",
    result: "result",
    matchRounds: "match_rounds",
    extent: "extent",
    sheet: "sheet",
  });
  const seatFacts = columnsToJson<SeatFacts>(sql`${seats} where game_id = any(array(select id from page))`, {
    gameId: "game_id",
    position: "position",
    player: "player_id",
    score: "score",
    team: "team",
    place: "place",
    isNamedWinner: "is_named_winner",
    hasHand: "hand is not null",
  });
  const [row] = await db.with(page).select({ games: gameFacts, seats: seatFacts }).from(sql`(select) one_row`);
  const { games: game, seats: seat } = row as NonNullable<typeof row>;
  const seatsOf = seatsByGame(seat);
  return game.id.map((id, at) => {
    const result = {
      id,
      title: game.title[at],
      playedAt: new Date(Number(game.playedAt[at])),
      writtenAt: game.writtenAt[at],
      lowestWins: game.lowestWins[at],
      result: game.result[at],
      matchRounds: game.matchRounds[at],
      extent: game.extent[at],
      rows: rowsOf(game.sheet[at] ?? null),
      seats: seatsOf.get(id),
    };
    return withOutcome(result as Omit<GameResult, "outcome">);
  });
}

function seatsByGame(seat: Columns<SeatFacts>): Map<number, ResultSeat[]> {
  const byGame = new Map<number, ResultSeat[]>();
  for (const [at, gameId] of seat.gameId.entries()) {
    const own = byGame.get(gameId) ?? [];
    byGame.set(gameId, own);
    own[Number(seat.position[at]) - 1] = {
      player: seat.player[at],
      score: seat.score[at],
      team: seat.team[at],
      place: seat.place[at],
      isNamedWinner: seat.isNamedWinner[at],
      hasHand: seat.hasHand[at],
    } as ResultSeat;
  }
  return byGame;
}

/** The embedded engine holds the event loop for a whole statement. Between batches, calls that wait can be told so. */
export async function inBatches<T, R>(items: readonly T[], write: (batch: T[]) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const batch of chunks(items, WRITTEN_AT_ONCE)) {
    if (results.length > 0) await yieldToEventLoop();
    results.push(await write(batch));
  }
  return results;
}

export async function gameIds(db: Db, where: SQL): Promise<number[]> {
  const [row] = await db.select({ ids: sql<number[] | null>`json_agg(id)` }).from(games).where(where);
  return row?.ids ?? [];
}

export async function deleteGames(tx: Db, where: SQL): Promise<void> {
  await inBatches(await gameIds(tx, where), (ids) => tx.delete(games).where(sql`id = any(${idArray(ids)})`));
}

export async function reserveGameIds(tx: Db, count: number): Promise<number[]> {
  const [row] = await tx
    .select({ ids: sql<number[]>`json_agg(nextval('games_id_seq'))` })
    .from(sql`generate_series(1, ${count}::int)`);
  return row?.ids ?? [];
}

/** Spreading into a literal with further keys takes several times as long as `Object.assign`. */
function gameRows(placeId: string, rows: readonly GameRow[], wasShared: (row: GameRow, index: number) => boolean): SQL {
  const all = rows.map((row, index) =>
    Object.assign({}, row, { placeId, seats: undefined, wasShared: wasShared(row, index) }),
  );
  return rowsFromJson(games, JSON.stringify(all));
}

function seatRows(rows: readonly GameRow[]): SQL {
  const all = rows.flatMap((row) =>
    row.seats.map((seat, index) => Object.assign({ gameId: row.id, position: index + 1 }, seat)),
  );
  return rowsFromJson(seats, JSON.stringify(all));
}

export async function insertRows(tx: Db, place: string, rows: readonly GameRow[]): Promise<void> {
  await tx.execute(sql`
    with added as (${insertSelect(games)} from ${gameRows(place, rows, (row) => row.seats.length > 1)} given)
    ${insertSelect(seats)} from ${seatRows(rows)} given`);
}

export async function replaceRows(tx: Db, place: string, steps: readonly GameStep[]): Promise<void> {
  const rows = steps.map(({ after }) => after);
  const wasShared = ({ seats: now }: GameRow, index: number): boolean =>
    now.length > 1 || now[0]?.player !== steps[index]?.before.seats[0]?.player;
  const ids = idArray(rows.map(({ id }) => id));
  const counts = idArray(rows.map((row) => row.seats.length));
  await tx.execute(sql`
    with game as (
      ${insertSelect(games)} from ${gameRows(place, rows, wasShared)} given
      on conflict (id) do update set ${everyColumnReplaced(games, "id", "was_shared")},
        was_shared = games.was_shared or excluded.was_shared),
    left_out as (
      delete from ${seats} where game_id = any(${ids}) and position > (${counts})[array_position(${ids}, game_id)])
    ${insertSelect(seats)} from ${seatRows(rows)} given
    on conflict (game_id, position) do update set ${everyColumnReplaced(seats, "game_id", "position")}`);
}
