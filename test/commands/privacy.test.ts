import { describe, expect, test } from "vitest";
import { TABLES } from "../../src/db/backup/dump.ts";
import { sweep } from "../../src/db/housekeeping.ts";
import { ENGINES, query } from "../support/databases.ts";
import {
  add,
  enterRound,
  exportFile,
  finishGame,
  importFile,
  playDaily,
  pressAll,
  preview,
  record,
  removeGame,
  settledPreview,
  standings,
  wholeLog,
} from "../support/play.ts";
import { useTable } from "../support/table.ts";

const ERASED = "held someone who has since erased their data";

describe.each(ENGINES)("privacy (%s)", (engine) => {
  const table = useTable(engine);

  /** Puts someone in every table, by every route, in two servers and in direct messages. */
  async function leaveTraces(name) {
    const { ana, mod } = table;
    const person = table.join(name, { permissions: mod.permissions });
    await finishGame(person, await person.run("/guess start", { name: `Chosen${name}` }));
    await finishGame(person, await person.run("/guess daily"));
    await add(ana, "me = 9", `${person} = 1`);
    await add(ana, "me = 9", `Guest${name} = 1`);
    await mod.press(await mod.run("/scores merge", { from: `Guest${name}`, into: String(person) }), "Merge");
    await person.submit(await person.run("/scores edit", { number: 1 }), { players: "Ana 9, me 2", note: "A secret" });
    await importFile(person, `Date,Ana,${name}\n2021-08-31 13:37,9,3`);
    await add(person, "me = 1", "Ana = 2");
    await removeGame(person, 4);
    await add(person, "me = 5");
    await enterRound(person, await person.run("/scores match", { player2: "Ana" }), 1, { player1: "1" });
    for (const [who, typed] of [
      [person, "4 15"],
      [ana, `${name.toUpperCase()} 4 15`],
      [ana, `${person} 4 15`],
    ])
      await add(who, typed);
    await preview(mod, `Date,${name}\n2021-08-31,1`);

    const elsewhere = person.in(table.newServer().guildId);
    elsewhere.name = `Nick${name}`;
    await add(elsewhere, "me = 1", "Kim = 2");
    elsewhere.name = "Renamed";
    await elsewhere.run("/help");
    const alone = person.in(undefined);
    await alone.run("/settings", { timezone: "UTC", recap: true });
    await importFile(alone, "Date,Grandma\n2021-08-30,1");
    await alone.run("/guess daily");
    return person;
  }

  async function tablesHolding(...needles) {
    const found = [];
    for (const name of TABLES.keys()) {
      const patterns = needles.join("|");
      if ((await query(table.database, `select from ${name} t where t::text ~* '${patterns}'`)).length > 0)
        found.push(name);
    }
    return found;
  }

  test("after Delete no table holds the person's id or names, and their opponents' results stand", async () => {
    const person = await leaveTraces("Xylia");
    const anasDraft = await add(table.ana, "Kim 4 15");
    expect(await tablesHolding(person.id, "Xylia")).toEqual(
      [...TABLES.keys()].filter((name) => !["receipts", "erased_tries", "seats", "erased_games"].includes(name)),
    );
    const [anasRow] = await standings(table.ana);

    const question = await person.run("/privacy delete");
    expect((await table.ana.press(question, "Delete")).text).toContain("someone else's");
    expect([question.isPrivate, (await person.press(question, "Delete")).isPrivate]).toEqual([true, true]);

    expect(await tablesHolding(person.id, "Xylia", "Grandma", "secret")).toEqual([]);
    // An uploaded file is stored gzipped, where a search would miss the name.
    expect(await query(table.database, "select from drafts where file is not null")).toEqual([]);
    expect([anasRow, await standings(table.ana)]).toEqual(["1. Ana · 3 wins in 3 games · 100%", [anasRow]]);
    expect((await wholeLog(table.ana)).filter((line) => line.startsWith("🏆"))).toEqual(
      [2, 1, 3].map((score) => `🏆 Lost Cities: Ana 9 · Player 2 ${score}`),
    );
    expect((await table.ana.run("/scores match")).text).toContain("Player 1 vs Ana");
    expect((await table.ana.press(anasDraft, "Fix it")).values.player1).toBe("Kim 4 15");
  });

  test.each(["Ed", "Al", "Form", "Add", "Null", "Prefills"])(
    "Delete by %s takes only the drafts that name them",
    async (name) => {
      const { ana } = table;
      const person = table.join(name);
      await add(person, "me = 1", "Kim = 2");
      await add(ana, "me = 1");
      const sheet = await ana.run("/scores match", { player2: "Kim" });
      const others = [
        await add(ana, `Fr${name} 4 15`),
        await ana.run("/scores calc", { hand: "red 1" }),
        await ana.submit(await ana.run("/scores edit", { number: 2 }), { players: `${name}die 4 15` }),
        await enterRound(ana, sheet, 1, { player1: "red 1" }),
      ];
      const naming = [
        await add(ana, "me 0", `@${name.toLowerCase()}: 4 15`),
        await add(ana.in(undefined), `${person} 4 15`),
      ];

      await person.press(await person.run("/privacy delete"), "Delete");
      for (const refused of others) expect((await ana.press(refused, "Fix it")).text).toBeUndefined();
      expect((await ana.press(naming[0], "Fix it")).text).toContain(ERASED);
      expect((await ana.in(undefined).press(naming[1], "Fix it")).text).toContain(ERASED);
    },
  );

  test("Delete by Will leaves Last Will alone, and whoever loses a draft or a file is told why", async () => {
    const { ana, mod } = table;
    const will = table.join("Will", { permissions: mod.permissions });
    await record(will, "Azul", "me 1, Kim 2");
    const refused = (game, players, options) => record(ana, game, players, { date: "never", ...options });
    const keptDrafts = [
      await refused("Last Will", "me 1, Kim 2"),
      await refused("Will", "me 1, Will Smith 2", { note: "Kim will win next time" }),
    ];
    const lostDrafts = [await refused("Go", "me 1 vs Will 2"), await refused("Go", "me 1", { note: `Ask ${will}` })];
    const keptFile = await settledPreview(mod, "Date,Game,Kim,Sam\n2021-08-30,Last Will,1,2");
    const lostFiles = [
      await preview(mod, "Date,Game,Kim,Will score\n2021-08-30,Go,1,2"),
      await preview(mod, "Date,Kim,WILL\n01/02/2021,1,2"),
      await preview(will, "Date,Kim\n2021-08-30,1"),
    ];
    await will.press(await will.run("/privacy delete"), "Delete");

    for (const draft of keptDrafts) expect((await ana.press(draft, "Fix it")).values.date).toBe("never");
    for (const draft of lostDrafts) expect((await ana.press(draft, "Fix it")).text).toContain(ERASED);
    for (const file of lostFiles) expect((await mod.press(file, file.labels[0])).text).toContain(ERASED);
    expect((await mod.press(keptFile, "Import")).text).toContain("Imported 1 game");
    expect(await tablesHolding(will.id)).toEqual([]);
  });

  describe("an erasure is final", () => {
    const erase = async (person) => person.press(await person.run("/privacy delete"), "Delete");
    const edit = async (member, fields) => member.submit(await member.run("/scores edit", { number: 1 }), fields);

    test("no undo and no import brings back the name, or a note that they wrote", async () => {
      const { ana, mod } = table;
      const zita = table.join("Zita");
      await record(zita, "Azul", `me 1, ${ana} 2`, { note: "My own words" });
      const file = await exportFile(mod, "json");
      const replaced = await edit(ana, { players: "Kim 1, Ana 2" });
      await record(ana, "Go", "me 1, Kim 2", { note: "Ana's words" });
      const removed = await removeGame(ana, 1);
      await erase(zita);

      expect((await ana.press(replaced, "Undo")).text).toContain("not in this place's history");
      const again = await preview(mod, file);
      expect(again.text).toContain("0 new games · 1 already known");
      await mod.press(again, "Cancel");
      await ana.press(removed, "Undo");
      expect((await wholeLog(ana))[0]).toBe("🏆 Azul: Ana 2 · Kim 1");
      expect(await tablesHolding(zita.id, "Zita", "My own words")).toEqual([]);
      expect((await ana.run("/scores show", { number: 2 })).text).toContain("Ana's words");
    });

    test("it deletes their solo games, but none in which someone else has sat", async () => {
      const { ana, ben } = table;
      await record(ana, "Azul", `me 1, ${ben} 2`);
      await edit(ben, { players: "Ben 2" });
      await record(ben, "Friday", "me 40");
      await erase(ben);
      expect(await wholeLog(ana)).toEqual(["🃏 Azul: Player 1 2", "1. 🃏 Azul: Player 1 2 (Tue 31 Aug 2021, 13:37)"]);
    });
  });

  describe("the daily card after Delete", () => {
    const erase = async (person) => person.press(await person.run("/privacy delete"), "Delete");
    const exported = async (person) => JSON.parse((await person.run("/privacy export")).files[0].data).records;

    test("gives no second try, whether the first was finished or not", async () => {
      const { ana, ben, cara } = table;
      await ana.press(await playDaily(ana), "Play again");
      await ben.run("/guess daily");
      await cara.run("/guess start");
      for (const person of [ana, ben, cara, ana]) await erase(person);
      for (const person of [ana, ben]) expect((await person.run("/guess daily")).text).toContain("You had your try");
      for (const person of [cara, ana.in(table.newServer().guildId)])
        expect((await person.run("/guess daily")).text).toContain("Points: 40");
      table.at("2021-09-01T00:00Z");
      expect((await ana.run("/guess daily")).text).toContain("Points: 40");
    });

    test("leaves a fingerprint, which is exported, until no time zone has that date", async () => {
      const { ana } = table;
      for (const day of ["08-30", "08-31"]) {
        table.at(`2021-${day}T13:00Z`);
        await playDaily(ana);
      }
      await erase(ana);
      await sweep(table.database.jobDb, new Date("2021-09-01T11:59Z"));
      expect(await exported(ana)).toMatchObject([{ kind: "erased daily try", day: "2021-08-31" }]);
      expect(await exported(table.ben)).toEqual([]);
      await sweep(table.database.jobDb, new Date("2021-09-01T12:00Z"));
      expect(await exported(ana)).toEqual([]);
    });

    test("keeps the group's streak", async () => {
      const win = async (member) => {
        table.stack(3, 7);
        return pressAll(member, await member.run("/guess daily"), ["Clubs", "7"]);
      };
      await win(table.ana);
      await erase(table.ana);
      table.at("2021-09-01T12:00Z");
      expect((await win(table.ben)).text).toContain("Group streak: 2 days");
    });
  });

  test("the export reaches every place, privately, and does not show a hidden card", async () => {
    const person = await leaveTraces("Yorick");
    await preview(person, "Date,A\n2021-08-31,1");
    await enterRound(person, await person.run("/scores match"), 2, { player1: "red 1" });
    const reply = await person.run("/privacy export");
    const { records } = JSON.parse(reply.files[0].data);
    expect([reply.isPrivate, String(reply.files[0].data).includes("t0ken")]).toEqual([true, false]);
    expect(new Set(records.map(({ place }) => place)).size).toBe(3);
    expect([...new Set(records.map(({ kind }) => kind))].sort()).toEqual([
      "change",
      "draft",
      "draft file",
      "guess game",
      "guess player",
      "guess total",
      "member",
      "open score game",
      "removed score game",
      "score game",
      "score player",
      "settings",
    ]);
    expect(records.filter(({ kind }) => kind === "guess player").flatMap(Object.keys)).not.toContain("suit");
    expect(JSON.parse((await table.cara.run("/privacy export")).files[0].data).records).toEqual([]);
  });
});
