import { describe, expect, test } from "vitest";
import { ENGINES } from "../../support/databases.ts";
import { add, enterRound, standings, tapCards, wholeLog } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("who is who (%s)", (engine) => {
  const table = useTable(engine);
  const suggestions = async (typed) =>
    (await table.ana.suggest("/scores list", "player", typed)).map(({ name }) => name);

  describe("a typed name", () => {
    test.each(["/help", "/guess start", "/scores list", "/scores stats"])(
      "matches a member who has only used %s",
      async (command) => {
        const { ana, ben } = table;
        await ben.run(command);
        expect(await suggestions("b")).toEqual(["@Ben"]);
        const sheet = await ana.run("/scores match", { player2: "ben" });
        expect((await ben.press(sheet, "Ben's cards")).title).toBe("Round 1: Ben's cards");
      },
    );

    test("does not match a member of another place, or one who only asked about privacy", async () => {
      await table.ben.in(undefined).run("/help");
      await table.cara.run("/privacy export");
      expect((await add(table.ana, "Ben 1", "Cara 2")).text).toContain("New guests: Ben, Cara");
    });

    test("matches the names that they had before, unless someone has that name now", async () => {
      const { ana, ben } = table;
      await add(ben, "me 1");
      for (const name of ["Benny", "Big B"]) await Object.assign(ben, { name }).run("/help");
      for (const typed of ["Benny", "Ben", "Big B"]) expect((await add(ana, `${typed} 2`)).text).toMatch(/^Big B: 2/m);
      expect((await ana.run("/scores list", { player: "ben" })).listLines).toHaveLength(4);

      await table.join("Benny").run("/help");
      expect((await ana.run("/scores list", { player: "Benny" })).text).toContain("has no games here");
      expect((await add(ana, "Benny 3")).text).toMatch(/\nBenny: 3\n.*13:37$/s);
    });

    test("that two members share is asked about", async () => {
      const sams = ["sam.a", "sam.b"].map((username) => table.join("Sam", { username }));
      for (const sam of sams) await sam.run("/help");
      const question = await add(table.ana, "Sam 1");
      expect([question.controls[0].options.map(({ description }) => description).sort(), question.labels]).toEqual([
        ["@sam.a", "@sam.b"],
        ["Fix it"],
      ]);
      await table.ana.pick(question, "Sam");
      expect((await add(table.ana, "Sam 2")).menus).toEqual(["Which Sam?"]);

      const [, first, second] = /^(Sam \(#\d+\)): 2 🏆\n(Sam \(#\d+\)): 1/m.exec(
        (await add(table.ana, `${sams[0]} 1`, `${sams[1]} 2`)).text,
      );
      await add(table.ana, `${first} 9`, `${second} 0`);
      expect((await wholeLog(table.ana))[4]).toBe(`🏆 Lost Cities: ${first} 9 · ${second} 0`);
    });

    test("stays with the guest who has the games, who is then shown as one", async () => {
      const { ana, ben } = table;
      await add(ana, "me 1", "Ben 2");
      await ben.run("/help");
      expect((await add(ana, "me 1", "Ben 3")).text).toContain("Ben (guest): 3");
      expect((await add(ana, "me 1", "@Ben 4")).text).toContain("Ben: 4");

      expect((await standings(ana)).map((line) => line.split(" · ")[0])).toEqual([
        "1. Ben (guest)",
        "2. Ben",
        "3. Ana",
      ]);
      expect((await ana.run("/scores stats")).text).toContain("Nemesis: Ben (guest)");
      expect((await ana.run("/scores stats", { versus: "Ben (guest)" })).text).toContain(
        "Ana vs Ben (guest) at Lost Cities · 2 games",
      );
      expect((await ben.run("/scores match", { player2: "Ben (guest)" })).labels.slice(0, 2)).toEqual([
        "Ben's cards",
        "Ben (guest)'s cards",
      ]);
    });
  });

  describe("That's me", () => {
    const openWithGuest = () => table.ana.run("/scores match", { player2: "Ben" });

    test.each(["Ben's cards", "Round 1", "Details", "Discard"])(
      "is offered on %s, and a guest with no other game is then gone",
      async (label) => {
        const { ana, cara } = table;
        const ben = table.join("ben 🎲");
        await ana.press(await openWithGuest(), "Discard");
        const sheet = await enterRound(ana, await openWithGuest(), 1, { player1: "5", player2: "3" });
        const offer = await ben.press(sheet, label);
        expect([offer.isUpdate, offer.labels[0]]).toEqual([true, "That's me"]);
        expect((await ben.press(offer, label)).text).toContain("press `That's me` on the sheet first");
        for (const other of [ana, cara])
          expect((await other.press(offer, "That's me")).text).toContain("not free for you");

        const taken = await ben.press(offer, "That's me");
        await table.router.drain();
        expect([taken.text, taken.exchange.followUps]).toEqual([
          expect.stringMatching(/^Ana vs ben 🎲\nRound 1: 5 vs 3/),
          [],
        ]);
        expect((await ben.press(offer, "That's me")).text).toContain("not free for you");
        expect((await tapCards(ben, taken, "ben 🎲", { red: [10] })).text).toContain("Round 2: … vs -10");
        expect(await suggestions("be")).toEqual(["ben 🎲"]);
      },
    );

    test("leaves a guest's history to the others, whom the bot asks", async () => {
      const { ana, ben, mod } = table;
      await add(ana, "me 1", "Ben 2");
      const taken = await ben.press(await ben.press(await openWithGuest(), "Ben's cards"), "That's me");
      const question = await ben.followUp(taken);
      expect(question).toMatchObject({
        isPrivate: false,
        text: expect.stringContaining("the guest Ben, who has 1 game here?"),
      });
      expect((await ben.press(taken, "Ben's cards")).title).toBe("Round 1: Ben's cards");
      expect((await ben.press(question, "Same person")).text).toContain("Only someone else who played");
      expect((await wholeLog(ana))[0]).toBe("🏆 Lost Cities: Ben (guest) 2 · Ana 1");

      await mod.press(question, "Same person");
      expect((await ben.run("/scores stats")).text).toContain("1 win in 1 game");
    });

    test("asks nobody when the member has played against that guest", async () => {
      const { ana, ben } = table;
      await add(ana, "Ben 9", { date: "today" });
      await add(ana, "Ben 2", `${ben} 1`, { date: "yesterday" });
      const sheet = await ana.run("/scores match", { player2: "Ben (guest)" });
      const taken = await ben.press(await ben.press(sheet, "Round 1"), "That's me");
      await table.router.drain();
      expect([taken.exchange.followUps, (await wholeLog(ana))[0]]).toEqual([
        [],
        "🏆 Lost Cities: Ben (guest) 2 · Ben 1",
      ]);
    });

    test("offers the closer of two guests, and does not stop a moderator who is neither", async () => {
      const mod = table.join("Ben K", table.mod);
      const offer = await mod.press(
        await table.ana.run("/scores match", { player1: "Ben", player2: "Ben K" }),
        "Round 1",
      );
      expect(offer.text).toContain("are you the guest Ben K?");
      expect((await mod.press(offer, "Round 1")).title).toBe("Round 1");
    });

    test("is not offered on a logged match", async () => {
      const sheet = await enterRound(
        table.ana,
        await table.ana.run("/scores match", { player2: "Ben", rounds: 1 }),
        1,
        { player1: "1", player2: "2" },
      );
      expect((await table.ben.press(sheet, "Details")).text).toContain("or a moderator");
    });
  });

  describe("rename", () => {
    const rename = async (member, from, to) => (await member.run("/scores rename", { from, to })).text;

    test("is for moderators and for whoever entered one of the guest's games, and merge points to it", async () => {
      const { ana, ben, cara, mod } = table;
      await add(ana, `${ben} 5`, "Tmo 3");
      for (const member of [ana, mod]) {
        expect((await member.run("/scores merge", { from: "Tmo", into: "Tom" })).text).toContain("`/scores rename");
      }
      for (const member of [ben, cara])
        expect(await rename(member, "Tmo", "Tom")).toContain("Only a moderator, or someone who entered");
      expect(await rename(ana, "tmo", "tom")).toBe("The guest Tmo is now tom, in every game.");
      await rename(mod, "tom", "Tom");
      expect((await wholeLog(ana))[0]).toBe("🏆 Lost Cities: Ben 5 · Tom 3");
      expect((await add(ana, "Tmo 1")).text).toContain("\nTom: 1\n");
    });

    test.each([
      ["Ana", "Anna", "Members have their Discord names"],
      ["Sam", "kim", "already called “kim”"],
      ["Sam", "Ana", "already called “Ana”"],
      ["Sam", "me", "takes a new name"],
      ["Sam", "x".repeat(33), "to: The name"],
    ])("of %s to %s is refused", async (from, to, reason) => {
      await add(table.ana, "Sam 1", "Kim 2");
      expect(await rename(table.ana, from, to)).toContain(reason);
    });

    test("merge finds a member who is not in the log yet", async () => {
      const { ana, ben, mod } = table;
      await add(ana, "me 1", "Ben 2");
      await ben.run("/help");
      await mod.press(await mod.run("/scores merge", { from: "Ben", into: "Ben" }), "Merge");
      expect((await ben.run("/scores stats")).text).toContain("1 win in 1 game");
    });
  });
});
