import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { restoreBackup } from "../../src/db/backup/backup-file.ts";
import { ENGINES, emptyDatabase, query, withDatabase } from "../support/databases.ts";
import { MANAGE_SERVER, Member } from "../support/discord/member.ts";
import {
  correctHand,
  enterRound,
  exportFile,
  importFile,
  preview,
  record,
  standings,
  wholeLog,
} from "../support/play.ts";
import { useTable } from "../support/table.ts";

// The rows, the backups and the exports here were all made by running each release.
const pathOf = (name) => join(import.meta.dirname, "../fixtures", name);
const fixture = (name) => fs.readFileSync(pathOf(name), "utf8");
const MIGRATIONS = fs
  .readdirSync("drizzle")
  .filter((name) => name.endsWith(".sql"))
  .map((name) => fs.readFileSync(join("drizzle", name), "utf8"));
const RELEASES = { "0bc4ad8": MIGRATIONS.slice(0, 1), "7b577ff": MIGRATIONS.slice(0, 6) };
/** No migration changes these. */
const GUESS_TABLES = ["guess_players", "guess_games", "guess_totals", "daily_cards"];

const SERVER = "1100000000000000000";
const IDS = {
  Ana: "100000000000000001",
  Ben: "100000000000000002",
  Cara: "100000000000000003",
  Mod: "100000000000000004",
};

async function buildReleasedDatabase(database, release) {
  const statements = [
    "drop schema public cascade",
    "create schema public",
    "truncate drizzle.__drizzle_migrations",
    ...RELEASES[release].flatMap((migration) => migration.split("--> statement-breakpoint")),
    ...fixture(`${release}/rows.sql`).split(";\n\n"),
  ];
  for (const statement of statements) await query(database, statement);
}

async function rowsOf(database, table) {
  const rows = await query(database, `select to_jsonb(t)::text as json from ${table} t`);
  return rows.map(({ json }) => JSON.parse(json));
}

function memberOf({ discord }, name) {
  return new Member(discord, SERVER, name, { id: IDS[name], permissions: name === "Mod" ? MANAGE_SERVER : 0n });
}

/** Today's exports hold all that the release's did, and its files give the same log. Only who won a tie has changed. */
async function checkExports(table, release) {
  const mod = memberOf(table, "Mod");
  const log = await wholeLog(mod);
  const { version, games, ...head } = JSON.parse(fixture(`${release}/export.json`));
  const oldGames = games.map(({ winners, chosenWinner, ...game }) => game);
  expect(JSON.parse(await exportFile(mod, "json"))).toMatchObject({ ...head, games: oldGames });
  const rows = (csv) => parse(csv, { bom: true, columns: true });
  const csv = await exportFile(mod, "csv");
  const oldCsv = fixture(`${release}/export.csv`);
  expect(rows(csv)).toMatchObject(rows(oldCsv).map(({ Winner, "Chosen winner": _, ...row }) => row));
  expect(String(csv)).toContain(`${oldCsv.split(/\r?\n/)[0]},`);

  for (const file of [fixture(`${release}/export.json`), oldCsv]) {
    expect((await preview(mod, file)).text).toContain(`0 new games · ${games.length} already known · 0 skipped`);
    const owner = Object.assign(table.newServer(), { id: table.discord.application.owner.id });
    await importFile(owner, file);
    expect(await wholeLog(owner)).toEqual(log);
  }
}

test.each(Object.keys(RELEASES))("the migrations of %s are the ones that its database records", (release) => {
  for (const migration of RELEASES[release]) {
    expect(fixture(`${release}/rows.sql`)).toContain(createHash("sha256").update(migration).digest("hex"));
  }
});

/** Runs one migration on these rows, and gives what a table has then. */
async function migrated(engine, number, insert, table) {
  const statementsOf = (migrations) => migrations.flatMap((migration) => migration.split("--> statement-breakpoint"));
  const before = ["drop schema public cascade", "create schema public", ...statementsOf(MIGRATIONS.slice(0, number))];
  return withDatabase(await emptyDatabase(engine), async (database) => {
    for (const statement of [...before, insert, ...statementsOf([MIGRATIONS[number]])])
      await query(database, statement);
    return rowsOf(database, table);
  });
}

describe.each(ENGINES)("a migration (%s)", (engine) => {
  test("0010 renames the cells of the history's sheets, and leaves a note that looks like one", async () => {
    const stepsWith = (key) => [{ after: { note: '{"rounds": [', sheet: { colours: 5, [key]: [["1", "2"]] } } }];
    const insert = `insert into changes (place_id, at, steps, player_ids, game_ids)
      values ('p', now(), '${JSON.stringify(stepsWith("rounds"))}', '{}', '{}')`;
    expect((await migrated(engine, 10, insert, "changes"))[0].steps).toEqual(stepsWith("cells"));
  });

  test("0008 gives a merged guest's names to whoever has their games, through a chain and despite a circle", async () => {
    const insert = `insert into players (place_id, id, name, aliases, merged_into) values
      ('p', 1, 'S', '{es}', 2), ('p', 2, 'Sammy', '{}', 3), ('p', 3, 'Sam', '{samuel}', null), ('p', 4, 'sam', '{}', 3),
      ('p', 5, 'K', '{}', 6), ('p', 6, 'Kim', '{}', 5)`;
    const rows = await migrated(engine, 8, insert, "players");
    const aliasesOf = (name) => rows.find((row) => row.name === name).aliases.map((alias) => alias.name);
    expect([aliasesOf("Sam").sort(), aliasesOf("Kim")]).toEqual([["S", "Sammy", "es", "samuel"], ["K"]]);
  });
});

// The tests of one database share it, and each goes on from where the last one left it.
describe.each(ENGINES)("the database of 0bc4ad8, migrated (%s)", (engine) => {
  const before = {};
  const table = useTable(engine, {
    serve: [],
    prepare: (settings) =>
      withDatabase(settings, async (database) => {
        await buildReleasedDatabase(database, "0bc4ad8");
        for (const name of GUESS_TABLES) before[name] = await rowsOf(database, name);
      }),
  });
  const member = (name) => memberOf(table, name);

  test.each(GUESS_TABLES)("has every row of %s, with each old value", async (name) => {
    const after = await rowsOf(table.database, name);
    expect(before[name]).not.toEqual([]);
    expect(after).toHaveLength(before[name].length);
    for (const row of before[name]) expect(after).toContainEqual(expect.objectContaining(row));
  });

  test("knows those who had played Guess a Card by name", async () => {
    const known = await query(table.database, "select user_id, name_key from members order by 1");
    expect(known).toHaveLength(before.guess_players.length);
    expect(known).toContainEqual({ user_id: IDS.Ben, name_key: "ben" });
  });

  test("knows who has had the day's card", async () => {
    const dealt = await query(
      table.database,
      "select user_id, last_daily from guess_players where last_daily is not null",
    );
    expect(dealt).toEqual([{ user_id: IDS.Ana, last_daily: "2021-08-31" }]);
  });

  test("shows the same log, standings and records", async () => {
    const ana = member("Ana");
    expect(await wholeLog(ana)).toEqual([
      ...["🏆 Lost Cities: Ana 32 · Zoë -12", "1. 32 vs -12, winner player(s): 1 (@2021-07-30 12:00)"],
      ...["🏆 Lost Cities: Sam 50 · Ana -10", "2. -10 vs 50, winner player(s): 2 (@2021-08-01 20:15)"],
      ...[
        "🏆 Lost Cities: Ben 40 · Ana 35 · Player 3 -12",
        "3. 35 vs 40 vs -12, winner player(s): 2 (@2021-08-02 12:00)",
      ],
      ...["🏆 Lost Cities: Ana 64 · Ben 20", "4. 64 vs 20, winner player(s): 1 (@2021-08-03 12:00)"],
      ...["🏆 Lost Cities: Sam 2 · Kim 1", "5. 1 vs 2, winner player(s): 2 (@2021-08-04 12:00)"],
      ...["🃏 Lost Cities: Kimberly 7", "6. 7, winner player(s): 1 (@2021-08-05 12:00)"],
    ]);
    expect((await standings(ana)).slice(0, 3)).toEqual([
      expect.stringContaining("Sam · 2 wins in 2 games"),
      expect.stringContaining("Ana · 2 wins in 4 games"),
      expect.stringContaining("Ben · 1 win in 2 games"),
    ]);
    expect((await ana.run("/scores list", { game: "lost cities" })).listLines).toHaveLength(6);
    expect((await ana.run("/guess stats")).text).toMatch(/Games played: 1\nGames won: 1.*Daily streak: 1 day/s);
  });

  test("goes on with the open match, and with a private game in direct messages", async () => {
    const sheet = await member("Ben").run("/scores match");
    expect(sheet.text).toContain("Round 1: -37 vs …");
    expect((await correctHand(member("Ben"), sheet, "Round 1")).values).toMatchObject({
      yellow: ["5", "8", "10"],
      white: ["Wager"],
    });
    expect(await member("Cara").in(undefined).run("/guess number", { number: "9" })).toMatchObject({
      isPrivate: true,
      text: expect.stringMatching(/You won.*9 of Diamonds.*Score: 38/s),
    });
  });

  test("exports all that it exported then, and reads those exports", () => checkExports(table, "0bc4ad8"));
});

const WAYS = {
  "database, migrated": (database) => buildReleasedDatabase(database, "7b577ff"),
  "backup, restored": (database) => restoreBackup(database, pathOf("7b577ff/backup.gz"), "UTC"),
};

describe.each(ENGINES.flatMap((engine) => Object.keys(WAYS).map((way) => [way, engine])))(
  "7b577ff's %s (%s)",
  (way, engine) => {
    const table = useTable(engine, { serve: [], prepare: (settings) => withDatabase(settings, WAYS[way]) });
    const member = (name) => memberOf(table, name);

    test("reads as it did, but those who all tied have drawn", async () => {
      table.at("2021-09-01T12:00Z");
      const listed = fixture("7b577ff/list.txt")
        .replace("🏆 Lost Cities: Ana 40 · Ben 40", "⚖️ Lost Cities: Ana 40 · Ben 40")
        .replace("🏆 Chess", "⚖️ Chess")
        .trim()
        .split("\n");
      // Only Lost Cities still has its list line. The other games have their day, and a menu has no room for 20 names.
      const asToday = (line, index) => {
        if (index % 2 === 0) return line.length > 100 ? expect.stringContaining(line.slice(0, 80)) : line;
        if (listed[index - 1].includes("Lost Cities")) return line;
        return expect.stringContaining(new Date(/\(@(\S+)/.exec(line)[1]).toUTCString().slice(5, 16).replace(/^0/, ""));
      };
      expect(await wholeLog(member("Ana"))).toEqual(listed.map(asToday));
      expect((await member("Ana").run("/scores show", { number: 2 })).text).toContain("(30 - 20) × 3 + 20 = 50");
      expect((await member("Ana").run("/scores list", { player: "Sammy" })).text).toContain("with Sam ·");
      expect((await member("Ana").run("/scores stats", { versus: "Kim" })).text).not.toContain("partners");
      expect(await wholeLog(member("Ben").in(undefined))).toEqual([
        expect.stringContaining("Golf"),
        expect.stringContaining("14 Mar 2021, 23:30"),
      ]);
    });

    test("exports all that it exported then, and reads those exports", async () => {
      table.at("2021-09-01T12:00Z");
      await checkExports(table, "7b577ff");
    });

    test("moves only the game that was played now with a new time zone", async () => {
      const before = await wholeLog(member("Mod"));
      await member("Mod").run("/settings", { timezone: "Asia/Tokyo" });
      expect(await wholeLog(member("Mod"))).toEqual(before.with(-1, before.at(-1).replace("15:39", "22:39")));
    });

    test("has each title's rule, its open match, and its removed game to bring back", async () => {
      table.at("2021-09-01T12:00Z");
      const [ana, mod] = [member("Ana"), member("Mod")];
      const history = await mod.run("/scores history");
      expect((await mod.followUp(await mod.pick(history, "2. Someone removed"))).text).toContain("brought back a game");
      expect((await record(ana, "Hearts", "me 1, Sam 2")).text).toContain("Ana: 1 🏆");
      expect((await record(ana, "Azul", "me 1, Sam 2")).text).toContain("Sam: 2 🏆");
      const sheet = await enterRound(ana, await ana.run("/scores match"), 1, { player2: "3" });
      expect((await enterRound(ana, sheet, 2, { player1: "50", player2: "2" })).text).toMatch(/13 vs 5.*as game 17/s);
    });
  },
);
