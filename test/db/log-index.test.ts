import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { IndexCache } from "../../src/db/scores/log-index/index-cache.ts";
import { Stores } from "../../src/db/stores.ts";
import { ENGINES, emptyDatabase, open, query } from "../support/databases.ts";
import { snowflake } from "../support/discord/loopback.ts";
import { scoreLog } from "../support/long-log.ts";

describe.each(ENGINES)("a log's index, on %s", (engine) => {
  let [database, place] = [];
  beforeAll(async () => {
    database = await open(await emptyDatabase(engine));
  });
  beforeEach(() => {
    place = snowflake();
  });
  afterAll(() => database.close());

  const run = async (...statements) => {
    for (const statement of statements) await query(database, statement);
  };
  /** A process of its own, which reads 900 games a step. */
  function replica() {
    const indexCache = Object.assign(new IndexCache(engine), { stepGames: 900 });
    const stores = () => new Stores(database.db, { call: { place, user: { id: "1" } }, indexCache });
    return { stores, index: () => stores().games.index(), loads: vi.spyOn(indexCache, "loadOnce") };
  }

  async function contentsOf(index) {
    const games = [];
    await index.forEach({}, (game) => games.push([game.id, game.title.name, game.scoreAt(1), game.winners].join()));
    return games;
  }
  async function stored() {
    const rows = await query(
      database,
      `select concat(id, ',', title, ',', scores[1], ',', array_to_string(winners, ',')) as game from games
       where place_id = '${place}' and not is_open and not is_removed
         and (import_id is null or import_id in (select id from imports where state = 'published'))
       order by played_at, id`,
    );
    return rows.map(({ game }) => game);
  }

  const some = (count, salt) =>
    `id in (select id from games where place_id = '${place}' order by hashint8(id + ${salt}) limit ${count})`;
  const copy = (which, importId = "null") =>
    `insert into games (place_id, played_at, entered_at, player_ids, scores, winners, is_open, import_id)
     select place_id, played_at, now(), player_ids, scores, winners, false, ${importId} from games where ${which}`;
  const CHANGES = {
    add: (which) => [copy(which)],
    rescore: (which) => [`update games set scores[1] = scores[1] + 1, winners = '{2}' where ${which}`],
    redate: (which) => [`update games set played_at = played_at - interval '4 years' where ${which}`],
    remove: (which) => [`update games set is_removed = not is_removed where ${which}`],
    reopen: (which) => [`update games set is_open = not is_open where ${which}`],
    erase: (which) => [`delete from games where ${which}`],
    stage: (which) => [
      `insert into imports (place_id, state, started_at) values ('${place}', 'staging', now())`,
      copy(which, "(select max(id) from imports)"),
    ],
    publish: () => [`update imports set state = 'published' where place_id = '${place}' and state = 'staging'`],
    undo: () => [`update imports set state = 'undone' where place_id = '${place}' and state = 'published'`],
  };

  test("is what the database holds after any changes, in a replica that looks often and one that seldom does", async () => {
    await run(...scoreLog(place, 2100));
    const [often, seldom] = [replica(), replica()];
    const change = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), fc.constantFrom(1, 1, 3, 60, 100, 101), fc.nat());
    for (const [turn, [kind, count, salt]] of fc.sample(change, 45).entries()) {
      await run(...CHANGES[kind](some(count, salt)));
      const expected = await stored();
      for (const { index } of turn % 4 === 0 ? [often, seldom] : [often])
        expect(await contentsOf(await index()), `${kind} ${count}`).toEqual(expected);
    }
  });

  test.each([1, 101])("takes in %d games that move into a step which has been read already", async (count) => {
    await run(...scoreLog(place, 1000));
    const { index, loads } = replica();
    const newest = `id in (select id from games where place_id = '${place}' order by played_at desc limit ${count})`;
    loads.mockImplementationOnce((_, load) => run(...CHANGES.redate(newest)).then(load));
    expect(await contentsOf(await index())).toEqual(await stored());
    expect(loads).toHaveBeenCalled();
  });

  test("is read once, and standings are counted once for each state of the log", async () => {
    await run(...scoreLog(place, 2100, 5000));
    const { stores, loads } = replica();
    const standings = (order) => stores().scoreRecords.standings({}, order, { lines: 5, steps: 10 });
    const before = await standings("wins");
    expect(await standings("wins")).toBe(before);
    expect((await standings("rating")).table).not.toEqual(before.table);

    await run(...CHANGES.add(some(1, 0)));
    const games = [before, await standings("wins")].map(({ table }) => table[0].games);
    expect([games, loads.mock.calls.length]).toEqual([[2100, 2101], 1]);
  });

  test("does not keep what a transaction saw before it was rolled back", async () => {
    await run(...scoreLog(place, 10));
    const { stores, index } = replica();
    const failing = stores().lock(async ({ games }) => {
      await games.setRemoved(await games.byNumber(1), true);
      throw new Error(`Saw ${await games.count()}`);
    });
    await expect(failing).rejects.toThrow("Saw 9");
    // This brings the log to the version that the transaction had.
    await run(...CHANGES.add(some(1, 0)));
    expect(await contentsOf(await index())).toEqual(await stored());
  });
});
