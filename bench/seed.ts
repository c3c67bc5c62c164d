import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { titleKey } from "../src/db/scores/title-key.ts";
import { range } from "../src/domain/numbers.ts";
import { emptyDatabase, query, withDatabase, withSql } from "../test/support/databases.ts";
import { scratchFolder } from "../test/support/scratch.ts";

/** A migrated database, filled by these statements and then tidied, as its engine would have done by then. */
export async function seeded(engine, postgres, ...statements) {
  const settings = await emptyDatabase(engine, postgres.url);
  await runSql(settings, statements.flat());
  return settings;
}

export function runSql(settings, statements) {
  return withDatabase(settings, async (database) => {
    for (const statement of statements) await query(database, statement);
    const tidying = [database.engine === "embedded" ? "vacuum" : "vacuum analyze", "checkpoint"];
    if (statements.length > 0) for (const statement of tidying) await query(database, statement);
  });
}

export async function copyOf({ DATA_DIR, DATABASE_URL }, postgres) {
  const copy = { DATA_DIR: scratchFolder() };
  fs.cpSync(DATA_DIR, copy.DATA_DIR, { recursive: true });
  if (!DATABASE_URL) return copy;
  const [url, name] = [new URL(DATABASE_URL), `copy_${randomUUID().slice(0, 8)}`];
  await withSql(postgres.url, (sql) => sql.unsafe(`create database ${name} template ${url.pathname.slice(1)}`));
  return { ...copy, DATABASE_URL: Object.assign(url, { pathname: name }).href };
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

/**
 * Games of 2 to 4 over ten years, entered in no order. The member with the id 1 is in every one.
 * A third are Lost Cities, a third Azul, and the rest are spread over 300 other titles.
 */
export function scoreLog(place, games, players = 30) {
  const third = Math.floor((players - 1) / 3);
  const titles = ["Lost Cities", "Azul", ...range(1, 300).map((number) => `Game ${number}`)];
  const byTitle = (texts) => `('{${texts}}'::text[])[title]`;
  return [
    `insert into places (id) values ('${place}')`,
    `insert into players (place_id, user_id, name, name_key) select '${place}', n, 'P' || n, 'p' || n from generate_series(1, ${players}) n`,
    `insert into games (place_id, title, title_key, played_at, entered_at, player_ids, scores, winners, is_open)
     select '${place}', ${byTitle(titles)}, ${byTitle(titles.map(titleKey))}, at, at, player_ids, scores, array_positions(scores, greatest(scores[1], scores[2], scores[3], scores[4])), false
     from (
       select now() - random() * interval '10 years' as at, least(1 + n / 3 % 3, 3) + (n / 3 % 3 / 2) * (n / 9 % 300) as title,
         (array[first, first + 1 + n / 3 % ${third}, first + ${1 + third} + n / 7 % ${third}, first + ${1 + 2 * third} + n / 11 % ${third}])[1:2 + n % 3] as player_ids,
         (array[random() * 200 - 50, random() * 200 - 50, random() * 200 - 50, random() * 200 - 50]::bigint[])[1:2 + n % 3] as scores
       from generate_series(1, ${games}) n, (select min(id) as first from players where place_id = '${place}') ids) games`,
  ];
}
