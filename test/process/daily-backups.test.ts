import fs from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeEach, describe, expect, test } from "vitest";
import { DailyBackups } from "../../src/db/backup/daily-backups.ts";
import { range } from "../../src/domain/numbers.ts";
import { emptyDatabase, query, silentLog, withDatabase } from "../support/databases.ts";
import { record } from "../support/play.ts";
import { Cardtable, preload } from "../support/process.ts";
import { scratchFolder } from "../support/scratch.ts";
import { useTable } from "../support/table.ts";

describe("the embedded engine's own backups", () => {
  const table = useTable("embedded");
  let dataDir;
  beforeEach(() => {
    dataDir = scratchFolder();
    fs.mkdirSync(join(dataDir, "backups"));
  });

  /** A new one each time, as after a restart. */
  const backups = (database = table.database) => new DailyBackups(database, dataDir, () => table.now, silentLog);
  const names = () => fs.readdirSync(join(dataDir, "backups"));
  const pathOf = (day) => join(dataDir, "backups", `cardtable-2021-${day}.backup.gz`);
  const textOf = (day) => String(gunzipSync(fs.readFileSync(pathOf(day))));
  const play = (title) => record(table.ana, title, "me 1, Kim 2");

  test("are one file a day, of which the last seven are kept", async () => {
    for (const name of ["mine.backup.gz", "cardtable-2021-07-01.backup.gz.unfinished"])
      fs.writeFileSync(join(dataDir, "backups", name), "");
    const running = backups();
    for (const day of [...range(11, 19), 19]) {
      table.at(`2021-08-${day}`);
      await play("Azul");
      await running.updateIfDue();
    }
    expect(names()).toEqual([...range(13, 19).map((day) => `cardtable-2021-08-${day}.backup.gz`), "mine.backup.gz"]);
  });

  test("have a game within the hour, and at once at a stop", async () => {
    const running = backups();
    await play("Morning");
    await running.updateIfDue();
    await play("Noon");
    await running.updateIfDue();
    expect(textOf("08-31")).not.toContain("Noon");
    table.at("2021-08-31T14:37Z");
    await running.updateIfDue();
    expect(textOf("08-31")).toContain("Noon");
    await play("Evening");
    await running.update();
    expect([names().length, textOf("08-31")]).toEqual([1, expect.stringContaining("Evening")]);
  });

  test("get no file from a day without a change, also across restarts", async () => {
    await play("Azul");
    await backups().update();
    await query(table.database, "delete from receipts");
    await query(table.database, "vacuum analyze");
    for (const day of range(1, 8)) {
      table.at(`2021-09-0${day}`);
      await table.ana.run("/scores list");
      await backups().update();
    }
    expect(names()).toEqual(["cardtable-2021-08-31.backup.gz"]);
  });

  test("get none from a database without games, not even in place of the day's", async () => {
    await play("Precious");
    await backups().update();
    await withDatabase(await emptyDatabase("embedded"), async (empty) => {
      await query(empty, "insert into places (id, is_served) values ('1', true)");
      await backups(empty).update();
      table.at("2021-09-01");
      await backups(empty).update();
    });
    expect([names().length, textOf("08-31")]).toEqual([1, expect.stringContaining("Precious")]);
  });

  test("replace a newest one that is cut off", async () => {
    await play("Azul");
    await backups().update();
    fs.truncateSync(pathOf("08-31"), fs.statSync(pathOf("08-31")).size - 4);
    await backups().update();
    expect(textOf("08-31")).toContain("Azul");
  });
});

test("a database that replaces a lost one does not overwrite the lost one's backup of that day", async () => {
  const DATA_DIR = scratchFolder();
  const options = { nodeOptions: preload("clock.js") };
  const settings = { DATA_DIR, TEST_NOW: "2021-08-31T12:00Z" };
  const play = (name) => Cardtable.run(["console"], settings, `/scores add player1:${name} 5`, options);
  await play("Precious");
  fs.rmSync(join(DATA_DIR, "postgres"), { recursive: true });
  await play("Second");
  await play("Third");

  const folder = join(DATA_DIR, "backups");
  const namesIn = (file) => [
    ...new Set(String(gunzipSync(fs.readFileSync(join(folder, file)))).match(/Precious|Second|Third/g)),
  ];
  expect(fs.readdirSync(folder).sort().map(namesIn)).toEqual([["Precious"], ["Second", "Third"]]);
});
