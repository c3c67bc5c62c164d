/**
 * The statements that log games of 2 to 4 over ten years, entered in no order. The member with the id 1 is in every one.
 * A third are Lost Cities, a third Azul, and the rest are spread over 300 other titles. A tenth have a note, and some
 * have teams or places.
 */
export function scoreLog(place, games, players = 30) {
  const third = Math.floor((players - 1) / 3);
  const first = (table) => `(select min(id) from ${table} where place_id = '${place}')`;
  return [
    `insert into places (id) values ('${place}') on conflict do nothing`,
    "select setseed(0.5)",
    `insert into players (place_id, user_id, name) select '${place}', n, 'P' || n from generate_series(1, ${players}) n`,
    `insert into titles (place_id, name, lowest_wins)
     select '${place}', coalesce(('{Lost Cities,Azul}'::text[])[n + 2], 'Game ' || n), false from generate_series(-1, 300) n`,
    `insert into games (place_id, uid, state, title_id, played_at, entered_at, note, is_as_imported, was_shared)
     select '${place}', gen_random_uuid(), 'logged', ${first("titles")} + n / 3 % 3 + (n / 3 % 3 / 2) * (n / 9 % 300), at, at,
       case when n % 10 = 0 then 'A close game, and the last round decided it.' end, false, true
     from (select n, date_trunc('second', now() - random() * interval '10 years') as at from generate_series(1, ${games}) n) times`,
    `insert into seats (game_id, position, player_id, score, team, place, is_named_winner)
     select id, seat, ${first("players")} + (array[0, 1 + n / 3 % ${third}, ${1 + third} + n / 7 % ${third}, ${1 + 2 * third} + n / 11 % ${third}])[seat],
       case when n % 30 = 2 then 10 + seat % 2 else round(random() * 200 - 50) end,
       case when n % 30 = 2 then (1 + seat % 2)::text end, case when n % 30 = 1 then seat end, false
     from (select id, (row_number() over (order by id))::int as n from games where place_id = '${place}') games,
       generate_series(1, 2 + n % 3) seat`,
  ];
}
