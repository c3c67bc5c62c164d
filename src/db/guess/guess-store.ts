import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { ALL_TIME } from "../../domain/guess/leaderboard.ts";
import { Player } from "../../domain/guess/player.ts";
import { Refusal } from "../../domain/refusal.ts";
import { Calendar } from "../../domain/time/calendar.ts";
import type { Db } from "../database.ts";
import { everyColumnReplaced, insertSelect, rowsFromJson, rowToJson } from "../json-rows.ts";
import { AlreadyCounted, type Caller } from "../places.ts";
import { guessGames, guessPlayers, guessTotals, places, receipts } from "../schema.ts";
import { batched } from "./batch.ts";
import {
  type FinishedRow,
  type PlayerKey,
  type PlayerRow,
  toFinishedRow,
  toPlayer,
  toPlayerRow,
} from "./guess-rows.ts";

const MAX_TRIES = 10;
const RETRY_PAUSE_MS = 10;

interface Request extends PlayerKey {
  readonly interactionId: string;
}

interface Loaded {
  /** Its date is still text. */
  readonly row: PlayerRow | null;
  readonly timeZone: string | null;
  readonly hasReceipt: boolean;
}

interface Change {
  readonly interactionId: string;
  readonly row: PlayerRow;
  readonly finished: FinishedRow | undefined;
}

/** It may run more than once. If it returns the player that it was given, nothing is written. */
export type PlayerChange = (player: Player, calendar: Calendar) => Player | Promise<Player>;

export interface PlayerUpdate {
  readonly before: Player;
  readonly after: Player;
  /** The place's calendar, which is read in the same query as the player. */
  readonly calendar: Calendar;
}

/** Writes Guess a Card by compare-and-swap: a player is saved only if nobody else saved them since they were read. */
export class GuessStore {
  private readonly load: (request: Request) => Promise<Loaded>;
  private readonly save: (change: Change) => Promise<boolean>;

  constructor(
    db: Db,
    private readonly hostZone: string,
  ) {
    this.load = batched(prepareLoad(db));
    this.save = batched(prepareSave(db));
  }

  async update(call: Caller, change: PlayerChange): Promise<PlayerUpdate> {
    const request = { placeId: call.place, userId: call.user.id, interactionId: call.id };
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const { row, timeZone, hasReceipt } = await this.load(request);
      if (hasReceipt) throw new AlreadyCounted();
      const calendar = Calendar.of(timeZone ?? this.hostZone);
      const before = row ? toPlayer(row, call.user.name) : new Player(call.user.name);
      const after = await change(before, calendar);
      if (after === before || !after.game) return { before, after, calendar };

      const { gamesPlayed } = after.allTime;
      const ended = gamesPlayed > before.allTime.gamesPlayed;
      const saved = await this.save({
        interactionId: call.id,
        row: toPlayerRow(request, (row?.version ?? 0) + 1, after, after.game),
        finished: ended ? toFinishedRow(request, gamesPlayed, after.game, calendar) : undefined,
      });
      if (saved) return { before, after, calendar };
      if (tries > 0) await sleep(tries * RETRY_PAUSE_MS);
    }
    throw new Refusal("Your game was busy with something else, so this move didn't count. Please try it again.");
  }
}

function prepareLoad(db: Db): (requests: Request[]) => Promise<Loaded[]> {
  // Scalar subqueries are always index lookups, whatever the planner believes of a table's size.
  const query = db
    .select({
      row: sql<PlayerRow | null>`(
        select ${rowToJson(guessPlayers)} from ${guessPlayers} where user_id = "userId" and place_id = "placeId")`,
      timeZone: sql<string | null>`(select time_zone from ${places} where id = "placeId")`,
      hasReceipt: sql<boolean>`(select true from ${receipts} where id = "interactionId") is not null`,
    })
    .from(sql`rows from (
      json_to_recordset(${sql.placeholder("requests")}::text::json) as ("placeId" text, "userId" text, "interactionId" text)
    ) with ordinality`)
    .orderBy(sql`ordinality`)
    .prepare("load_guess_players");
  return (requests) => query.execute({ requests: JSON.stringify(requests) });
}

function keyOf({ placeId, userId }: PlayerKey): string {
  return `${userId} ${placeId}`;
}

function prepareSave(db: Db): (changes: Change[]) => Promise<boolean[]> {
  // New rows go in in key order, so two replicas' batches cannot deadlock. The `exists` stops a move from bringing
  // back a player who was erased after being read. It skips a locked row, whose move alone then tries again.
  const saved = db.$with("saved", {}).as(sql`
    ${insertSelect(guessPlayers)}
    from ${rowsFromJson(guessPlayers, sql.placeholder("players"))} proposed
    where version = 1 or exists (
      select from ${guessPlayers} stored
      where (stored.user_id, stored.place_id, stored.version) = (proposed.user_id, proposed.place_id, proposed.version - 1)
      for update skip locked)
    order by user_id, place_id
    on conflict (user_id, place_id) do update set ${everyColumnReplaced(guessPlayers, "user_id", "place_id")}
    where ${guessPlayers.version} = excluded.version - 1
    returning place_id, user_id, user_id || ' ' || place_id as key`);
  const receipted = db.$with("receipted", {}).as(sql`
    insert into ${receipts} (id)
    select value from json_each_text(${sql.placeholder("interactions")}::text::json) join saved using (key)
    on conflict do nothing`);
  const finished = db.$with("finished", {}).as(sql`
    ${insertSelect(guessGames)}
    from ${rowsFromJson(guessGames, sql.placeholder("games"))} game join saved using (place_id, user_id)
    returning place_id, user_id, month, score`);
  const totalled = db.$with("totalled", {}).as(sql`
    insert into ${guessTotals} (place_id, period, user_id, games, points)
    select place_id, unnest(array[${ALL_TIME}::text, month]), user_id, 1, score from finished
    on conflict (place_id, period, user_id)
    do update set games = ${guessTotals.games} + 1, points = ${guessTotals.points} + excluded.points`);
  const query = db
    .with(saved, receipted, finished, totalled)
    .select({ key: sql<string>`key` })
    .from(sql`saved`)
    .prepare("save_guess_players");

  return async (changes) => {
    // One statement can change a row only once, so a player's later changes in this batch fail and are retried.
    const firsts = new Map(changes.toReversed().map((change) => [keyOf(change.row), change]));
    const tried = [...firsts.values()];
    const rows = await query.execute({
      players: JSON.stringify(tried.map(({ row }) => row)),
      games: JSON.stringify(tried.flatMap(({ finished }) => finished ?? [])),
      interactions: JSON.stringify(Object.fromEntries([...firsts].map(([key, change]) => [key, change.interactionId]))),
    });
    const winners = new Set(rows.map(({ key }) => firsts.get(key)));
    return changes.map((change) => winners.has(change));
  };
}
