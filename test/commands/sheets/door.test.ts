import { describe, expect, test } from "vitest";
import { ENGINES } from "../../support/databases.ts";
import { answer, headlinesOf, record, wholeLog } from "../../support/play.ts";
import { fill, fillRows, openSheet, seat, setUp } from "../../support/sheets.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("/scores add (%s)", (engine) => {
  const table = useTable(engine);
  const door = (options) => table.ana.run("/scores add", options);

  test("has the latest titles as buttons, and the rest and the ready-made ones in menus", async () => {
    expect(await door()).toMatchObject({
      isPrivate: false,
      labels: ["Lost Cities", "Other game"],
      menus: { length: 2 },
    });
    for (const title of ["Go", "Chess", "Dixit", "Take 5", "Root"]) await record(table.ana, title, "me");
    const asked = await door();
    expect([asked.labels, asked.menus]).toEqual([
      ["Root", "Take 5", "Dixit", "Chess", "Other game"],
      ["More of your games", "Ready-made sheets"],
    ]);
    expect(await table.ben.pick(asked, "Go")).toMatchObject({
      isUpdate: true,
      text: expect.stringContaining("🎲 Go\n👥 Ben"),
    });
    const suggested = await Promise.all(
      ["wonder", "nimmt", "o"].map((typed) => table.ana.suggest("/scores add", "game", typed)),
    );
    expect(suggested.map((choices) => choices.slice(0, 4).map(({ name }) => name))).toEqual([
      ["7 Wonders", "7 Wonders Duel"],
      ["Take 5"],
      ["Root", "Go", "Lost Cities", "7 Wonders"],
    ]);
  });

  test("opens one sheet for a double tap, finds it again, and lets another table play the same title", async () => {
    const { ana, ben, cara } = table;
    const asked = await door({ date: "yesterday" });
    const [sheet] = await Promise.all([ana.pick(asked, "Uno"), ana.pick(asked, "Uno")]);
    await fillRows(ben, await openSheet(ben, "uno", cara), [[0, 40]]);
    const again = await door();
    expect(again.controls[0].options).toMatchObject([
      { label: "Uno: Ana" },
      { label: "Uno: Ben, Cara", description: "1 round done · opened 2021-08-31 13:37" },
    ]);
    expect((await ana.pick(again, "Uno: Ben")).text).toContain("Cara leads by 40.");
    await fill(ana, sheet, "Round 1", [500]);
    expect((await wholeLog(ana))[1]).toContain("30 Aug 2021");
    expect((await ben.run("/scores match")).text).toContain("no open match");
  });

  test("logs players who all have scores, and seats those who have none", async () => {
    const { ana, ben } = table;
    expect((await door({ game: "hearts", player1: "me 30", player2: `${ben} 12` })).text).toContain(
      "Hearts · lowest wins · new title\nBen: 12 🏆",
    );
    const some = await door({ game: "Wingspan", player1: "me 71", player2: "Sam" });
    expect(some.text).toContain("Ana 71 · Sam –\nWaiting for Sam.\nNew guest: Sam.");
    await fill(ana, some, "Scores", [undefined, 80]);
    expect((await headlinesOf(ana))[1]).toBe("🏆 Wingspan: Sam 80 · Ana 71");
    expect((await door({ game: "Spades", player1: "me 5 & Ben 6 vs Sam" })).text).toContain("a team has one score");
  });

  test("asks about a title or a name in doubt, and a mistake has Fix it", async () => {
    const { ana } = table;
    await record(ana, "7 Wonders", "me, Big Sam");
    await record(ana, "6 nimmt!", "me");
    expect((await door({ game: "7 Wonders Duel" })).text).toContain("🎲 7 Wonders Duel");
    const question = await door({ game: "Take 5", player1: "me", player2: "Sam" });
    expect((await answer(ana, question, "Yes")).text).toContain("6 nimmt! · to 66 · lowest wins\n👥 Ana, Big Sam");

    const asked = await door();
    const refused = await fill(ana, asked, "Other game", [" "]);
    await fill(ana, refused, "Fix it", ["Root"]);
    await table.router.drain();
    expect([refused.text, asked.current.text]).toEqual([
      expect.stringContaining("The title is blank"),
      expect.stringContaining("🎲 Root"),
    ]);
  });

  test("leads from Lost Cities to the cards and to the counts", async () => {
    const { ana, ben, cara } = table;
    const choice = await ana.press(await door({ date: "yesterday" }), "Lost Cities");
    expect((await ana.press(choice, "Counts")).values.date).toBe("2021-08-30 12:00");
    const sheet = await ana.press(choice, "Cards");
    expect((await ben.press(sheet, "Join")).labels.slice(0, 2)).toEqual(["Ana's cards", "Ben's cards"]);
    expect((await cara.press(sheet, "Join")).text).toContain("takes two players");
    expect((await openSheet(ana, "Lost Cities", cara)).labels).toContain("Cara's cards");
    expect((await door({ game: "Lost Cities", player1: "me 10 30 2" })).text).toContain("(30 - 20) × 3 + 20 = 50");
    expect((await door({ game: "Lost Cities", player1: "me red 5 11" })).text).toContain("no card 11");
  });

  test("logs a co-operative game, and one without a result, by taps", async () => {
    const { ana, ben } = table;
    await ana.pick(await openSheet(ana, "Pandemic", ben), "Nobody");
    const stale = await openSheet(ana, "Dixit", ben);
    const joined = await table.cara.press(stale, "Join");
    expect((await ana.pick(stale, "Ben")).text).toContain("that pick did not count");
    expect((await ana.pick(joined, "Just played", "Ben")).text).toContain("not both");
    await ana.pick(joined, "Just played");
    const scored = await fill(ana, await openSheet(ana, "Hanabi"), "Scores", [23]);
    await ana.pick(
      await fillRows(ana, await ana.run("/scores add", { game: "Just One", player1: "me & Ben" }), [[11]]),
      "Everyone",
    );
    expect(scored.labels).toContain("Edit scores");
    expect(await headlinesOf(ana)).toEqual([
      "💀 Pandemic: Ana · Ben",
      "🎲 Dixit: Ana · Ben · Cara",
      "🃏 Hanabi: Ana 23",
      "🤝 Just One: Ana & Ben 11",
    ]);
  });

  describe("players", () => {
    test("are ticked, picked or typed, and whoever joins meanwhile stays", async () => {
      const { ana, ben, cara } = table;
      await record(ana, "Go", "me, Big Sam, Kim");
      const sheet = await openSheet(ana, "Uno");
      const form = await ana.press(sheet, "Players");
      await cara.press(sheet, "Join");
      const question = await ana.submit(form, { picked: ["Kim"], members: [ben], players: "Sam and Lee" });
      await ana.press(question, "Yes");
      await table.router.drain();
      expect(sheet.current.text).toContain("👥 Cara, Kim, Ben, Big Sam, Lee\n");
      expect((await ana.submit(form, { picked: [] })).text).toContain("Someone changed the players");
      expect((await cara.press(sheet, "Join")).text).toContain("have a seat already");
      expect((await ana.press(sheet.current, "My scores")).text).toContain("Tap `Join`");
      expect((await table.join("Dev").press(sheet, "Round 1")).text).toContain("If you are playing, tap `Join`");
    });

    test.each([
      [() => ({ picked: [] }), "1 to 20 players, not 0"],
      [() => ({ players: "Sam 2" }), "end the name with a colon"],
      [() => ({ members: [table.join("Cardtable", { isBot: true })] }), "is a bot"],
    ])("that cannot be seated are refused with Fix it: %#", async (fields, reason) => {
      const refused = await seat(table.ana, await openSheet(table.ana, "Uno"), fields());
      expect([refused.text, refused.labels]).toEqual([expect.stringContaining(reason), ["Fix it"]]);
    });

    test("who join before a Fix it are ticked in its form", async () => {
      const { ana, ben, cara } = table;
      const sheet = await openSheet(ana, "Uno", ben);
      const refused = await seat(ana, sheet, { picked: ["Ana"], players: "Sam 2" });
      await cara.press(sheet, "Join");
      expect((await ana.press(refused, "Fix it")).values.picked).toEqual(["Ana", "Cara"]);
    });

    test("of the same table are those of the opener's last game, in its teams if the title is the same", async () => {
      const { ana, ben, cara } = table;
      await record(ana, "Spades", `me & ${ben} vs Sam & Kim`);
      await record(cara, "Go", "me, Lee");
      const same = async (member, title) =>
        (await member.press(await openSheet(member, title), "Same table")).text.split("\n")[1];
      expect([await same(ben, "Spades"), await same(ben, "Uno"), await same(table.mod, "Uno")]).toEqual([
        "👥 Ana & Ben, Sam & Kim",
        "👥 Ana, Ben, Sam, Kim",
        "👥 Cara, Lee",
      ]);
    });

    test("can change in the middle of a game and after it, and scores that drop out come back with Undo", async () => {
      const { ana, ben, cara } = table;
      const sheet = await fillRows(ana, await openSheet(ana, "Uno", ben, "Sam"), [[5, 6, 7]]);
      const without = await seat(ana, sheet, { picked: ["Ana", "Sam"] });
      expect(without.text).toContain("Sam 7 · Ana 5\nSam leads by 2.\n⚠️ Some scores have no place");
      expect((await ana.press(without, "Undo")).text).toContain("Sam 7 · Ben 6 · Ana 5");
      const logged = await ana.press(sheet, "Finish now");
      const more = await seat(ana, logged, { members: [cara] });
      expect(more.text).toContain("Waiting for Cara.");
      await fill(cara, more, "Edit a round", [undefined, undefined, undefined, 9]);
      expect(await headlinesOf(ana)).toEqual(["🏆 Uno: Cara 9 · Sam 7 · Ben 6 · Ana 5"]);
    });

    test("are in one team at most, and a member takes the seat of the guest of their name", async () => {
      const { ana, ben } = table;
      const sheet = await openSheet(ana, "Spades", ben, "Cara", "Dev");
      const twice = await ana.submit(await ana.press(sheet, "Teams"), { team1: ["Ana", "Ben"], team2: ["Ben", "Dev"] });
      expect([twice.text, (await ana.press(twice, "Fix it")).values.team2]).toEqual([
        expect.stringContaining("“Ben” is in two teams"),
        ["Ben", "Dev"],
      ]);
      const claimed = await table.cara.press(await table.cara.press(sheet, "Join"), "That's me");
      expect([claimed.text, (await table.cara.press(claimed, "My scores")).title]).toEqual([
        expect.stringContaining("👥 Ana, Ben, Cara, Dev\n"),
        "Cara",
      ]);
    });
  });

  describe("Set up", () => {
    test("changes a ready-made sheet for this place and its later games, and can be undone", async () => {
      const { ana, ben } = table;
      await fillRows(ana, await openSheet(ana, "Patchwork", ben), [
        [14, 3],
        [1, 0],
        [5, 0],
      ]);
      const sheet = await fillRows(ana, await openSheet(ana, "Patchwork", ben), [[20, 9]]);
      const form = await ana.press(sheet, "Set up");
      expect(form.values).toEqual({
        rows: "Buttons\nSpecial tile = 0 7\nEmpty spaces x-2",
        rounds: "",
        target: "",
        wins: ["Highest wins"],
      });
      const changed = await ana.submit(form, { rows: "Quilts x3\nButtons", wins: ["Lowest wins"] });
      expect([changed.text, changed.labels[0]]).toEqual([
        expect.stringContaining("lowest wins\n👥 Ben 9 · Ana 20"),
        "Quilts",
      ]);
      expect((await ben.submit(form, { rows: "Cats" })).text).toContain(
        "Someone changed this while your form was open",
      );
      expect((await ana.run("/scores show", { number: 1 })).text).toContain(
        "Buttons, Special tile, Empty spaces\n▫️ Ana 11: 14, 7, -10",
      );
      const firstRow = async (member) => (await openSheet(member, "Patchwork", "Zoe")).labels[0];
      expect([await firstRow(table.cara), await firstRow(table.newServer())]).toEqual(["Quilts", "Buttons"]);
      expect((await ana.run("/scores history")).text).toContain(
        "set up the sheet of Patchwork, and let the lowest score win",
      );
      await ben.press(changed, "Undo");
      expect(await firstRow(table.mod)).toBe("Buttons");
    });

    test("gives rounds, and says when scores have no place in them", async () => {
      const { ana, ben } = table;
      const sheet = await fill(ana, await openSheet(ana, "Golf", ben), "Scores", [4]);
      expect((await setUp(ana, sheet, { rows: "a", rounds: "2" })).text).toContain("not both");
      const rounds = await setUp(ana, sheet, { rounds: "2" });
      expect(rounds.text).toContain("Some scores have no place");
      const logged = await fillRows(ana, rounds, [
        [1, 2],
        [3, 4],
      ]);
      expect([logged.text, (await ana.press(sheet, "Set up")).text]).toEqual([
        expect.stringContaining("Ben wins by 2!"),
        expect.stringContaining("finished and in the log"),
      ]);
    });

    test("is not needed for a ready-made rule, which a title that the place has does not take", async () => {
      const { ana, ben, mod } = table;
      expect((await record(ana, "Hearts", "me 30, Sam 12")).text).toContain("Sam: 12 🏆");
      await record(ana, "Skyjo", "me 30, Sam 12", { lowest: false });
      expect((await openSheet(ana, "Skyjo", ben)).text).toContain("🎲 Skyjo · to 100\n");
      await mod.run("/scores rename", { from: "Hearts", to: "Black Maria" });
      expect((await openSheet(ana, "Black Maria", ben)).text).toContain("Black Maria · to 100 · lowest wins");
      const first = await fillRows(ana, await openSheet(ana, "Golf", ben), [[1, 2]]);
      expect((await ana.press(first, "Lowest wins")).text).toContain("Ana wins by 1!");
    });
  });
});
