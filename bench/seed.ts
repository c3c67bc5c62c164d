import fs from "node:fs";
import { join } from "node:path";
import { emptyDatabase, query, withDatabase } from "../test/support/databases.ts";

/** A migrated database, filled by these statements and then tidied, as its engine would have done by then. */
export async function seeded(engine, postgres, ...statements) {
  const settings = await emptyDatabase(engine, postgres.url);
  await withDatabase(settings, async (database) => {
    for (const statement of statements.flat()) await query(database, statement);
    const tidying = [database.engine === "embedded" ? "vacuum" : "vacuum analyze", "checkpoint"];
    if (statements.length > 0) for (const statement of tidying) await query(database, statement);
  });
  return settings;
}

/** The daily backup pauses play whatever else goes on, and `imports` measures it. */
export function skipDailyBackup({ DATA_DIR }, now) {
  fs.mkdirSync(join(DATA_DIR, "backups"), { recursive: true });
  fs.writeFileSync(join(DATA_DIR, "backups", `cardtable-${now.toISOString().slice(0, 10)}.backup.gz`), "");
}

/** Finished card games, this month, spread over the players with the ids 1, 2, 3 and so on. */
export function guessGames(place, players, games) {
  return [
    `insert into guess_games (place_id, user_id, ordinal, suit, number, guesses, dealt_at, day, month, score, won, shared)
     select '${place}', n % ${players} + 1, n / ${players} + 1, 1, 7, '{1,7}', now(), null, to_char(now() at time zone 'UTC', 'YYYY-MM'), score, score > 0, false
     from (select n, (array[-10, 0, 8, 17, 23, 33, 40])[1 + floor(random() * 7)] as score from generate_series(0, ${games - 1}) n) games`,
    `insert into guess_players (place_id, user_id, version, discord_name, chosen_name, games_played, games_won, highest_score,
       series_played, series_won, series_highest, is_private, suit, number, guesses, dealt_at, day)
     select place_id, user_id, 1, 'P' || user_id, null, count(*), count(*) filter (where won), max(score), 0, 0, null, false, 1, 7, '{1,7}', now(), null
     from guess_games where place_id = '${place}' group by 1, 2`,
    `insert into guess_totals (place_id, period, user_id, games, points)
     select place_id, unnest(array['all', month]), user_id, count(*), sum(score) from guess_games where place_id = '${place}' group by place_id, month, user_id`,
  ];
}
