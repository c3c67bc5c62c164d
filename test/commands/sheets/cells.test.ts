import { describe, expect, test } from "vitest";
import { ENGINES } from "../../support/databases.ts";
import { headlinesOf } from "../../support/play.ts";
import { fill, fillRows, openSheet, seat, send, setUp } from "../../support/sheets.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("writing on a sheet (%s)", (engine) => {
  const table = useTable(engine);
  const open = (title, ...others) => openSheet(table.ana, title, table.ben, ...others);

  test("a form names its row and its players, says what it wants, and names every mistake", async () => {
    const { ana } = table;
    const form = await ana.press(
      await fillRows(ana, await open("Patchwork"), [
        [9, 3],
        [1, 0],
      ]),
      "Empty spaces",
    );
    expect([form.title, form.labels, form.exchange.callback.data.components[0].description]).toEqual([
      "Empty spaces",
      ["Ana", "Ben"],
      "How many? Each costs 2 points.",
    ]);
    const refused = await send(ana, form, ["-4", "two"]);
    expect(refused).toMatchObject({
      isPrivate: true,
      text: expect.stringMatching(/^“Ana”: “-4” is below 0.*\n\n“Ben”: I can't read “two”/),
    });
    expect((await ana.press(refused, "Fix it")).values).toEqual({ player1: "-4", player2: "two" });
  });

  test("two people's entries are merged, and one that would replace another is shown first", async () => {
    const { ana, ben, cara } = table;
    const sheet = await open("Scrabble", cara);
    const [row, own, late] = await Promise.all([
      ana.press(sheet, "Round 1"),
      ben.press(sheet, "My scores"),
      cara.press(sheet, "My scores"),
    ]);
    await send(ben, own, [20]);
    expect((await send(ana, row, [10, undefined, 30])).text).toContain("Cara 30 · Ben 20 · Ana 10");
    const clash = await send(cara, late, [31]);
    expect(clash.text).toContain("the score of “Round 1” is now “30”");
    await fill(cara, clash, "Fix it", []);
    await table.router.drain();
    expect(sheet.current.text).toContain("Cara 31 · Ben 20 · Ana 10");
  });

  test("a form does not write into a column or a row that has become another's", async () => {
    const { ana, ben, cara } = table;
    const sheet = await open("Azul", cara);
    const [bens, caras] = await Promise.all([ben, cara].map((person) => person.press(sheet, "My scores")));
    await seat(ana, sheet, { picked: ["Ben", "Cara"] });
    expect((await send(ben, bens, [50])).text).toContain("The players or the rows changed");
    expect((await send(cara, caras, [50])).isPrivate).toBe(true);
    const mine = await ben.press(sheet, "My scores");
    await setUp(ben, sheet, { rows: "Full rows x2, Track" });
    expect((await send(ben, mine, [50])).text).toContain("The players or the rows changed");
  });

  test("an answer that reaches Discord after a newer one is drawn once more", async () => {
    const { ana, ben, router } = table;
    const sheet = await open("Scrabble");
    const [anas, bens] = await Promise.all([ana, ben].map((person) => person.press(sheet, "My scores")));
    const handle = router.handle;
    router.handle = (call, responder) => {
      router.handle = handle;
      const respond = async (...reply) => {
        await send(ben, bens, [20]);
        await responder.respond(...reply);
      };
      return router.handle(call, { ...responder, respond });
    };
    const { exchange } = await send(ana, anas, [10]);
    await router.drain();
    expect(exchange.callback.data.embeds[0].description).toContain("Waiting for Ben");
    expect([sheet.current.text.split("\n").at(-1), sheet.current.labels[0]]).toEqual(["Ben leads by 10.", "Round 2"]);
  });

  test("My scores passes over a gap, and shows a player who is ahead of the table their last round", async () => {
    const { ana } = table;
    const gap = await fill(ana, await open("Wingspan"), "My scores", [40, undefined, 9]);
    expect([gap.text, gap.labels.includes("0 for the rest")]).toEqual([
      expect.stringContaining("`My scores` opens your next rows"),
      false,
    ]);
    expect((await ana.press(await fill(ana, gap, "My scores", [1, 2, 3]), "My scores")).values).toEqual({
      row1: "40",
      row2: "",
      row3: "9",
    });
    const ahead = await fill(ana, await open("Uno"), "My scores", [45]);
    expect((await ana.press(ahead, "My scores")).values).toEqual({ row1: "45", row2: "" });
  });

  test("Yahtzee is filled in in any order, and works out its bonus", async () => {
    const { ana } = table;
    const rows = await ana.press(await open("Yahtzee"), "Other row");
    const sheet = await fill(ana, await ana.press(await fill(ana, rows, "Chance", [22]), "Edit a row"), "Sixes", [
      undefined,
      63,
    ]);
    expect([rows.labels.includes("Bonus"), sheet.text]).toEqual([
      false,
      expect.stringContaining("Ben 98 · Ana 22\nBen leads by 76."),
    ]);
  });

  test("empty cells are 0 only when someone says so", async () => {
    const { ana } = table;
    const first = await ana.press(await fill(ana, await open("Uno"), "Round 1", [45]), "0 for the rest");
    const asked = await ana.press(await fill(ana, first, "Round 2", [undefined, 60]), "Finish now");
    expect([asked.text, await headlinesOf(ana)]).toEqual([expect.stringContaining("1 score is missing, of Ana"), []]);
    await ana.press(asked, "Finish with 0");
    expect(await headlinesOf(ana)).toEqual(["🏆 Uno: Ben 60 · Ana 45"]);
  });

  test("Play on overrules the target, and a round that comes after the end waits for it", async () => {
    const { ana, ben } = table;
    const sheet = await fillRows(ana, await open("Hearts"), [
      [20, 6],
      [70, 8],
    ]);
    const late = await ben.press(sheet, "Round 3");
    const logged = await fill(ana, await ana.press(sheet, "Edit a round"), "Round 2", [80]);
    const refused = await send(ben, late, [0, 26]);
    expect([logged.text, refused.text]).toEqual([
      expect.stringContaining("Ben wins by 86!"),
      expect.stringContaining("ended before that round"),
    ]);
    const reopened = await ben.press(logged, "Play on");
    expect([reopened.text, await headlinesOf(ana)]).toEqual([expect.stringContaining("The target is reached"), []]);
    await fill(ben, refused, "Fix it", []);
    await ana.press(reopened, "Finish now");
    expect(await headlinesOf(ana)).toEqual(["🏆 Hearts: Ben 40 · Ana 100"]);
    expect((await ana.press(logged, "Rematch")).text).toContain("Hearts · to 100 · lowest wins\n👥 Ana, Ben\n");
  });

  test("an outdated Play on leaves a game in the log whose rows have all been filled in since", async () => {
    const { ana } = table;
    const cutShort = await ana.press(
      await fillRows(ana, await open("Patchwork"), [
        [9, 3],
        [1, 0],
      ]),
      "Finish now",
    );
    await fill(ana, await ana.press(cutShort, "Edit a row"), "Empty spaces", [2, 0]);
    await ana.press(cutShort, "Play on");
    expect(await headlinesOf(ana)).toEqual(["🏆 Patchwork: Ana 12 · Ben 3"]);
  });

  test("Farkle only says that its target is reached", async () => {
    const sheet = await fillRows(table.ana, await open("Farkle"), [[10_050, "350 + 500"]]);
    expect([sheet.text, sheet.labels[0], await headlinesOf(table.ana)]).toEqual([
      expect.stringContaining("Ana leads by 9,200.\n🎯 The target is reached"),
      "Round 2",
      [],
    ]);
  });

  test("a logged sheet is corrected with Undo, from /scores show too, but not made blank", async () => {
    const { ana, ben } = table;
    await fillRows(ana, await open("Hearts"), [
      [20, 6],
      [82, 8],
    ]);
    const rows = await ben.press(await ben.press(await ben.run("/scores show", { number: 1 }), "Edit"), "Edit a round");
    expect((await fill(ben, rows, "Round 2", [""])).text).toContain("cannot be blank");
    const corrected = await fill(ben, rows, "Round 2", [28]);
    expect(corrected.text).toMatch(/^Corrected.\nRound 2 before: 82 vs 8\n.*Nobody has reached 100/s);
    await ana.press(corrected, "Undo");
    expect(await headlinesOf(ana)).toEqual(["🏆 Hearts: Ben 14 · Ana 102"]);
    expect((await table.cara.press(rows, "Round 1")).text).toContain("or a moderator");
  });

  test("a tie is broken by the rows, or else names the rule and asks", async () => {
    const { ana } = table;
    const azul = await fillRows(ana, await open("Azul"), [
      [50, 48],
      [1, 2],
      [0, 0],
      [0, 0],
    ]);
    expect([azul.text, azul.menus]).toEqual([
      expect.stringContaining("Ben wins!\nA tie goes to the most full rows."),
      [],
    ]);
    await ana.submit(await ana.press(azul, "Details"), { players: "Ben, Ana" });
    const tied = await fillRows(ana, await open("Patchwork"), [
      [9, 2],
      [0, 1],
      [0, 0],
    ]);
    expect(tied.text).toContain("It is a tie!\n⚖️ A tie goes to whoever finished first.");
    expect(await ana.pick(tied, "Ben")).toMatchObject({
      text: expect.stringContaining("Ben wins!"),
      files: { length: 1 },
    });
    expect(await headlinesOf(ana)).toEqual(["🏆 Azul: Ana 52 beat Ben 52", "🏆 Patchwork: Ben 9 beat Ana 9"]);
  });

  test("Details keeps the sheet's columns, and Discard can be undone", async () => {
    const { ana } = table;
    const sheet = await fillRows(ana, await open("Uno"), [[1, 2]]);
    expect((await ana.submit(await ana.press(sheet, "Details"), { players: "Ana, Ben, Sam" })).text).toContain(
      "Press `Players`",
    );
    const match = await ana.press(await ana.run("/scores match", { player2: "Sam" }), "Details");
    expect((await ana.submit(match, { players: "Ana & Ben vs Sam" })).text).toContain("takes 2 names");
    expect((await ana.submit(match, { players: "Ana, Kim" })).text).toContain("Ana vs Kim");
    const discarded = await ana.press(sheet, "Discard");
    expect([discarded.text, (await ana.press(sheet, "Round 2")).text]).toEqual([
      "Ana discarded the sheet of Uno.",
      expect.stringContaining("already discarded"),
    ]);
    expect((await ana.press(discarded, "Undo")).text).toContain("Ben 2 · Ana 1");
  });
});
