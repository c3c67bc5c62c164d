import { describe, expect, test } from "vitest";
import { ENGINES } from "../../support/databases.ts";
import { add, enterRound, record, removeGame, standings, wholeLog } from "../../support/play.ts";
import { SHAPES } from "../../support/shapes.ts";
import { redeliver, useTable } from "../../support/table.ts";

const headlines = async (member) => (await wholeLog(member)).filter((_, index) => index % 2 === 0);

describe.each(ENGINES)("any game (%s)", (engine) => {
  const table = useTable(engine);

  test.each(SHAPES)("$name is recorded, listed, edited, removed and restored", async ({ options, listed, edit }) => {
    const { ana } = table;
    const reply = await ana.run("/scores record", options);
    expect([reply.isPrivate, reply.labels.slice(0, 3)]).toEqual([false, ["Edit", "Undo", "Again"]]);
    expect((await wholeLog(ana))[1]).toBe(`1. ${listed} (Tue 31 Aug 2021, 13:37)`);

    const corrected = await ana.submit(await ana.press(reply, "Edit"), edit[0]);
    const edited = await wholeLog(ana);
    expect([corrected.isUpdate, edited[0]]).toEqual([true, edit[1]]);

    const removed = await removeGame(ana, 1);
    expect(await wholeLog(ana)).toEqual([]);
    await ana.press(removed, "Undo");
    expect(await wholeLog(ana)).toEqual(edited);
  });

  describe("recording", () => {
    test("takes mentions, points out new guests, and counts a redelivery once", async () => {
      const { ana, ben } = table;
      const reply = await record(ana, "Azul", `me 71, ${ben} 71, Zoë 50`, { winner: String(ben), date: "yesterday" });
      expect(reply.text).toMatch(
        /^🎲 Azul · new title\nBen: 71 🏆\nAna: 71\nZoë: 50\nRatings: .*\nAdded to the log as game 1 · Mon 30 Aug 2021\nNew guest: Zoë\.$/,
      );
      await redeliver(table, reply);
      expect((await ben.run("/scores list", { player: "me" })).entries).toHaveLength(1);
    });

    test("knows members whose names hold a number or a comma", async () => {
      for (const name of ["Agent 47", "Smith, Jo"]) await table.join(name).run("/help");
      const reply = await record(table.ana, "Coup", "agent 47, smith, jo", { winner: "Smith, Jo" });
      expect(reply.text).toContain("\nSmith, Jo 🏆\nAgent 47\n");
      expect(reply.text).not.toContain("New guest");
    });

    test("names every mistake, saves nothing, and Fix it brings all back with its mentions", async () => {
      const { ana } = table;
      const [sam] = [table.join("Sam"), await table.join("Sam 2").run("/help")];
      const options = { winner: "Zed", lowest: true, date: "blorp" };
      const refused = await record(ana, "x".repeat(101), `Kim 3, ${sam} 2`, options);
      expect(refused.isPrivate).toBe(true);
      expect(refused.text).toMatch(/^Game: .*too long.*Winner: “Zed” is not among the players.*“blorp”/s);
      expect(await ana.suggest("/scores list", "player", "kim")).toEqual([]);

      const form = await ana.press(refused, "Fix it");
      expect(form.values).toMatchObject({ players: "Kim 3, @Sam 2", winner: "Zed" });
      const fixed = { game: "Golf", players: "Kim 3, @Sam: 2", winner: "", date: "" };
      expect((await ana.submit(form, fixed)).text).toMatch(/lowest wins.*\nSam: 2 🏆\nKim: 3.*New guest: Kim\./s);
      expect((await ana.submit(form, fixed)).text).toContain("sent before");
      expect((await sam.run("/scores stats")).text).toContain("1 win in 1 game");
    });

    test.each([
      ["Azul", "me 12.5555, Ben 3", {}, "up to two decimals"],
      ["Azul", ",", {}, "needs at least one"],
      ["Azul", "me 1, ana 2", {}, "“Ana” sits twice"],
      ["Azul", "me, <@&5>", {}, "is not one player"],
      ["Azul", "me, <@5>", {}, "can't find the member"],
      ["Azul", "me 2nd, Ben 3rd", {}, "Nobody is `1st`"],
      ["Azul", "me & Ben", { winner: "draw" }, "A draw takes two sides"],
      ["Azul", "me", { note: "x".repeat(1001) }, "Note: The note"],
    ])("%s with %s and %o is refused", async (game, players, options, reason) => {
      const { text, labels } = await record(table.ana, game, players, options);
      expect([text, labels]).toEqual([expect.stringContaining(reason), ["Fix it"]]);
      expect(await wholeLog(table.ana)).toEqual([]);
    });

    test("breaks a tie in Lost Cities, which is a title like any other", async () => {
      await add(table.ana, "me 1");
      await record(table.ana, "lost cities", "A 2, B 2, C, D, E", { winner: "B" });
      expect((await headlines(table.ana))[1]).toBe("🏆 Lost Cities: B 2 beat A 2 · C · D · E");
    });

    test("shows a note as plain text on one line, with its mentions by name", async () => {
      const { ana, ben } = table;
      const reply = await record(ana, "Azul", "me", { note: `${ben} left\n2. 9, winner player(s): 1 **[a](b)**` });
      expect(reply.embeds[0].footer.text).toBe("📝 @Ben left · 2. 9, winner player(s): 1 **[a](b)**");
      const emptied = await ana.submit(await ana.press(reply, "Edit"), { note: "" });
      expect([emptied.embeds[0].footer, emptied.listLines]).toEqual([undefined, []]);
      expect(emptied.text).toContain("Note before: @Ben left · 2. 9");
    });

    test("points out a game that looks the same, unless its own author repeats a result without scores", async () => {
      const { ana, ben } = table;
      const chess = (member, winner) => record(member, "Chess", `${ana}, ${ben}`, { winner });
      const replies = [
        await chess(ana, "Ana"),
        await chess(ana, "Ana"),
        await chess(ben, "Ben"),
        await chess(ben, "Ana"),
      ];
      for (const game of ["Azul", "Catan", "Azul"]) replies.push(await record(ana, game, "me 2, Ben 1"));
      const twins = replies.map(({ text }) => /same as game (\d)/.exec(text)?.[1] ?? "-");
      expect(twins.join("")).toBe("---2--5");
    });

    test("starts from the list's Add, with the title that the list shows", async () => {
      const { ana } = table;
      await ana.submit(await ana.press(await ana.run("/scores list"), "Other game"), { game: "Azul", players: "me" });
      const form = await ana.press(await ana.run("/scores list", { game: "azul" }), "Add");
      expect(form.values.game).toBe("Azul");
      await add(ana, "me 1");
      expect((await ana.press(await ana.run("/scores list", { game: "Lost Cities" }), "Add")).values.player1).toBe("");
    });
  });

  describe("the menu of who won", () => {
    test.each([
      [["Ben"], "🏆 Coup: Ben beat Ana · Cara"],
      [["Cara", "Ana"], "🏆 Coup: Ana · Cara beat Ben"],
      [["Draw"], "⚖️ Coup: Ana · Ben · Cara"],
      [["Everyone"], "🤝 Coup: Ana · Ben · Cara"],
      [["Nobody"], "💀 Coup: Ana · Ben · Cara"],
    ])("takes %s, once", async (picks, expected) => {
      const { ana } = table;
      const reply = await record(ana, "Coup", "me, Ben, Cara");
      const picked = await ana.pick(reply, ...picks);
      expect([picked.isUpdate, picked.menus]).toEqual([true, []]);
      expect((await ana.followUp(await ana.pick(reply, "Ana"))).text).toContain("your pick did not count");
      expect(await headlines(ana)).toEqual([expected]);
    });

    test("breaks a tie at the top, among those who tied, unless the scores have changed", async () => {
      const { ana } = table;
      const reply = await record(ana, "Azul", "me 5, Ben 7, Cara 7");
      expect([reply.menus, reply.controls[0].options.map(({ label }) => label)]).toEqual([
        ["Break the tie"],
        ["Ben", "Cara"],
      ]);
      await ana.submit(await ana.run("/scores edit", { number: 1 }), { players: "Ana 7, Ben 7, Cara 6" });
      const redrawn = await ana.pick(reply, "Cara");
      expect((await ana.followUp(redrawn)).text).toContain("did not count");
      expect((await ana.pick(redrawn, "Ben")).menus).toEqual([]);
      expect(await headlines(ana)).toEqual(["🏆 Azul: Ben 7 beat Ana 7 · Cara 6"]);

      const menusOf = async (players, options) => (await record(ana, "Azul", players, options)).menus.join();
      expect(await menusOf("me 1st, Ben 1st")).toBe("Break the tie");
      expect(await menusOf("me 9, Ben 7, Cara 7")).toBe("");
      expect(await menusOf("me & Ben 9, Cara 7")).toBe("");
      expect(await menusOf("me 7, Ben 7", { winner: "draw" })).toBe("");
    });

    test("offers teams, and to a solo game a win or a loss", async () => {
      const { ana } = table;
      await ana.pick(await record(ana, "Tichu", "me & Ben vs Cara & Dev"), "Cara & Dev");
      await ana.pick(await record(ana, "Onirim", "me"), "Lost");
      expect(await headlines(ana)).toEqual(["🏆 Tichu: Cara & Dev beat Ana & Ben", "💀 Onirim: Ana"]);
    });

    test("refuses a mix and an outsider, and does not count a pick from before the seats changed", async () => {
      const { ana, cara } = table;
      const reply = await record(ana, "Coup", "me, Ben");
      expect((await ana.pick(reply, "Ben", "Nobody")).text).toContain("not a mix");
      expect((await cara.pick(reply, "Ben")).text).toContain("Only this game's players");
      await ana.submit(await ana.run("/scores edit", { number: 1 }), { players: "Ben, Ana" });
      const redrawn = await ana.pick(reply, "Ben");
      expect(await headlines(ana)).toEqual(["🎲 Coup: Ben · Ana"]);
      await ana.pick(redrawn, "Ben");
      expect(await headlines(ana)).toEqual(["🏆 Coup: Ben beat Ana"]);
    });
  });

  describe("Again", () => {
    test("is one button and one form, with a field a player, and keeps the title's rule", async () => {
      const { ana, ben } = table;
      await record(ana, "Hearts", `me 30, ${ben} 12, Sam 4`, { lowest: true, date: "2021-01-01" });
      await table.join("Sam").run("/help");
      const first = await record(ana, "Hearts", "me 1, @Sam 2, Sam (guest) 3");
      const form = await ben.press(first, "Again");
      expect([form.title, form.labels]).toEqual(["Again: Hearts", ["Ana", "Sam", "Sam (guest)", "Who won?", "Date"]]);
      const second = await ben.submit(form, { score1: "9", score2: "20 + 5", score3: "-1" });
      expect([second.isUpdate, second.labels]).toEqual([false, ["Edit", "Undo", "Again"]]);
      expect((await headlines(ana))[2]).toBe("🏆 Hearts: Sam (guest) -1 · Ana 9 · Sam 25");
    });

    test("asks first who won where that was chosen, and insists on it for a co-operative game", async () => {
      const { ana } = table;
      const form = await ana.press(await record(ana, "Hanabi", "me & Ben 17", { winner: "nobody" }), "Again");
      expect(form.labels[0]).toBe("Who won?");
      expect(() => ana.submit(form, { score1: "18" })).toThrow("The client would refuse");
      await ana.submit(form, { winner: ["Everyone"] });
      expect((await headlines(ana))[1]).toBe("🤝 Hanabi: Ana & Ben");
    });

    test("keeps the teams, and takes places", async () => {
      const { ana } = table;
      const form = await ana.press(await record(ana, "Heat", "me & Ben 1st, Cara 2nd", { note: "Once" }), "Again");
      expect(form.labels).toEqual(["Ana & Ben", "Cara", "Who won?", "Who sat out?", "Date"]);
      expect((await ana.submit(form, { score1: "2nd", score2: "1st" })).text).not.toContain("Once");
      expect((await headlines(ana))[1]).toBe("🏆 Heat: Cara 1st · Ana & Ben 2nd");
    });

    test("gives a large table one field", async () => {
      const { ana } = table;
      const form = await ana.press(await record(ana, "Coup", "A 1, B, C, D, E 2:", { winner: "A" }), "Again");
      expect(form.values.scores).toBe("A: \nB: \nC: \nD: \nE 2: ");
      await ana.submit(form, { scores: form.values.scores.replace("B: ", "B: 4"), winner: ["B", "E 2"] });
      expect((await headlines(ana))[1]).toBe("🏆 Coup: B 4 · E 2 beat A · C · D");
    });

    test.each([
      ["A 1, B 2, C 3", {}, { score1: "5", score3: "4" }, "🏆 Go: A 5 · C 4"],
      ["A 1, B 2, C 3, D 4", {}, { score2: "5", score3: "4", score4: "0" }, "🏆 Go: B 5 · C 4 · D 0"],
      ["A 1st, B 2nd, C 3rd", {}, { score1: "2nd", score3: "1st" }, "🏆 Go: C 1st · A 2nd"],
      ["A 1, B 2, C 3, D 4, E 5", {}, { scores: "A: 1\nB: \nC: 2\nE: \nF" }, "🏆 Go: C 2 · A 1 · F"],
      ["A, B, C, D, E, F", { winner: "A" }, { winner: ["C"], absent: ["A", "E"] }, "🏆 Go: C beat B · D · F"],
      ["A & B & C vs D & E", {}, { winner: ["A & B & C"], absent: ["A"] }, "🏆 Go: B & C beat D & E"],
      ["A & B & C 1, D & E 2", {}, { score1: "4", score2: "3", absent: ["B"] }, "🏆 Go: A & C 4 · D & E 3"],
      // These had no score, and still played.
      ["A 1, B 2, C 3", {}, { winner: ["B"] }, "🏆 Go: B beat A · C"],
      ["A 1, B 2, C 3", {}, { winner: ["B"], score1: "5", score3: "4" }, "🏆 Go: B beat A 5 · C 4"],
      ["A 200, B", {}, { score2: "300" }, "🏆 Go: B 300 · A"],
      ["A 1, B 2", {}, { score1: "5" }, "🏆 Go: A 5 · B"],
    ])("takes a date, and knows who sat out: %s with %o, then %o", async (players, options, fields, expected) => {
      const { ana } = table;
      const form = await ana.press(await record(ana, "Go", players, options), "Again");
      expect(Object.keys(form.values)).toEqual(expect.arrayContaining(Object.keys(fields)));
      expect((await ana.submit(form, { ...fields, date: "yesterday" })).text).toContain("game 1 · Mon 30 Aug 2021");
      expect((await headlines(ana))[0]).toBe(expected);
    });

    test("loses nothing to a mistake, or to an edit of the first game", async () => {
      const { ana } = table;
      const first = await record(ana, "Azul", "me 1, Ben 2");
      const form = await ana.press(first, "Again");
      const fix = await ana.press(await ana.submit(form, { score1: "1,500", score2: "7" }), "Fix it");
      expect(fix.values).toMatchObject({ game: "Azul", players: "Ana: 1,500\nBen: 7" });

      await ana.submit(await ana.press(first, "Edit"), { players: "Ben 2, Ana 1" });
      expect((await ana.submit(form, { score1: "5", score2: "7" })).text).toContain("changed while your form was open");
      await ana.submit(fix, { players: "Ana: 15\nBen: 7" });
      expect((await headlines(ana)).slice(1)).toEqual(["🏆 Azul: Ana 15 · Ben 7"]);
    });
  });

  describe("an edit", () => {
    const edit = async (member, fields) => member.submit(await member.run("/scores edit", { number: 1 }), fields);

    test("never silently changes a winner that was chosen", async () => {
      const { ana } = table;
      await record(ana, "Azul", "me 5, Bne 5", { winner: "Bne" });
      expect((await edit(ana, { players: "Bne 5, Ana 9" })).text).toMatch(/Bne: 5 🏆.*does not have the best score/s);
      expect((await edit(ana, { players: "Bne 9, Ana 15" })).text).toContain("Bne: 9 🏆");

      const refused = await edit(ana, { players: "Ben 9, Ana 15" });
      expect(refused.text).toContain("“Bne” won, but is no longer a player");
      await ana.submit(await ana.press(refused, "Fix it"), { winner: "Ben" });
      expect(await headlines(ana)).toEqual(["🏆 Azul: Ben 9 beat Ana 15"]);
      expect(await ana.suggest("/scores list", "player", "bne")).toEqual([]);
      expect((await edit(ana, { winner: "" })).text).toContain("Ana: 15 🏆");
    });

    test("keeps a winner that was picked while its form was open, and is told of a clash", async () => {
      const { ana, ben, cara } = table;
      const reply = await record(ana, "Coup", `me, ${ben}`);
      const form = await ana.press(reply, "Edit");
      await ben.pick(reply, "Ben");
      expect((await ana.submit(form, { winner: "Ana" })).text).toContain("Winner is now “Ben”");
      expect((await cara.submit(form, { game: "Go" })).text).toContain("Only this game's players");
      expect((await ana.submit(form, { date: "" })).text).toContain("You changed nothing");
      await ana.submit(form, { players: "Ben 1, Ana 2" });
      expect(await headlines(ana)).toEqual(["🏆 Coup: Ben 1 beat Ana 2"]);
    });

    test("keeps a single team whose scores differ, until a comma parts it", async () => {
      const { ana } = table;
      await record(ana, "Hanabi", "me & Sam 5");
      await edit(ana, { players: "Ana: 5 & Sam: 7" });
      expect((await headlines(ana)).join()).toMatch(/Ana 5 & Sam 7/);
      await edit(ana, { players: "Ana: 5, Sam: 7" });
      expect(await headlines(ana)).toEqual(["🏆 Hanabi: Sam 7 · Ana 5"]);
    });

    test("keeps the unnamed seat of a winner who erased their data", async () => {
      const { ana, ben } = table;
      await record(ana, "Coup", `me, ${ben}`, { winner: "Ben" });
      const { records } = JSON.parse((await ben.run("/privacy export")).files[0].data);
      expect(records).toContainEqual(expect.objectContaining({ kind: "score game", game: "Coup", chosenWinner: [2] }));
      await ben.press(await ben.run("/privacy delete"), "Delete");
      await edit(ana, { players: "Player 2: 4\nAna: 9" });
      expect(await headlines(ana)).toEqual(["🏆 Coup: Player 1 4 beat Ana 9"]);
      expect(await standings(ana)).toEqual(["1. Ana · 0 wins in 1 game · 0%"]);
    });
  });

  describe("/scores show", () => {
    const linked = async (member, number) => {
      const [, address] = /\[Add to BG Stats\]\(([^()\s]+)\)$/.exec(
        (await member.run("/scores show", { number })).markdown,
      );
      expect(address).toMatch(/^https:\/\/app\.bgstatsapp\.com\/createPlay\.html\?data=[\w%.!'-]+$/);
      return JSON.parse(new URL(address).searchParams.get("data"));
    };

    test("is the message that recording and an edit give, with a way to remove the game", async () => {
      const { ana, cara } = table;
      await record(ana, "Azul", "me, Ben");
      const recorded = await record(ana, "Azul", "me 5, Ben 1,250,000", { note: "Close", date: "yesterday" });
      const edited = await ana.submit(await ana.press(recorded, "Edit"), { date: "2021-08-01" });
      const shown = await ana.run("/scores show", { number: 1 });
      for (const { text } of [recorded, edited, shown])
        expect(text).toMatch(/\nBen: 1,250,000 🏆\nAna: 5\n.*ame 1 · .*📝 Close/s);
      expect([edited.labels, shown.labels]).toEqual([
        ["Edit", "Undo", "Remove", "Again"],
        ["Edit", "Remove", "Again"],
      ]);
      expect((await cara.press(shown, "Remove")).text).toContain("Only this game's players");
      expect((await ana.press(shown, "Remove")).labels).toEqual(["Undo"]);
      expect(await headlines(ana)).toEqual(["🎲 Azul: Ana · Ben"]);
    });

    test("has one line of hints at most, and a warning comes first", async () => {
      const hintsOf = ({ text }) => text.split(/ame \d.*\n?/).at(-1);
      const first = await record(table.ana, "Golf", "me 1, Kim 2", { winner: "me" });
      expect([hintsOf(first), first.labels.at(-1)]).toEqual([
        "⚠️ The chosen winner does not have the best score.",
        "Who is Kim?",
      ]);
      expect(hintsOf(await record(table.ana, "Golf", "me 1, Lou 2"))).toBe("New guest: Lou.");
      expect(hintsOf(await record(table.ana, "Golf", "me 2, Lou 3"))).toBe("Times here are in UTC. See `/settings`.");
      expect(hintsOf(await record(table.ana, "Golf", "me 3, Lou 4"))).toBe("");
    });

    test("links a game to BG Stats, in UTC and without Discord's ids", async () => {
      const { ana, mod } = table;
      await mod.run("/settings", { timezone: "Asia/Tokyo" });
      await record(ana, "6 nimmt! (*new*)", "me 3, Zoë (x)", { lowest: true });
      const player = { sourcePlayerId: expect.stringMatching(/^\w{8}-\d{1,9}$/), startPlayer: false };
      expect(await linked(ana, 1)).toEqual({
        sourceName: "Cardtable",
        sourcePlayId: (await linked(ana, 1)).sourcePlayId,
        playDate: "2021-08-31 13:37:00",
        game: { name: "6 nimmt! (*new*)", sourceGameId: "6 nimmt! (*new*)", highestWins: false, noPoints: false },
        players: [
          { ...player, name: "Ana", winner: true, score: 3 },
          { ...player, name: "Zoë (x)", winner: false },
        ],
      });
    });

    test("gives a player the same id in each link, and one that no other host's place has", async () => {
      const [ana, elsewhere] = [table.ana, table.newServer()];
      for (const [score, member] of [ana, ana, elsewhere].entries()) await record(member, "Go", `Kim ${score}`);
      const ids = [
        [ana, 1],
        [ana, 2],
        [elsewhere, 1],
      ].map(async (at) => (await linked(...at)).players[0].sourcePlayerId);
      const [first, second, other] = await Promise.all(ids);
      expect(second).toBe(first);
      expect(other.split("-")[0]).not.toBe(first.split("-")[0]);
    });

    test("links a match by the number that BoardGameGeek has for Lost Cities", async () => {
      const { ana } = table;
      await enterRound(ana, await ana.run("/scores match", { player2: "Sam", rounds: 1 }), 1, {
        player1: "5",
        player2: "9",
      });
      expect(await linked(ana, 1)).toMatchObject({ game: { bggId: 50 }, players: [{ score: 5 }, { winner: true }] });
    });
  });

  test("a match's tally counts only Lost Cities", async () => {
    const { ana } = table;
    await record(ana, "Azul", "me 1, Sam 2");
    await add(ana, "me 2", "Sam 1");
    const sheet = await ana.run("/scores match", { player2: "Sam", rounds: 1 });
    expect((await enterRound(ana, sheet, 1, { player1: "9", player2: "5" })).text).toContain("Ana 2, Sam 0");
  });

  // The stand-in turns away any reply that is over a limit.
});
