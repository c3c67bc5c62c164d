import { setTimeout as sleep } from "node:timers/promises";
import { Cardtable, preload } from "../test/support/process.ts";
import { round, withBot } from "./measure.ts";
import { besideNeighbours } from "./neighbours.ts";
import { seeded, skipDailyBackup } from "./seed.ts";

const PLACES = 10_000;
const QUIET_MS = 40_000;
const GIVE_UP_MS = 20 * 60_000;
/** The bot starts a minute before every recap is due. */
const START = "2021-09-01T08:59:00Z";

/** In each place, three people have played every day for a week. */
const A_WEEK_OF_PLAY = [
  `insert into places (id, recap_channel_id, recap_since) select n, n, '2021-08-01' from generate_series(1, ${PLACES}) n`,
  `insert into daily_cards (place_id, day, suit, number)
   select id, '2021-08-' || date, 1 + id::int % 4, 1 + id::int % 13 from places, generate_series(25, 31) date`,
  `insert into guess_games (place_id, user_id, ordinal, suit, number, guesses, dealt_at, day, month, score, won, shared)
   select place_id, place_id || '-' || person, right(day, 2)::int - 24, suit, number, array[suit, number], day::timestamptz, day, '2021-08', 40, true, false
   from daily_cards, generate_series(1, 3) person`,
  `insert into guess_players (place_id, user_id, version, discord_name, games_played, games_won, series_played, series_won,
     is_private, suit, number, guesses, dealt_at, day)
   select place_id, user_id, 1, 'P' || user_id, 7, 7, 7, 7, true, suit, number, guesses, dealt_at, day from guess_games where ordinal = 7`,
];

/** Waits for every place's recap, and says how Discord saw the posts. */
async function allPosted({ discord: { channels } }) {
  const end = performance.now() + GIVE_UP_MS;
  while (channels.byId.size < PLACES && performance.now() < end) await sleep(500);
  await sleep(2000); // A second post would come now.
  const times = channels.requestTimes;
  let [first, busiest] = [0, 0];
  for (const [last, time] of times.entries()) {
    while (time - times[first] >= 1000) first++;
    busiest = Math.max(busiest, last - first + 1);
  }
  const postedOnce = [...channels.byId.values()].filter(({ messages }) => messages.length === 1).length;
  if (postedOnce < PLACES || channels.rateLimited > 0) process.exitCode = 1;
  return {
    "posted once": postedOnce,
    requests: times.length,
    "all in s": round((times.at(-1) - times[0]) / 1000),
    "busiest second": busiest,
    "429s": channels.rateLimited,
  };
}

export async function recaps(postgres) {
  const table = {};
  for (const [name, engine, replicas] of [
    ["postgres", "postgres", 0],
    ["postgres, three processes", "postgres", 2],
    ["embedded", "embedded", 0],
  ]) {
    const settings = { ...(await seeded(engine, postgres, A_WEEK_OF_PLAY)), TEST_NOW: START, PORT: "0" };
    skipDailyBackup(settings, new Date(START));
    const options = { nodeOptions: preload("clock.js") };
    const measure = async (world) => {
      for (let started = 0; started < replicas; started++)
        await Cardtable.serve("http", { ...world.discord.settings, ...settings }, options);
      const before = await besideNeighbours(world, () => sleep(QUIET_MS));
      while (world.discord.channels.requestTimes.length === 0) await sleep(100);
      const { outcome, ...during } = await besideNeighbours(world, allPosted);
      const moves = (key) => ({ [`${key} before`]: before[key], [key]: during[key] });
      return { ...outcome, ...moves("p50 ms"), ...moves("p99 ms"), "worst ms": during["worst ms"] };
    };
    table[name] = await withBot(settings, measure, options);
    await Cardtable.killAll();
    console.log(`${name}: ${JSON.stringify(table[name])}`);
  }
  console.table(table);
}
