import { titleKey } from "../../src/db/scores/title-key.ts";
import { range } from "../../src/domain/numbers.ts";

/**
 * The statements that log games of 2 to 4 over ten years, entered in no order. The member with the id 1 is in every one.
 * A third are Lost Cities, a third Azul, and the rest are spread over 300 other titles.
 */
export function scoreLog(place, games, players = 30) {
  const third = Math.floor((players - 1) / 3);
  const titles = ["Lost Cities", "Azul", ...range(1, 300).map((number) => `Game ${number}`)];
  const byTitle = (texts) => `('{${texts}}'::text[])[title]`;
  return [
    `insert into places (id) values ('${place}')`,
    "select setseed(0.5)",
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
