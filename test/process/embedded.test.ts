import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyDatabase, open, query, withDatabase } from "../support/databases.ts";
import { scratchFolder } from "../support/scratch.ts";

test("a commit syncs the write-ahead log to the disk, and a read does not", async () => {
  const settings = await emptyDatabase("embedded");
  await withDatabase(settings, async (database) => {
    await query(database, "insert into receipts (id) values ('warm')");
    const wal = join(settings.DATA_DIR, "postgres", "pg_wal");
    const logFiles = fs.readdirSync(wal).map((name) => fs.statSync(join(wal, name)).ino);
    const sync = fs.fsyncSync;
    let syncs = 0;
    const spy = vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => {
      syncs += logFiles.includes(fs.fstatSync(descriptor).ino);
      sync(descriptor);
    });
    await query(database, "select from receipts");
    const afterRead = syncs;
    for (const id of [1, 2, 3]) await query(database, `insert into receipts (id) values ('${id}')`);
    spy.mockRestore();
    expect([afterRead, syncs]).toEqual([0, 3]);
  });
});

test("it checkpoints and vacuums by itself, so that the log and dead rows stay bounded", async () => {
  const settings = await emptyDatabase("embedded");
  await withDatabase(settings, async (database) => {
    const sinceCheckpoint =
      "select (pg_current_wal_insert_lsn() - redo_lsn)::int as bytes from pg_control_checkpoint()";
    await query(database, "insert into receipts (id) select generate_series(1, 100000)");
    await query(database, "delete from receipts");
    expect((await query(database, sinceCheckpoint))[0].bytes).toBeGreaterThan(10e6);
    await expect.poll(async () => (await query(database, sinceCheckpoint))[0].bytes).toBeLessThan(1e6);
    expect(await query(database, "select pg_relation_size('receipts')::int as bytes")).toEqual([{ bytes: 0 }]);
  });
});

test("a first start that was cut off is done again", async () => {
  const DATA_DIR = scratchFolder();
  fs.mkdirSync(join(DATA_DIR, "postgres.new"));
  fs.writeFileSync(join(DATA_DIR, "postgres.new", "PG_VERSION"), "19");
  expect(await withDatabase({ DATA_DIR }, (database) => query(database, "select from games"))).toEqual([]);
});

test("a folder from another Postgres major is explained and left alone", async () => {
  const settings = await emptyDatabase("embedded");
  const versionFile = join(settings.DATA_DIR, "postgres", "PG_VERSION");
  // Stored data depends on this figure: moving it needs a tested upgrade.
  expect(fs.readFileSync(versionFile, "utf8").trim()).toBe("19");
  fs.writeFileSync(versionFile, "17\n");
  await expect(open(settings)).rejects.toThrow(/written by Postgres 17.*cardtable backup/);
  expect(fs.readFileSync(versionFile, "utf8")).toBe("17\n");
});

test.each([
  ["a log that is gone", ["pg_wal", /^0/], /found damage in .*checkpoint record.* Keep that folder.*restore.*backups/],
  ["a version file that is gone", [".", /PG_VERSION/], /has no PG_VERSION file.* copy all of it/],
  ["any other failure", [".", /pg_notify/], /failed \(could not open directory "pg_notify".*Leave the folder as it is/],
])("%s is named, and only proven damage is called damage", async (_, [within, names], message) => {
  const settings = await emptyDatabase("embedded");
  const folder = join(settings.DATA_DIR, "postgres", within);
  for (const name of fs.readdirSync(folder).filter((each) => names.test(each)))
    fs.rmSync(join(folder, name), { recursive: true });
  await expect(open(settings)).rejects.toThrow(message);
});

test("a file that this user may not open is named as that", async () => {
  const settings = await emptyDatabase("embedded");
  const { openSync } = fs;
  // File modes do not bind root, which CI may be.
  const spy = vi.spyOn(fs, "openSync").mockImplementation((path, ...rest) => {
    if (String(path).endsWith("pg_control")) throw Object.assign(new Error("denied"), { code: "EACCES" });
    return openSync(path, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
  await expect(open(settings)).rejects.toThrow(/This user may not use .*\(EACCES\)\. Make it the owner/);
});
