import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import {
  add,
  answer,
  exportFile,
  importFile,
  pages,
  record,
  removeGame,
  standings,
  wholeLog,
} from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("titles (%s)", (engine) => {
  const table = useTable(engine);
  const suggested = async (typed = "", command = "/scores record", option = "game") =>
    (await table.ana.suggest(command, option, typed)).map(({ value }) => value);
  const headlines = async () => (await wholeLog(table.ana)).filter((_, index) => index % 2 === 0);
  /** For each game, 1 where Ana won and otherwise 2. */
  const winners = async () => (await headlines()).map((line) => (line.includes(": Ana") ? 1 : 2)).join("");

  test("are matched as names are, pointed out when new, and suggested latest first", async () => {
    const { ana } = table;
    expect(await suggested()).toEqual([]);
    expect((await record(ana, "Café", "me")).text).toContain("Café · new title");
    await record(ana, "Azul", "me", { date: "2020-01-01" });
    await add(ana, "me 1");
    await ana.press(await record(ana, "Typo", "me"), "Undo");
    await record(table.newServer(), "Elsewhere", "me");
    expect(await suggested()).toEqual(["Lost Cities", "Café", "Azul"]);

    table.at("2021-08-31T14:00Z");
    const again = await record(ana, " CAFE\u0301 ", "me");
    expect([again.text.split("\n")[0], again.text.includes("new title")]).toEqual(["🎲 Café", false]);
    expect([await suggested(), await suggested("ZU")]).toEqual([["Café", "Lost Cities", "Azul"], ["Azul"]]);
    expect(await suggested("a", "/scores rename", "from")).toEqual(["Ana", "Café", "Azul"]);
  });

  test("that resemble a known one are asked about once, and a filter takes the one that fits", async () => {
    const { ana } = table;
    for (const title of ["Settlers of Catan", "Tzolk’in", "7 Wonders Duel"]) await record(ana, title, "me");
    expect((await record(ana, "@tzolk'in", "me")).text).toMatch(/^🎲 Tzolk’in\n/);
    expect((await ana.run("/scores list", { game: "catan" })).entries).toHaveLength(1);

    const question = await record(ana, "Catan", "me 1");
    expect([question.text, question.labels]).toEqual([
      expect.stringContaining("“Catan” → Settlers of Catan?"),
      ["Yes", "New title", "Fix it"],
    ]);
    expect((await answer(ana, question, "Yes")).text).toMatch(/^🎲 Settlers of Catan\n/);
    expect((await record(ana, "catan", "me 2")).text).toMatch(/^🎲 Settlers of Catan\n/);
    expect((await answer(ana, await record(ana, "7 Wonders", "me"), "New title")).text).toMatch(
      /^🎲 7 Wonders · new title/,
    );
    expect((await ana.run("/scores list", { game: "wonders" })).text).toContain(
      "could be “7 Wonders” or “7 Wonders Duel”",
    );

    await record(ana, "Catan Junior", "me");
    expect((await record(ana, "Catan", "me 3")).menus).toEqual(["Which Catan?"]);
    await ana.pick(await ana.run("/scores aliases"), "Catan");
    expect((await ana.run("/scores history")).text).toContain("Ana dropped the name Catan of Settlers of Catan.");
  });

  test("are not asked about where an edit corrects a title's own typo", async () => {
    const { ana } = table;
    const edited = await ana.submit(await ana.press(await record(ana, "Wingspam", "me"), "Edit"), { game: "Wingspan" });
    expect(edited.text).toContain("🎲 Wingspan · new title");
  });

  test("remember that lowest wins, without turning earlier games round", async () => {
    const { ana } = table;
    const play = (options) => record(ana, "Golf", "me 1, Ben 2", options);
    await play();
    expect((await play({ lowest: true, date: "2020-01-01" })).text).toContain("From now on the lowest score wins");
    await play();
    await ana.press(await play({ lowest: false }), "Undo");
    await ana.submit(await ana.run("/scores edit", { number: 2 }), { game: "golf", players: "Ana 3, Ben 4" });
    await play();
    expect(await winners()).toBe("1211");
    expect((await ana.run("/scores stats")).text).toContain("Scores: best 1, average 1.5 (4 games)");
  });

  test("say how many earlier games a new rule would turn, and those who may rename them can correct them", async () => {
    const { ana, ben } = table;
    await record(ana, "Golf", "me 1, Sam 2");
    await record(ana, "Golf", "me 1, Sam 2", { winner: "Sam" });
    await record(ana, "Golf", "me 3, Sam 4");
    const said = await record(ben, "Golf", `${ana} 1, me 2`, { lowest: true });
    expect([said.text, await winners()]).toEqual([expect.stringContaining("2 earlier games would have other"), "2221"]);
    expect((await ben.press(said, "Correct them")).text).toContain("Only a moderator, or someone who played");

    const corrected = await ana.press(said, "Correct them");
    expect([corrected.text, await winners()]).toEqual([expect.stringContaining("2 games have other winners"), "1211"]);
    expect((await ana.press(said, "Correct them")).text).toContain("already been corrected");
    await ana.press(corrected, "Undo");
    expect(await winners()).toBe("2221");
    await ben.press(said, "Undo");
    expect((await ana.press(said, "Correct them")).text).toContain("rule has changed since");
  });

  test("take Lowest wins from a button when new, and keep their rule through an import and an edit", async () => {
    const { ana, mod } = table;
    const first = await record(ana, "Golf", "me 1, Sam 2");
    expect((await ana.press(first, "Lowest wins")).text).toMatch(/lowest wins\nAna: 1 🏆/);
    expect((await ana.press(first, "Lowest wins")).text).toContain("already wins");
    const owner = table.newServer();
    await record(owner, "Golf", "Kim 1, Lou 2");
    await importFile(mod, await exportFile(owner, "json"));
    await mod.submit(await mod.run("/scores edit", { number: 2 }), { players: "Kim 3, Lou 4" });
    await record(ana, "Golf", "me 5, Sam 6");
    expect((await headlines()).slice(1)).toEqual(["🏆 Golf: Lou 4 · Kim 3", "🏆 Golf: Ana 5 · Sam 6"]);
  });

  test("are corrected in Edit, where the game takes the other title's rule", async () => {
    const { ana } = table;
    const first = await record(ana, "hearts", "me 1, Ben 2", { lowest: true });
    await ana.submit(await ana.press(first, "Edit"), { game: "Hearts" });
    await ana.submit(await ana.press(await record(ana, "Harz", "me 3, Ben 4"), "Edit"), { game: "hearts" });
    expect(await headlines()).toEqual(["🏆 Hearts: Ana 1 · Ben 2", "🏆 Hearts: Ana 3 · Ben 4"]);
    expect(await suggested()).toEqual(["Hearts"]);
  });

  test("narrow the list, its pages and its picker, which keep the whole log's numbers", async () => {
    const { ana } = table;
    for (const score of range(1, 22)) await record(ana, score % 2 ? "Azul" : "Catan", `me ${score}`);
    const [first, last] = await pages(ana, { game: "catan" });
    expect([first.entries.length, last.entries]).toEqual([10, ["22. 🃏 Ana 22"]]);
    expect((await ana.press(first, "Remove")).entries).toEqual(first.entries);
    expect((await ana.run("/scores list", { game: "cat" })).text).toContain("Did you mean “Catan”?");
    expect((await ana.run("/scores standings", { game: "Go" })).text).toContain("No game in the log is called “Go”");
  });

  describe("rename", () => {
    const rename = (member, from, to) => member.run("/scores rename", { from, to });

    test("reaches every game, removed ones too, and no other place", async () => {
      const { ana } = table;
      const other = table.newServer();
      for (const member of [ana, ana, other]) await record(member, "Azull", "me 1, Sam 2", { lowest: true });
      const [removed, ranking] = [await removeGame(ana, 1), await ana.run("/scores standings", { game: "Azull" })];
      expect((await rename(ana, "AZULL", "azul")).text).toBe("The title Azull is now azul, in every game.");
      await rename(ana, "azul", "Azul");
      await ana.press(removed, "Undo");
      expect(await headlines()).toEqual(Array(2).fill("🏆 Azul: Ana 1 · Sam 2"));
      expect((await wholeLog(other))[0]).toContain("Azull");
      expect((await ana.press(ranking, "By rating")).text).toContain("🎲 Azul · lowest wins\n");
    });

    test("joins two titles after asking, once, and each game keeps its winner", async () => {
      const { ana, ben } = table;
      await record(ben, "Hearts", "Ana 1, me 2", { lowest: true });
      await ana.press(await record(ana, "Heats", "me 3, Sam 4"), "New title");
      expect((await ana.press(await rename(ana, "Heats", "hearts"), "Cancel")).text).toBe("Cancelled.");
      const question = await rename(ana, "Heats", "hearts");
      expect(question.text).toMatch(/already a title Hearts\. Give it the 1 game of Heats\?.*keeps its winner/s);
      for (const label of ["Join", "Cancel"])
        expect((await ben.press(question, label)).text).toContain("Only a moderator");
      expect(await suggested()).toContain("Heats");

      expect((await ana.press(question, "Join")).text).toContain("1 earlier game would have other winners");
      expect((await ana.press(question, "Join")).isPrivate).toBe(true);
      await record(ana, "Hearts", "me 5, Sam 6");
      expect((await headlines()).slice(1)).toEqual(["🏆 Hearts: Sam 4 · Ana 3", "🏆 Hearts: Ana 5 · Sam 6"]);
    });

    test("is for moderators, and for those who could edit each of the games", async () => {
      const { ana, ben, mod } = table;
      await record(ana, "Azul", `${ben}, Sam`);
      await record(ben, "Azul", "Sam, Kim");
      expect((await rename(ana, "Azul", "A")).text).toContain("Only a moderator");
      expect((await rename(ben, "Azul", "B")).isPrivate).toBe(false);
      expect((await rename(mod, "B", "C")).isPrivate).toBe(false);
      expect((await rename(mod, "C", "x".repeat(101))).text).toContain("to: The title");
      expect((await rename(mod, "y".repeat(50), "D")).text).toContain("No guest or game here is called");
    });

    test("treats Lost Cities like any other title", async () => {
      const { mod } = table;
      await add(mod, "A 1", "B 2");
      await record(mod, "Rivals", "A 1, B 2, C, D, E");
      await rename(mod, "lost cities", "LC");
      await mod.press(await rename(mod, "Rivals", "lc"), "Join");
      expect((await standings(mod, { game: "LC" }))[0]).toContain("B · 2 wins");
    });

    test("takes no rights from a game that was undone or removed", async () => {
      const { ana, ben } = table;
      await record(ana, "Azul", "me, Sam");
      await ben.press(await record(ben, "Azul", "me, Sam"), "Undo");
      await record(ben, "Go", "me, Sam");
      await removeGame(ben, 2);
      for (const name of ["Sam", "Azul", "Go"])
        expect((await rename(ben, name, "X")).text).toContain("Only a moderator");
    });

    test("asks which is meant where a guest and a game share a name", async () => {
      const { ana } = table;
      await record(ana, "Hugo", "Hugo");
      expect((await rename(ana, "hugo", "X")).text).toContain("Write `hugo (guest)` or `hugo (game)`");
      await rename(ana, "hugo (game)", "Midnight Party");
      await rename(ana, "hugo (guest)", "Hugh");
      expect(await headlines()).toEqual(["🎲 Midnight Party: Hugh"]);
    });
  });
});
