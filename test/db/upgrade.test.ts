import { createHash } from "node:crypto";
import fs from "node:fs";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { ENGINES, query, withDatabase } from "../support/databases.ts";
import { MANAGE_SERVER, Member } from "../support/discord/member.ts";
import { exportFile, preview, standings, wholeLog } from "../support/play.ts";
import { useTable } from "../support/table.ts";

// The rows, the exports and the custom ids here were all made by running the release 0bc4ad8.
const fixture = (name) => fs.readFileSync(new URL(`../fixtures/0bc4ad8/${name}`, import.meta.url), "utf8");
const MIGRATION = fs.readFileSync(new URL("../../drizzle/0000_initial.sql", import.meta.url), "utf8");
const TABLES = [...MIGRATION.matchAll(/CREATE TABLE "(\w+)"/g)].map(([, name]) => name);

const SERVER = "1100000000000000000";
const IDS = {
  Ana: "100000000000000001",
  Ben: "100000000000000002",
  Cara: "100000000000000003",
  Mod: "100000000000000004",
};

async function buildReleasedDatabase(database) {
  const statements = [
    "drop schema public cascade",
    "create schema public",
    "truncate drizzle.__drizzle_migrations",
    ...MIGRATION.split("--> statement-breakpoint"),
    ...fixture("rows.sql").split(";\n\n"),
  ];
  for (const statement of statements) await query(database, statement);
}

async function rowsOf(database, table) {
  const rows = await query(database, `select to_jsonb(t)::text as json from ${table} t`);
  return rows.map(({ json }) => JSON.parse(json));
}

const BLANK_GAME = { player1: "", player2: "", player3: "", player4: "", date: "" };
const FIRST_GAME = { ...BLANK_GAME, player1: "Ana 4 15 1", player2: "Sam 10 30 2", date: "2021-08-01 20:15" };
const FIRST_HAND = "yellow 5 8 10\nwhite w";

/** Who presses what, and the reply's text or the form's values. A list is picked in a menu; an object is typed. */
const OLD_CONTROLS = [
  ["Ben", `guess:${IDS.Ben}:1:4`, /Benny, which of the Spades.*Hearts is wrong.*Points: 35/s],
  ["Ana", `share:${IDS.Ana}:2021-08-31`, /Ana played the daily card of 2021-08-31.*Score: 33.*Group streak: 1 day/s],
  ["Ana", `stop:${IDS.Ana}`, /Games played: 1\nGames won: 1\nHighest score: 33/],
  ["Ana", `again:${IDS.Ana}`, /Points: 40/],
  ["Ana", "leaders:2021-08:1:0", /play 9 more games/],
  ["Ana", "list:5:1:0", /5\. 1 vs 2, .*1 game with Kim/s],
  ["Ana", "standings:all:1:0", /1\. Sam · 2 wins/],
  ["Ana", "close", /List closed/],
  ["Ana", "picker:0:1:4", /Remove which game/],
  ["Ana", "pick", /Remove this game.*2\. -10 vs 50/s, ["1"]],
  ["Ana", "keep:1", /Kept.*2\. -10 vs 50/s],
  ["Ana", "undo:6", /Back in the log.*7\. 99 vs 98/s],
  ["Ana", "remove:6", /removed this game.*99 vs 98/s],
  ["Ana", "undo:7", /Ana vs Kim/],
  ["Ana", "discard:7", /discarded the match Ana vs Kim/],

  ["Ana", "new", BLANK_GAME],
  ["Ana", `add:0:${"47DEQpj8".repeat(5)}`, /\nSam: 8\n.*7\. 8, winner/s, { ...BLANK_GAME, player1: "Sammy = 8" }],
  ["Ana", "fix:5", { ...BLANK_GAME, player1: "me 4 15", player2: "@Cara = 5", date: "2021-08-20" }],
  [
    "Ana",
    "add:5:fyvWnhPWa6bfLXeI47DEQpj847DEQpj8nrFKaFFe",
    /\nCara: 5 .*7\. -10 vs 5, .*2021-08-20 12:00\)$/s,
    { ...BLANK_GAME, player1: "me 4 15 1", player2: "@Cara = 5", date: "2021-08-20" },
  ],
  ["Ana", "fix:6", { hand: "red 1 5" }],
  ["Ana", "calc:6", /Total: -1/, { hand: "red 9 10" }],
  ["Ana", "fix:7", { ...FIRST_GAME, player2: "Sam 10 30" }],
  [
    "Ana",
    "edit:1:trJo1ZPGHY5XJSQ947DEQpj847DEQpj8zObwHrWE:7",
    /2\. -10 vs 40, .*2021-08-01 20:15/,
    { ...FIRST_GAME, player2: "Sam 10 30 1" },
  ],
  [
    "Ana",
    "edit:1:trJo1ZPGHY5XJSQ947DEQpj847DEQpj8zObwHrWE:0",
    /2\. 3 vs 40, .*2021-08-01 20:15/,
    { ...FIRST_GAME, player1: "Ana = 3" },
  ],
  ["Ben", "round:8:1", { player1: FIRST_HAND, player2: "" }],
  ["Ben", "fix:8", { player1: FIRST_HAND, player2: "blue 11" }],
  ["Ben", "hands:8:1:v-e_y0pn47DEQpj8:8", /Round 1: -37 vs -10/, { player1: FIRST_HAND, player2: "blue 10" }],
  ["Ben", "hands:8:2:47DEQpj847DEQpj8:0", /13 vs -8.*In the log/s, { player1: "50", player2: "2" }],

  ["Mod", "unmerged", /Cancelled/],
  ["Mod", "merge:7:5", /guest Kim now has every game of guest Kimberly/],
  ["Mod", "order:3:month-first", /3 vs 4, .*2021-01-02/],
  // The old preview had Minutes as a player, so this shows today's reading first.
  ["Mod", "import:3", /Nothing was imported.*Minutes/s],
  ["Mod", "unimported:3", /Nothing was imported/],
  ["Mod", "columns:4:1:2", /taken as players: Zoë\n/, ["1"]],
  ["Mod", "import:4", /Imported 1 game/],
  ["Mod", "unimport:1", /1 game taken back/],
  ["Cara", "unerased", /Cancelled/],
  ["Cara", `erase:${IDS.Cara}`, /your data is erased/],
];

test("the released migration is the one that the released database records", () => {
  expect(fixture("rows.sql")).toContain(createHash("sha256").update(MIGRATION).digest("hex"));
});

test("every kind of custom id that was released is tried", () => {
  expect(new Set(OLD_CONTROLS.map(([, id]) => id.split(":")[0])).size).toBe(30);
});

// These tests share one database, and each goes on from where the last one left it.
describe.each(ENGINES)("the database of 0bc4ad8, migrated (%s)", (engine) => {
  const before = {};
  const table = useTable(engine, {
    prepare: (settings) =>
      withDatabase(settings, async (database) => {
        await buildReleasedDatabase(database);
        for (const name of TABLES) before[name] = await rowsOf(database, name);
      }),
  });
  const member = (name) =>
    new Member(table.discord, SERVER, name, { id: IDS[name], permissions: name === "Mod" ? MANAGE_SERVER : 0n });

  test.each(TABLES)("has every row of %s, with each old value", async (name) => {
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
    expect((await member("Ben").pick(sheet, "Round 1")).values).toMatchObject({
      yellow: ["5", "8", "10"],
      white: ["Wager"],
    });
    expect(await member("Cara").in(undefined).run("/guess number", { number: "9" })).toMatchObject({
      isPrivate: true,
      text: expect.stringMatching(/You won.*9 of Diamonds.*Score: 38/s),
    });
  });

  test("exports all that it exported then, and knows those exports again", async () => {
    const mod = member("Mod");
    const rows = (csv) => parse(csv, { bom: true, columns: true });
    expect(JSON.parse(await exportFile(mod, "json"))).toMatchObject(JSON.parse(fixture("export.json")));
    expect(rows(await exportFile(mod, "csv"))).toMatchObject(rows(fixture("export.csv")));
    expect(String(await exportFile(mod, "csv")).split("\r")[0]).toContain(
      `${fixture("export.csv").split(/\r?\n/)[0]},`,
    );
    // Mod's own previews would push out the old ones, which are used below.
    const other = new Member(table.discord, SERVER, "Mia", { permissions: MANAGE_SERVER });
    for (const name of ["export.json", "export.csv"]) {
      expect((await preview(other, fixture(name))).text).toContain("0 new games · 6 already known · 0 skipped");
      expect((await preview(table.newServer(), fixture(name))).text).toContain("6 new games · 0 already known");
    }
  });

  test.each(OLD_CONTROLS)("%s can still use %s", async (name, custom_id, expected, given) => {
    const person = member(name);
    const message = { flags: 0, content: "An old message" };
    const reply = await (given && !Array.isArray(given)
      ? person.submit({ customId: custom_id, values: given, exchange: { origin: message } })
      : person.finished(person.send(3, { component_type: given ? 3 : 2, custom_id, values: given }, message)));
    if (expected instanceof RegExp) expect(reply.text).toMatch(expected);
    else expect(reply.values ?? reply.text).toMatchObject(expected);
  });
});
