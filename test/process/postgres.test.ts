import { sql } from "drizzle-orm";
import { afterAll, describe, expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { HAS_POSTGRES } from "../support/databases.ts";
import { DistantPostgres } from "../support/distant.ts";
import { playAnEvening } from "../support/everyday.ts";
import { useTable } from "../support/table.ts";

describe.runIf(HAS_POSTGRES)("a player's row that another program has locked", () => {
  const table = useTable("postgres");

  test("fails that player's move alone, which counts once the row is free", async () => {
    const { ana } = table;
    const [members, boards] = [[ana, ...range(1, 8).map(table.newServer)], []];
    for (const member of members) {
      table.stack(1, 7);
      boards.push(await member.run("/guess start"));
    }
    const [own, ...others] = await table.database.jobDb.transaction(async (tx) => {
      await tx.execute(sql`select from guess_players where user_id = ${ana.id} for update`);
      return Promise.all(members.map((member, index) => member.press(boards[index], "Spades")));
    });
    expect(own).toMatchObject({ isPrivate: true, text: expect.stringContaining("this move didn't count") });
    for (const moved of [...others, await ana.press(boards[0], "Spades")])
      expect([moved.isUpdate, moved.labels.includes("Spades")]).toEqual([true, false]);
  });
});

describe.runIf(HAS_POSTGRES)("a database that is far away", () => {
  let proxy;
  afterAll(() => proxy.stop());
  const table = useTable("postgres", {
    async prepare(settings) {
      proxy = await DistantPostgres.start(settings.DATABASE_URL, 20);
      settings.DATABASE_URL = proxy.url;
    },
  });

  test("is asked at most 8 times in a row for an everyday command", async () => {
    const fewest = {};
    // A stall can make trips side by side look as if they were in a row, but never the other way round.
    for (const _ of range(1, 3)) {
      const owner = table.newServer();
      const members = [table.ana, table.ben, table.cara].map((member) => member.in(owner.guildId));
      await playAnEvening(members, async (name, run) => {
        const { result, trips } = await proxy.count(run);
        fewest[name] = Math.min(fewest[name] ?? trips, trips);
        return result;
      });
    }
    expect(fewest["a move"]).toBe(2);
    const overEight = Object.fromEntries(Object.entries(fewest).filter(([, trips]) => trips > 8));
    expect(overEight).toEqual({
      // These read the game that they bring back, and its number.
      "Undo of an edit": 9,
      "Undo of a removal": 9,
      // These happen once: the place is told its time zone, and Cara is compared with the guests.
      "Again, sent": 9,
      "/scores match": 10,
    });
  });
});
