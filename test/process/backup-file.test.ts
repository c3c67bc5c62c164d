import fs from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { restoreBackup, writeBackup } from "../../src/db/backup/backup-file.ts";
import { range } from "../../src/domain/numbers.ts";
import { ENGINES, emptyDatabase, everyTable, query, withDatabase } from "../support/databases.ts";
import { add, enterRound, finishGame, importFile, preview, record, removeGame } from "../support/play.ts";
import { scratchFolder } from "../support/scratch.ts";
import { useTable } from "../support/table.ts";

const FORMAT_1 = join(import.meta.dirname, "../fixtures/format-1.backup.gz");

describe.each(ENGINES)("a backup (%s)", (engine) => {
  const table = useTable(engine);
  const newFile = () => join(scratchFolder(), "cardtable.backup.gz");
  const restored = async (into, file, use) =>
    withDatabase(await emptyDatabase(into), async (database) => {
      await restoreBackup(database, file, "UTC");
      return use(database);
    });

  test.each(ENGINES)("restores into %s with every table equal", async (into) => {
    const { ana, mod } = table;
    await mod.run("/settings", { recap: true });
    await finishGame(ana, await ana.run("/guess daily"));
    await table.ben.run("/guess daily");
    await record(table.ben, "Go", "me & Sam 1st 1.25, Kim 2nd", { note: "Mine" });
    await table.ben.press(await table.ben.run("/privacy delete"), "Delete");
    await ana.press(await ana.run("/guess start"), "Hearts");
    await add(ana, "me 1000000 1000000 1000000", "🂡\\\"{a,b}': = -1", "= 3");
    await add(ana, "a\u2028b\n 4 15");
    await enterRound(ana, await ana.run("/scores match", { player2: "Sam" }), 2, { player1: "red w 5\nblue 6" });
    await importFile(mod, "Date,Kim\n2021-08-30,1");
    await preview(mod, Buffer.from("Date,Zoë\n2021-08-30,1", "latin1"));
    await record(ana, "Golf", "me, Sam 0, Kim", { winner: "me", lowest: true, note: "a\\\nb" });
    await removeGame(mod, 1);

    const file = newFile();
    await writeBackup(table.database, file);
    const original = await everyTable(table.database);
    expect(Object.keys(original).filter((name) => original[name].length === 0)).toEqual([]);
    expect(await restored(into, file, everyTable)).toEqual(original);
    expect(fs.statSync(file).mode & 0o077).toBe(0);
  });

  test("taken during play is consistent", async () => {
    let isPlaying = true;
    const play = async (member) => {
      while (isPlaying) await finishGame(member, await member.run("/guess start"));
    };
    const playing = Promise.all(range(1, 8).map((number) => play(table.join(`P${number}`))));
    const files = range(1, 4).map(newFile);
    const finished = async () => (await query(table.database, "select from guess_games")).length;
    for (const file of files) {
      await expect.poll(finished).toBeGreaterThan((await finished()) + 3);
      await writeBackup(table.database, file);
    }
    isPlaying = false;
    await playing;

    const counts = `select (select sum(games_played) from guess_players)::int as players, (select count(*) from guess_games)::int as games,
      (select sum(games) from guess_totals where period = 'all')::int as totals`;
    const seen = [];
    for (const file of files) seen.push(...(await restored(engine, file, (database) => query(database, counts))));
    for (const { players, games, totals } of seen) expect([players, totals]).toEqual([games, games]);
    expect(seen.at(-1).games).toBeGreaterThan(seen[0].games);
  });

  test("that is cut off or damaged anywhere is refused, and changes nothing", async () => {
    const whole = fs.readFileSync(FORMAT_1);
    const lines = String(gunzipSync(whole)).trim().split("\n");
    const broken = [
      ...[0, 10, whole.length >> 1, whole.length - 9, whole.length - 1].map((length) => whole.subarray(0, length)),
      Buffer.from(whole).fill(7, 300, 304),
      gzipSync(lines.slice(0, -1).join("\n")),
      gzipSync(lines.toSpliced(3, 1).join("\n")),
      gzipSync(lines.with(3, lines[3].replace(":", "")).join("\n")),
    ];
    await withDatabase(await emptyDatabase(engine), async (database) => {
      const file = newFile();
      for (const bytes of broken) {
        fs.writeFileSync(file, bytes);
        await expect(restoreBackup(database, file, "UTC")).rejects.toThrow("cut off or damaged");
        expect(Object.values(await everyTable(database)).flat()).toEqual([]);
      }
      fs.writeFileSync(file, lines.join("\n").replace('"version":1', '"version":99'));
      await expect(restoreBackup(database, file, "UTC")).rejects.toThrow("from a later Cardtable");
      await expect(restoreBackup(database, "package.json", "UTC")).rejects.toThrow("is not a Cardtable backup");
    });
  });

  test("of the first release is restored, and one with an unknown column is refused", async () => {
    const file = newFile();
    fs.writeFileSync(file, String(gunzipSync(fs.readFileSync(FORMAT_1))).replace('["players",{', '$&"nickname":"x",'));
    const games = String(gunzipSync(fs.readFileSync(FORMAT_1))).match(/^\["games",/gm).length;
    await withDatabase(await emptyDatabase(engine), async (database) => {
      await expect(restoreBackup(database, file, "UTC")).rejects.toThrow("a column that this version does not know");
      await restoreBackup(database, FORMAT_1, "UTC");
      const seated =
        "select from games join titles on titles.id = title_id and name = 'Lost Cities' where games.id in (select game_id from seats)";
      expect(await query(database, seated)).toHaveLength(games);
    });
  });
});
