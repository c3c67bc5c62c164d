import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import { add, pages, record, removeGame, standings, wholeLog } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("titles (%s)", (engine) => {
  const table = useTable(engine);
  const suggested = async (typed = "", command = "/scores record", option = "game") =>
    (await table.ana.suggest(command, option, typed)).map(({ value }) => value);
  const headlines = async () => (await wholeLog(table.ana)).filter((_, index) => index % 2 === 0);

  test("are matched as names are, pointed out when new, and suggested latest first", async () => {
    const { ana } = table;
    expect(await suggested()).toEqual(["Lost Cities"]);
    expect((await record(ana, "Café", "me")).text).toContain("New title: Café.");
    await record(ana, "Azul", "me", { date: "2020-01-01" });
    await add(ana, "me 1");
    await ana.press(await record(ana, "Typo", "me"), "Undo");
    await record(table.newServer(), "Elsewhere", "me");
    expect(await suggested()).toEqual(["Lost Cities", "Café", "Azul"]);

    const again = await record(ana, " CAFE\u0301 ", "me");
    expect([again.text.split("\n")[0], again.text.includes("New title")]).toEqual(["🎲 Café", false]);
    expect([await suggested(), await suggested("ZU")]).toEqual([["Café", "Lost Cities", "Azul"], ["Azul"]]);
    expect(await suggested("a", "/scores rename", "from")).toEqual(["Ana", "Café", "Azul"]);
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
    expect((await ana.run("/scores list")).listLines.map((line) => /: (\d)/.exec(line)[1]).join("")).toBe("1211");
    expect((await ana.run("/scores stats")).text).toContain("Scores: best 1, average 1.5 (4 games)");
  });

  test("are corrected in Edit, where the game takes the other title's rule", async () => {
    const { ana } = table;
    const first = await record(ana, "hearts", "me 1, Ben 2", { lowest: true });
    await ana.submit(await ana.press(first, "Edit"), { game: "Hearts" });
    await ana.submit(await ana.press(await record(ana, "Heats", "me 3, Ben 4"), "Edit"), { game: "hearts" });
    expect(await headlines()).toEqual(["🏆 Hearts: Ana 1 · Ben 2", "🏆 Hearts: Ana 3 · Ben 4"]);
    expect(await suggested()).toEqual(["Hearts", "Lost Cities"]);
  });

  test("narrow the list, its pages and its picker, which keep the whole log's numbers", async () => {
    const { ana } = table;
    for (const score of range(1, 22)) await record(ana, score % 2 ? "Azul" : "Catan", `me ${score}`);
    const [first, last] = await pages(ana, { game: "catan" });
    expect([first.listLines.length, last.listLines]).toEqual([10, [expect.stringMatching(/^22\. 22,/)]]);
    expect((await ana.press(first, "Remove")).listLines).toEqual(first.listLines);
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
      expect((await ana.press(ranking, "By rating")).text).toContain("has been renamed");
    });

    test("joins two titles after asking, once, and each game keeps its winner", async () => {
      const { ana, ben } = table;
      await record(ben, "Hearts", "Ana 1, me 2", { lowest: true });
      await record(ana, "Heats", "me 3, Sam 4");
      expect((await ana.press(await rename(ana, "Heats", "hearts"), "Cancel")).text).toBe("Cancelled.");
      const question = await rename(ana, "Heats", "hearts");
      expect(question.text).toMatch(/already a title Hearts\. Give it the 1 game of Heats\?.*keeps its winner/s);
      for (const label of ["Join", "Cancel"])
        expect((await ben.press(question, label)).text).toContain("Only a moderator");
      expect(await suggested()).toContain("Heats");

      await ana.press(question, "Join");
      expect((await ana.press(question, "Join")).isPrivate).toBe(true);
      await record(ana, "Hearts", "me 5, Sam 6");
      expect((await headlines()).slice(1)).toEqual(["🏆 Hearts: Sam 4 beat Ana 3", "🏆 Hearts: Ana 5 · Sam 6"]);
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

    test("leaves Lost Cities its name and its rules", async () => {
      const { mod } = table;
      await record(mod, "LC", "A 1, B 2");
      await record(mod, "Rivals", "A, B, C, D, E");
      expect((await rename(mod, "lost cities", "LC")).text).toContain("keeps its name");
      expect((await rename(mod, "Rivals", "Lost Cities")).text).toContain("Game 2 of “Rivals” cannot be one of");
      await mod.press(await rename(mod, "LC", "lost cities"), "Join");
      expect((await standings(mod, { game: "Lost Cities" }))[0]).toContain("B · 1 win");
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
