import { describe, expect, test } from "vitest";
import { sweep } from "../../../src/db/housekeeping.ts";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES, query } from "../../support/databases.ts";
import { add, countsForm, importFile, pages, record, removeGame, wholeLog } from "../../support/play.ts";
import { redeliver, useTable } from "../../support/table.ts";

describe.each(ENGINES)("the score log (%s)", (engine) => {
  const table = useTable(engine);
  const listLines = async (options) => (await table.ana.run("/scores list", options)).listLines;
  const scoresInLog = async () => (await listLines()).map((line) => line.split(",")[0]);
  const addSolos = async (count) => {
    for (const score of range(1, count)) await add(table.ana, `= ${score}0`);
  };

  describe("adding", () => {
    test("shows the arithmetic and the list line", async () => {
      expect((await table.ana.run("/scores list")).text).toBe("No games");
      const added = await add(table.ana, "4 15 1", "10 30 2");
      expect(added.text).toMatch(/\(30 - 20\) × 3 \+ 20 = 50 🏆\n.*\(15 - 20\) × 2 = -10/);
      expect(added.markdown).toContain("1\\. -10 vs 50, winner player(s): 2 (@2021-08-31 13:37)");
    });

    test("-12 beats -40, ties share, and the largest scores survive", async () => {
      await add(table.ana, "1 0 1", "1 8 0");
      await add(table.ana, "3 40 1", "= 40", "= -12");
      await add(table.ana, "1000000 1000000 1000000", "= -1000000000000");
      expect(await listLines()).toEqual([
        "1. -40 vs -12, winner player(s): 2 (@2021-08-31 13:37)",
        "2. 40 vs 40 vs -12, winner player(s): 1, 2 (@2021-08-31 13:37)",
        "3. 999981000000 vs -1000000000000, winner player(s): 1 (@2021-08-31 13:37)",
      ]);
    });

    test("by form, with Fix it bringing back everything typed, for one use", async () => {
      const { ana } = table;
      const form = await countsForm(ana);
      expect(Object.keys(form.values)).toEqual(["player1", "player2", "player3", "player4", "date"]);
      const typed = { player1: "me 4 15 1", player2: "", player3: "Sam 0 5 0", player4: "", date: "yesterday" };
      const refused = await ana.submit(form, typed);
      expect(refused).toMatchObject({
        isPrivate: true,
        text: "Player 3: With 0 cards, points and wagers must be 0 too, not 5 and 0.",
      });
      expect((await table.ben.press(refused, "Fix it")).text).toContain("start afresh");

      const again = await ana.press(refused, "Fix it");
      expect(again.values).toEqual(typed);
      expect(again.customId).not.toBe(form.customId);
      const added = await ana.submit(again, { player3: "Sam 0" });
      expect(added).toMatchObject({
        isPrivate: false,
        text: expect.stringContaining("Mon 30 Aug 2021\nNew guest: Sam"),
      });
      expect((await ana.submit(again, { player3: "Sam 0" })).text).toContain("sent before");
      expect(await listLines()).toHaveLength(1);
    });

    test("Fix it shows a mention by name, and keeps it the member", async () => {
      const { ana, ben } = table;
      const data = ana.commandData("/scores add", { player1: "me 4 15", player2: `${ben} = 5` });
      data.resolved.users[ben.id] = ben.user;
      const form = await ana.press(await ana.finished(ana.send(2, data)), "Fix it");
      expect(form.values.player2).toBe("@Ben = 5");
      expect((await ana.submit(form, { player1: "me 4 15 1" })).text).not.toContain("New guest");
      expect((await ben.run("/scores stats")).text).toContain("1 win in 1 game");
    });

    test("a draft lasts 7 days", async () => {
      const refused = await add(table.ana, "4 15");
      table.at("2021-09-07T13:36Z");
      expect((await table.ana.press(refused, "Fix it")).values.player1).toBe("4 15");
      table.at("2021-09-07T13:37Z");
      expect((await table.ana.press(refused, "Fix it")).text).toMatch(/too old.*for 7 days/);
      await sweep(table.database.jobDb, table.now);
      expect(await query(table.database, `select from drafts where place_id = '${table.guildId}'`)).toEqual([]);
    });

    test("a refused game leaves no game and no guest behind", async () => {
      expect((await add(table.ana, "Sam 0", "SAM 0")).text).toContain("“Sam” sits twice");
      expect((await add(table.ana, "me 0", "ana 0")).text).toContain("“Ana” sits twice");
      expect((await add(table.ana, "Sam 0", { date: "01/02/2021" })).text).toContain("day-first or month-first");
      expect((await add(table.ana, "<@999> 0")).text).toContain("can't find the member");
      expect((await table.ana.submit(await countsForm(table.ana))).text).toContain("at least one player");
      expect([await listLines(), await table.ana.suggest("/scores list", "player", "s")]).toEqual([[], []]);
    });

    test("a redelivery adds nothing, and several at once share their new guest", async () => {
      const adding = range(1, 4).flatMap((score) => [add(table.ana, `Sam = ${score}`), add(table.ben, "sam = 0")]);
      const [first] = await Promise.all(adding);
      await redeliver(table, first);
      expect(await listLines({ player: "SAM" })).toHaveLength(8);
    });

    test("takes hands, scores and sums, and names all of a form's mistakes at once", async () => {
      const { ana, ben } = table;
      await add(ana, "me red ww 2 5 8", "Tom blue 4 6 9", "Ida: 32", "Kim 20 + 35 - 5.");
      expect((await wholeLog(ana))[0]).toBe("🏆 Lost Cities: Kim 50 · Ida 32 · Tom -1 · Ana -15");

      await add(table.join("Tom"), "me 1");
      const data = ana.commandData("/scores add", {
        player1: `${ben} red 5 11`,
        player2: "Tom 3",
        player3: "4 15",
        date: "soon",
      });
      data.resolved.users[ben.id] = ben.user;
      const refused = await ana.finished(ana.send(2, data));
      expect(refused.text).toMatch(
        /^Player 1: There is no card 11.*\n\nPlayer 3: “4 15” has 2 numbers.*\n\n“soon” is not a date/,
      );
      const fixed = await ana.submit(await ana.press(refused, "Fix it"), {
        player1: "@Ben red 5 10",
        player2: "Tom (guest) 3",
        player3: "",
        date: "",
      });
      expect(fixed.text).toMatch(/\nTom \(guest\): 3 🏆\nBen: \(15 - 20\) × 1 = -5\nRatings: .*\n.*13:37$/);
    });

    test("a form full of mistakes is answered within a message", async () => {
      const nonsense = `me red 2 ${[..."abcdefghijklmnop"].map((letter) => `q${letter}`).join(" ")}`;
      expect((await add(table.ana, nonsense, nonsense, nonsense, nonsense)).text).toMatch(/…and more\.$/);
    });

    test("the reply's Edit corrects it in place, also after Fix it, and each Undo takes one change back", async () => {
      const { ana, cara } = table;
      const added = await add(ana, "me 53", "Tmo 32");
      for (const label of ["Edit", "Undo"]) expect((await cara.press(added, label)).text).toContain("or a moderator");
      const refused = await ana.submit(await ana.press(added, "Edit"), { players: "Ana 3 5, Tom 32" });
      await ana.submit(await ana.press(refused, "Fix it"), { players: "Ana 35, Tom 32" });
      await table.router.drain();
      expect(added.current.text).toMatch(
        /^Corrected.\nPlayers before: Ana 53, Tmo 32\n🎲 Lost Cities\nAna: 35 🏆\nTom: 32/,
      );
      expect(await ana.suggest("/scores list", "player", "t")).toEqual([{ name: "Tom", value: "Tom" }]);

      expect((await ana.press(added.current, "Undo")).text).toMatch(/^Ana undid an edit.\n.*\nAna: 53 🏆\nTmo: 32/);
      expect(await ana.press(added, "Undo")).toMatchObject({ isUpdate: true, labels: ["Undo"], embeds: [] });
      expect(await listLines()).toEqual([]);
    });

    test("unlikely counts are logged, and one tap adds up each player's three numbers instead", async () => {
      const { ana, cara } = table;
      const added = await add(ana, "Tom 12 35 2", "me 4, 15, 1", "Kim red 2 5 8", "Lou 4/15/1");
      expect(added.text).toContain("I took `12 35 2` for cards, points and wagers");
      expect(await scoresInLog()).toEqual(["1. 65 vs -10 vs -5 vs -10"]);
      expect((await cara.press(added, "Add them up: 49, 20")).text).toContain("or a moderator");
      const summed = await ana.press(added, "Add them up: 49, 20");
      expect((await ana.press(added, "Add them up: 49, 20")).text).toContain("has changed since");
      expect(await scoresInLog()).toEqual(["1. 49 vs 20 vs -5 vs -10"]);
      await ana.press(summed, "Undo");
      expect(await scoresInLog()).toEqual(["1. 65 vs -10 vs -5 vs -10"]);
    });

    test.each([
      ["57 32 31", true],
      ["9 60 1", true],
      ["9 30 4", true],
      ["2 3 0", true],
      ["10 30 2", false],
      ["12 54 3", false],
      ["0", false],
      ["12/35/2", false],
    ])("the counts %s get that offer: %s", async (counts, isOffered) => {
      expect((await add(table.ana, counts)).labels.join().includes("Add them up")).toBe(isOffered);
    });

    test("a game that looks like one just logged is pointed out", async () => {
      await add(table.ana, "Ida = 57", "Tom = 32");
      expect((await add(table.cara, "Tom = 32", "Ida = 57")).text).toContain(
        "looks the same as game 1, which Ana logged",
      );
      expect((await add(table.cara, "Tom = 57", "Ida = 32")).text).not.toContain("looks the same");
      table.at("2021-09-01T13:37Z");
      expect((await add(table.cara, "Tom = 32", "Ida = 57")).text).not.toContain("looks the same");
      expect(await listLines()).toHaveLength(4);
    });

    test("Friday's game, entered on Sunday, lists before Saturday's", async () => {
      table.at("2021-09-04T20:00Z");
      await add(table.ana, "= 6");
      table.at("2021-09-05T10:00Z");
      await add(table.ana, "= 5", { date: "friday" });
      expect(await listLines()).toEqual([
        "1. 5, winner player(s): 1 (@2021-09-03 12:00)",
        "2. 6, winner player(s): 1 (@2021-09-04 20:00)",
      ]);
      expect((await table.ana.run("/scores show", { number: 1 })).text).toContain("Entered by Ana on 2021-09-05 10:00");
    });
  });

  describe("listing", () => {
    test("opens on the newest page, and a player's list keeps the log's numbers", async () => {
      await addSolos(11);
      await add(table.ana, "me = 1", `${table.ben} = 2`);
      expect(await scoresInLog()).toEqual(["11. 110", "12. 1 vs 2"]);
      expect(await listLines({ page: 1 })).toHaveLength(10);
      expect(await listLines({ player: String(table.ben) })).toEqual([expect.stringMatching(/^12\. /)]);
      expect((await table.ana.run("/scores list", { page: 3 })).text).toBe(
        "There is no page 3. Use a page from 1 to 2.",
      );
    });

    test("the names follow the list line, the winner leads in the menu, and a right-to-left name is isolated", async () => {
      await add(table.ana, "me -10", "علي 50");
      const list = await table.ana.run("/scores remove");
      expect(list.embeds[0].description).toBe(
        "🎲 **Lost Cities**\n📅 **Tue 31 Aug 2021, 13:37**\n1\\. -10 vs 50, winner player(s): 2 (@2021-08-31 13:37)\n-# 🏆 Ana vs **\u2068علي\u2069**",
      );
      expect(list.controls[0].options[1].label).toBe("1. 🏆 Lost Cities: \u2068علي\u2069 50 · Ana -10");
    });

    test("has a heading for each day, and a time only for a game that has one", async () => {
      const { ana } = table;
      await record(ana, "Azul", "me 1, Ben 2, Cara 3", { date: "2021-08-28" });
      await record(ana, "Azul", "me 1,000,000, Ben 2", { date: "2021-08-29 20:15" });
      await record(ana, "Go", "me 1, 50 Cent: 0", { date: "yesterday" });
      await record(ana, "Azul", "me, Ben", { date: "yesterday 9pm", winner: "Ben" });
      await add(ana, "me 5", "Ben 7");
      expect((await ana.run("/scores list")).text.split("\n")).toEqual([
        ...["📅 Sat 28 Aug 2021", "1. 🏆 Azul: Cara 3", "Ben 2 · Ana 1"],
        ...["📅 Sun 29 Aug 2021, 20:15", "2. 🏆 Azul: Ana 1,000,000", "Ben 2"],
        ...["📅 Mon 30 Aug 2021", "3. 🏆 Go: Ana 1", "· 50 Cent 0", "4. 🏆 Azul: Ben", "21:00 · beat Ana"],
        ...[
          "📅 Tue 31 Aug 2021, 13:37",
          "5. 5 vs 7, winner player(s): 2 (@2021-08-31 13:37)",
          "🏆 Lost Cities: Ana vs Ben",
        ],
        "5 games · UTC time",
      ]);
    });

    test("takes from and to, which its pages keep, and a game is opened from it", async () => {
      const { ana, cara } = table;
      for (const day of range(1, 14)) await record(ana, "Azul", `me ${day}`, { date: `${day} Aug` });
      const [first, last] = await pages(ana, { from: "2 Aug", to: "13 Aug" });
      expect([first.entries[0], last.entries]).toEqual([
        "2. 🃏 Azul: Ana 2",
        ["12. 🃏 Azul: Ana 12", "13. 🃏 Azul: Ana 13"],
      ]);
      expect(last.text).toContain("12 games · 2021-08-02 to 2021-08-13 · page 2 of 2");

      const opened = await cara.pick(last, "#12");
      expect(opened.text).toBe((await ana.run("/scores show", { number: 12 })).text);
      expect((await cara.press(opened, "Back to the list")).text).toBe(last.text);
      await ana.press(opened, "Remove");
      expect((await cara.pick(last, "#12")).text).toContain("taken out of the log");
      expect((await ana.run("/scores list", { to: "2020" })).text).toBe("No games (up to 2020-12-31)");
      expect((await ana.run("/scores list", { from: "soon" })).text).toMatch(/^from: “soon” is not a date/);
    });

    test("is the menu: Add, Remove, Close", async () => {
      const { ana } = table;
      await ana.submit(await ana.press(await ana.run("/scores list"), "Add"), { player1: "= 7" });
      const list = await ana.run("/scores list");
      expect((await ana.pick(await ana.press(list, "Remove"), "1. 🃏 Lost Cities: Player 1 7")).labels).toEqual([
        "Remove",
        "Keep",
      ]);
      expect(await ana.press(list, "Close")).toMatchObject({ isUpdate: true, embeds: [], controls: [] });
    });

    test("21 games of four players with the worst names fit on every page", async () => {
      const names = [
        "*_~`|\\".repeat(6).slice(0, 32),
        "🂡".repeat(32),
        "[a](http://b.c) <#1> @everyone >",
        "-# 1. # ".repeat(4).trim(),
      ];
      for (const _ of range(1, 21)) await add(table.ana, ...names.map((name) => `${name} = -1000000000000`));
      const all = await pages(table.ana);
      expect(all.flatMap((page) => page.listLines)).toHaveLength(21);
      for (const page of all) {
        expect(page.text).toContain(names.join(" vs "));

        expect(new Set(page.controls.map((control) => control.custom_id)).size).toBe(9);
        const nameLine = page.embeds[0].description.split("\n")[3].slice("-# ".length);
        expect(nameLine.replace(/\\.|\*\*/g, "")).not.toMatch(/[*_~`|<>[\]#@]|:\/|\w\.\w/);
      }
      // The stand-in turns away any reply that is over a limit.
      expect((await table.ana.press(all[0], "Remove")).controls.at(-1).options).toHaveLength(11);
      expect((await table.ana.run("/scores edit", { number: 1 })).values.players).toContain(names[1]);
    });

    test("autocomplete may deliver a value, a suggestion's name, or free text", async () => {
      await add(table.ana, "Sam = 1");
      await add(table.join("Sam"), "me = 2");
      const choices = await table.ana.suggest("/scores list", "player", "sa");
      for (const key of ["name", "value"]) {
        const found = await Promise.all(
          choices.map(async (choice) => (await listLines({ player: choice[key] })).join().slice(0, 4)),
        );
        expect(found).toEqual(["1. 1", "2. 2"]);
      }
      expect(await listLines({ player: "@sam" })).toEqual([expect.stringMatching(/^2\. /)]);
      expect((await table.ana.run("/scores list", { player: "sam" })).text).toContain(
        "could be “Sam (guest)” or “@Sam”",
      );
      expect((await table.ana.run("/scores list", { player: "100%" })).text).toContain("“100%” has no games here");
    });

    test("no place sees or changes another's games", async () => {
      await add(table.ana, "= 1");
      const question = await table.ana.run("/scores remove", { number: 1 });
      for (const stranger of [table.newServer(), table.ana.in(undefined)]) {
        expect((await stranger.run("/scores list")).text).toBe("No games");
        expect((await stranger.press(question, "Remove")).text).toContain("no longer exists");
      }
    });
  });

  describe("removing", () => {
    test("0 and None remove nothing, Keep keeps, and out of range states the range", async () => {
      const { ana } = table;
      expect((await ana.run("/scores remove", { number: 1 })).text).toContain("No games");
      await addSolos(2);
      expect((await ana.run("/scores remove", { number: 0 })).text).toBe("No game was removed.");
      expect((await ana.pick(await ana.run("/scores remove"), "None")).text).toBe("No game was removed.");
      expect((await ana.press(await ana.run("/scores remove", { number: 1 }), "Keep")).text).toContain("Kept");
      for (const number of [-1, 3, Number.MAX_SAFE_INTEGER]) {
        expect((await ana.run("/scores remove", { number })).text).toBe(
          `There is no game ${number}. Use a number from 1 to 2.`,
        );
      }
      expect(await listLines()).toHaveLength(2);
    });

    test("two people confirm number 2 from the same list: one game goes, and Undo puts it back", async () => {
      await addSolos(3);
      const people = [table.ana, table.mod];
      const questions = await Promise.all(people.map((person) => person.run("/scores remove", { number: 2 })));
      const answers = await Promise.all(people.map((person, index) => person.press(questions[index], "Remove")));
      expect(await scoresInLog()).toEqual(["1. 10", "2. 30"]);
      expect(answers.find(({ isPrivate }) => isPrivate).text).toContain("already removed");

      await table.ana.press(
        answers.find(({ isPrivate }) => !isPrivate),
        "Undo",
      );
      expect(await scoresInLog()).toEqual(["1. 10", "2. 20", "3. 30"]);
    });

    test("an outsider cannot remove, restore or edit; a player in the game can", async () => {
      const { ana, ben, cara } = table;
      await add(ana, `${ben} = 1`);
      const question = await ben.run("/scores remove", { number: 1 });
      const refusals = [
        await cara.run("/scores remove", { number: 1 }),
        await cara.run("/scores edit", { number: 1 }),
        await cara.press(question, "Remove"),
      ];
      refusals.push(await cara.submit(await ben.run("/scores edit", { number: 1 }), { players: "Ben 9" }));
      expect(await scoresInLog()).toEqual(["1. 1"]);
      refusals.push(await cara.press(await ben.press(question, "Remove"), "Undo"));
      for (const refusal of refusals)
        expect(refusal).toMatchObject({ isPrivate: true, text: expect.stringContaining("or a moderator") });
      expect(await listLines()).toEqual([]);
    });
  });

  describe("editing", () => {
    test("53 typed for 35 is corrected, and the date and the other seats' hands stay", async () => {
      await add(table.ana, "me = 53", "Table 2: 10 30 2", "= 4", { date: "2021-08-01 20:15" });
      table.at("2021-09-02T08:00Z");
      const form = await table.mod.run("/scores edit", { number: 1 });
      expect(Object.values(form.values)).toEqual([
        "Lost Cities",
        "Ana: 53\nTable 2: 50\nPlayer 3: 4",
        "",
        "2021-08-01 20:15",
        "",
      ]);
      expect(form.labels).toEqual(["Game", "Players", "Winner", "Date", "Note"]);
      await table.mod.submit(form, { players: form.values.players.replace("53", "35") });
      expect(await wholeLog(table.ana)).toEqual([
        "🏆 Lost Cities: Table 2 50 · Ana 35 · Player 3 4",
        "1. 35 vs 50 vs 4, winner player(s): 2 (@2021-08-01 20:15)",
      ]);
      expect((await table.ana.run("/scores show", { number: 1 })).text).toMatch(
        /\(30 - 20\) × 3.*Last changed by Mod on 2021-09-02 08:00/s,
      );
    });

    test("a corrected name keeps its hand, and a corrected score loses it", async () => {
      const { ana } = table;
      const added = await add(ana, "Tmo 10 30 2", "Kim 4 15 1", "Lou 3");
      const { text } = await ana.submit(await ana.press(added, "Edit"), { players: "Tom 50, Kim -9, Lu 3" });
      expect(text).toContain("Tom: (30 - 20) × 3 + 20 = 50 🏆\nLu: 3\nKim: -9");
    });

    test("two edits at once merge if they can, and otherwise the second is told", async () => {
      const { ana, mod } = table;
      await add(ana, "A = 1", "B = 2");
      const [first, second, third] = await Promise.all(
        [ana, mod, mod].map((person) => person.run("/scores edit", { number: 1 })),
      );
      await ana.submit(first, { players: "A 10, B 2" });
      await mod.submit(second, { note: "Close" });
      const refused = await mod.submit(third, { players: "A 99, B 2" });
      expect(refused.text).toContain("Players is now “A: 10 B: 2”");
      expect(await scoresInLog()).toEqual(["1. 10 vs 2"]);
      await mod.submit(await mod.press(refused, "Fix it"));
      expect(await scoresInLog()).toEqual(["1. 99 vs 2"]);
      expect((await ana.run("/scores show", { number: 1 })).text).toContain("📝 Close");
    });

    test("seats and the date can change, a namesake stays out of it, and a removed game cannot be edited", async () => {
      const { ana } = table;
      await add(ana, "Sam = 1", "B = 2");
      await add(table.join("Sam"), "me = 7");
      const form = await ana.run("/scores edit", { number: 1 });
      expect((await ana.submit(form)).text).toContain("changed nothing");
      await ana.submit(form, { players: "Sam (guest) 3, C 4", date: "31 Jul 2021" });
      expect((await wholeLog(ana)).slice(0, 2)).toEqual([
        "🏆 Lost Cities: C 4 · Sam (guest) 3",
        "1. 3 vs 4, winner player(s): 2 (@2021-07-31 12:00)",
      ]);
      await removeGame(ana, 1);
      expect((await ana.submit(form, { note: "Late" })).text).toContain("already removed");
    });
  });

  test("a place without a time zone is told once which is used, and a new one moves only the games that were played now", async () => {
    const { ana, mod } = table;
    const notice = "Times here are in UTC";
    expect((await add(ana, "= 1", { date: "2021-03-14" })).text).toContain(notice);
    expect((await ana.run("/scores match", { opponent: mod })).text).not.toContain(notice);
    await add(ana, "= 2");
    await importFile(mod, "Date,Kim\n2021-03-31 23:30,3");
    await add(ana, "= 4", { date: "2021-08-31 13:00" });
    expect((await mod.run("/settings", { timezone: "Pacific/Auckland" })).text).toContain(
      "game 4 was 2021-08-31 13:37, and is 2021-09-01 01:37",
    );
    const dates = async (options) => (await listLines(options)).map((line) => line.slice(-17, -1));
    expect(await dates()).toEqual(["2021-03-14 12:00", "2021-03-31 23:30", "2021-08-31 13:00", "2021-09-01 01:37"]);
    expect((await mod.run("/scores stats", { player: "Kim", from: "March", to: "March" })).text).toContain("1 game");

    const [untold, settled] = [table.newServer(), table.newServer()];
    expect((await settled.run("/settings", { timezone: "UTC" })).text).not.toContain("now read");
    const sheets = await Promise.all([untold, settled].map((owner) => owner.run("/scores match", { opponent: ana })));
    expect(sheets.map(({ text }) => text.includes(notice))).toEqual([true, false]);
  });

  test("the time zone is set by a manager, from a suggestion or free text, and the list follows", async () => {
    const { ana, mod } = table;
    await add(ana, "= 1");
    expect((await ana.run("/settings")).text).toContain("Time zone: UTC");
    expect((await ana.run("/settings", { timezone: "Asia/Tokyo" })).text).toContain("Manage Server");
    expect((await mod.run("/settings", { timezone: "Narnia" })).text).toContain("“Narnia” is not a time zone");
    expect(await mod.suggest("/settings", "timezone", "")).toHaveLength(25);
    const [suggestion] = await mod.suggest("/settings", "timezone", "new y");
    await mod.run("/settings", { timezone: suggestion.name });
    expect(await listLines()).toEqual(["1. 1, winner player(s): 1 (@2021-08-31 09:37)"]);
    expect((await ana.in(undefined).run("/settings", { timezone: "tokyo" })).text).toContain(
      "Saved. Time zone: Asia/Tokyo",
    );
  });
});
