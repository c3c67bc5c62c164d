import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { chunks } from "../../../src/runtime/chunks.ts";
import { ENGINES, query } from "../../support/databases.ts";
import { snowflake } from "../../support/discord/loopback.ts";
import {
  add,
  answer,
  exportFile,
  importFile,
  preview,
  record,
  settledPreview,
  standings,
  wholeLog,
} from "../../support/play.ts";
import { redeliver, useTable } from "../../support/table.ts";

describe.each(ENGINES)("a group with nicknames (%s)", (engine) => {
  const table = useTable(engine);
  const headlines = async () => (await wholeLog(table.ana)).filter((_, index) => index % 2 === 0);
  const ranked = async () => (await standings(table.ana)).map((line) => /\. (.*?) · /.exec(line)[1]).sort();

  async function met(...names) {
    const members = names.map((name) => table.join(name));
    for (const member of members) await member.run("/help");
    return members;
  }

  async function followUpsOf({ exchange }) {
    await table.router.drain();
    return exchange.followUps.map(({ content }) => content);
  }

  test("two evenings of six, typed by first names, make no phantom and need no moderator", async () => {
    const { ana } = table;
    const [ben, cara, zoe] = await met("Big Ben 🎲", "Cara Mia", "Zoë 🦊");
    const [dev, finn] = [table.join("DevTheGreat"), table.join("Meeple Master", { username: "finn.o" })];

    const question = await record(ana, "Wingspan", "me 170, Ben 188, Cara 204, Zoe 199, Dev 150, Finn 120");
    expect([question.isPrivate, question.labels]).toEqual([true, ["Yes", "New guests", "Fix it"]]);
    expect(question.text).toContain("“Ben” → Big Ben 🎲?\n“Cara” → Cara Mia?\n“Zoe” → Zoë 🦊?");
    const first = await answer(ana, question, "Yes");
    expect([first.isPrivate, first.text]).toEqual([false, expect.stringContaining("New guests: Dev, Finn.")]);
    await zoe.submit(await zoe.press(first, "Who are they?"), { guest: ["Dev"], member: [dev] });
    await record(cara, "Codenames", "Red: me, Ben, Ana; Blue: Zoe, Dev, Finn", { winner: "Blue" });

    table.at("2021-09-07T20:00Z");
    const turnedUp = await record(finn, "Azul", "me 71, ben 64, zoe 50, cara 49");
    await ben.press(await finn.followUp(turnedUp), "Same person");
    await record(dev, "Heat", "me 1st, Finn 2nd, Ana 3rd, Ben 4th, Cara 5th, Zoe 6th");
    await record(ben, "Coup", "me, Ana, Cara, Zoe, Dev, Finn", { winner: "Finn" });

    expect(await headlines()).toHaveLength(5);
    expect(await ranked()).toEqual(["Ana", "Big Ben 🎲", "Cara Mia", "DevTheGreat", "Meeple Master", "Zoë 🦊"]);
    expect((await ana.run("/scores stats", { player: "Finn", versus: "Ben" })).text).toContain(
      "Meeple Master vs Big Ben 🎲 · 5 games",
    );
  });

  describe("the question", () => {
    test("saves nothing, is only its author's to answer, and counts once, for the day it was sent", async () => {
      const { ana, cara } = table;
      await met("Big Ben");
      const question = await record(ana, "Azul", "me 1, Ben 2", { date: "yesterday", winner: "Big", lowest: true });
      expect(await headlines()).toEqual([]);
      expect((await cara.press(question, "Yes")).text).toContain("start afresh");

      table.at("2021-09-03T10:00Z");
      const presses = await Promise.all([ana.press(question, "Yes"), ana.press(question, "Yes")]);
      await redeliver(table, presses[0]);
      expect(await wholeLog(ana)).toEqual(["🏆 Azul: Big Ben 2 beat Ana 1", expect.stringContaining("30 Aug")]);
    });

    test("keeps some or all apart, and settles a name that fits several with a menu", async () => {
      const { ana } = table;
      await met("Big Ben", "Cara Mia", "Zoë", "Sam K", "Sam Jones");
      const question = await record(ana, "Azul", "Ben 4, Mia 3, Zoe 2, Sam 1");
      expect(question.menus).toEqual(["Which Sam?", "Only some are new guests"]);
      const last = await ana.press(await ana.pick(question, "Mia is new"), "Yes");
      expect([last.isUpdate, last.menus, last.labels]).toEqual([true, ["Which Sam?"], ["New guests", "Fix it"]]);
      await ana.pick(last, "Sam Jones");
      await record(ana, "Azul", "Ben 1, Mia 2, Zoe 3, Sam 4");
      await answer(ana, await record(ana, "Azul", "Big 2, Jones 1"), "New guests");
      await record(ana, "Azul", "Big 3, Jones 4");
      expect(await headlines()).toEqual([
        "🏆 Azul: Big Ben 4 · Mia 3 · Zoë 2 · Sam Jones 1",
        "🏆 Azul: Sam Jones 4 · Zoë 3 · Mia 2 · Big Ben 1",
        "🏆 Azul: Big 2 · Jones 1",
        "🏆 Azul: Jones 4 · Big 3",
      ]);
    });

    test("comes again when someone new fits the name, and is not about anyone who has another seat", async () => {
      const { ana } = table;
      const [bigBen] = await met("Big Ben");
      await answer(ana, await record(ana, "Azul", "Ben 1"), "Yes");
      await met("Ben K");
      expect((await record(bigBen, "Azul", "me 1, Ben 2")).text).toContain("“Ben” → Ben K?");
      await ana.pick(await record(ana, "Azul", "Ben 2"), "Ben K");
      expect((await record(ana, "Azul", "Ben 3")).text).toContain("\nBen K: 3");
      expect((await ana.run("/scores aliases")).text).toBe("Other names\n“Ben” → Ben K");
      expect((await record(bigBen, "Azul", "me 1, Big 2")).text).toContain("New guest: Big.");
    });

    test("is asked by an edit, /scores add and /scores match too", async () => {
      const { ana } = table;
      const [, , zoe] = await met("Big Ben", "Cara Mia", "Zoë 🦊");
      const game = await record(ana, "Azul", "me 1");
      const question = await ana.submit(await ana.press(game, "Edit"), { players: "Ana 1, Ben 2" });
      await ana.press(question, "Yes");
      await table.router.drain();
      expect(game.current.text).toContain("Big Ben: 2 🏆");
      expect((await answer(ana, await add(ana, "Cara 4 15 1", `${zoe} 3`), "Yes")).text).toMatch(
        /Zoë 🦊: 3 🏆\nCara Mia: \(15/,
      );

      const sheet = await answer(
        ana,
        await ana.run("/scores match", { player1: "Zoe", opponent: table.mod, rounds: 1 }),
        "Yes",
      );
      expect(sheet.labels.slice(0, 4)).toEqual(["Zoë 🦊's cards", "Mod's cards", "Round 1", "Details"]);
    });

    test("is asked once by an import, before Import is offered, and only about those known before", async () => {
      const { mod } = table;
      await met("Big Ben 🎲", "Zoë 🦊", "Cara Mia");
      await record(mod, "Wingspan", "me 1");
      const sheet = (...names) =>
        ["Date,Game,Name,Score", ...names.map((name, at) => `2021-01-01 20:00,Wingspn,${name},${at + 5}`)].join("\n");
      const question = await preview(mod, sheet("Ben", "Zoe", "Cara Mia", "Mia", "me", "Kimberly", "Kimberley"));
      expect(question.text).toContain("✅ Ben → Big Ben 🎲\n✅ Zoe → Zoë 🦊\n✅ Wingspn → Wingspan\nThe others");
      expect(question.labels).not.toContain("Import");

      const form = await mod.press(question, "Not quite");
      await mod.press(await mod.submit(form, { names: ["Ben → Big Ben 🎲", "Wingspn → Wingspan"] }), "Import");
      await mod.press(await preview(mod, sheet("Zoe", "Ben")), "Import");
      expect((await headlines()).slice(0, 2)).toEqual([
        "🏆 Wingspan: Kimberley 11 · Kimberly 10 · me 9 · Mia 8 · Cara Mia 7 · Zoe 6 +1 more",
        "🏆 Wingspan: Big Ben 🎲 6 · Zoe 5",
      ]);
    });

    test("adds no game twice if its answer shows that it is in the log, and Undo forgets the answer", async () => {
      const { mod } = table;
      await met("Big Ben");
      await record(mod, "Azul", "me 3, Big Ben 4");
      const imported = await importFile(mod, "Date,Game,Mod,Ben\n2021-08-31,Azul,3,4\n2021-08-30,Azul,1,5");
      expect(imported.text).toContain("Imported 1 game from games.csv (1 already known");
      await mod.press(imported, "Undo");
      expect(await headlines()).toEqual(["🏆 Azul: Big Ben 4 · Mod 3"]);
      expect((await mod.run("/scores aliases")).text).not.toContain("Big Ben");
    });

    test("skips a row if its answer would seat someone twice", async () => {
      await met("Big Ben");
      const shown = await settledPreview(table.mod, "Date,Ben,Big\n2021-01-01,4,3");
      expect(shown.text).toContain("Row 2: “Big Ben” sits twice");
    });

    test("about a file's many names is one form, and is not asked for Cardtable's own export", async () => {
      const owner = table.newServer();
      const names = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => `Q${letter}`);
      const sheet = (suffix, score = 1) =>
        ["Date,Name,Score", ...names.map((name, index) => `2021-01-${index + 1},${name}${suffix},${score}`)].join("\n");
      await importFile(owner, sheet(""));
      await importFile(table.mod, sheet(" 🎲"));
      const exported = await preview(table.mod, await exportFile(owner, "json"));
      expect((await table.mod.press(exported, "Import")).text).toContain("Imported 26 games");

      const form = await owner.press(await preview(owner, sheet(" 🦊", 2)), "Answer");
      expect(Object.values(form.values).flat()).toHaveLength(26);
      await owner.press(await owner.submit(form), "Import");
      expect((await owner.run("/scores stats", { player: "Qz" })).text).toContain("Played: 2 games");
    });

    test("leads to Fix it if the entry has a mistake that only the answer shows", async () => {
      const { ana } = table;
      await met("Big Ben");
      const refused = await ana.press(await record(ana, "Azul", "Ben 1, Big 2"), "Yes");
      expect(refused).toMatchObject({ isUpdate: true, text: expect.stringContaining("“Big Ben” sits twice") });
      expect((await ana.press(refused, "Fix it")).values.players).toBe("Ben 1, Big 2");
    });

    test("fits a message with twenty long names, each of which fits thirty", async () => {
      const { mod } = table;
      const words = [..."abcdefghijklmnopqrst"].map((letter) => letter.repeat(3));
      const long = (word, index) => `${word} ${"*".repeat(25)} ${index}`;
      const guests = words.flatMap((word, at) => range(1, at < 5 ? 30 : 1).map((index) => long(word, index)));
      for (const names of chunks(guests, 15)) await record(mod, "Azul", names.map((name) => `${name}:`).join(", "));
      let question = await record(mod, "Azul", words.join(", "));
      expect(question.menus).toHaveLength(4);
      question = await mod.press(question, "Yes");
      for (const word of words.slice(0, 5)) question = await mod.pick(question, word);
      expect(question.text).toMatch(/^Saved/);
      expect((await mod.press(await mod.run("/scores aliases"), "Last")).text.split("\n")).toHaveLength(3);
    });

    test("and its answer are part of a person's data, and go when they are erased", async () => {
      const { ana } = table;
      const ben = table.join("Big Ben", { username: "bkay" });
      await ben.run("/help");
      await answer(ana, await record(ana, "Azul", "me 1, Ben 2"), "Yes");
      const waiting = await record(ana, "Azul", "me 1, Big 2");
      expect(JSON.parse((await ben.run("/privacy export")).files[0].data).records).toEqual(
        expect.arrayContaining([
          expect.objectContaining({ username: "bkay" }),
          expect.objectContaining({ aliases: [{ name: "Ben", rivals: [] }] }),
        ]),
      );
      await ben.press(await ben.run("/privacy delete"), "Delete");
      expect((await ana.press(waiting, "Yes")).text).toContain("erased their data");
      for (const name of ["members", "players", "changes", "drafts"]) {
        const rows = await query(table.database, `select t::text from ${name} t where place_id = '${table.guildId}'`);
        expect(JSON.stringify(rows)).not.toMatch(new RegExp(`Ben|bkay|${ben.id}`));
      }
    });
  });

  describe("an alias", () => {
    test("goes with the Undo of its game, can be dropped, and is used by filters and files", async () => {
      const { ana, cara, mod } = table;
      await met("Big Ben");
      await ana.press(await answer(ana, await record(ana, "Azul", "Ben 1"), "Yes"), "Undo");
      const game = await answer(ana, await record(ana, "Azul", "Ben 2"), "Yes");
      await importFile(mod, "Date,ben\n2021-01-01,3");
      expect((await ana.run("/scores list", { player: "BEN" })).entries).toHaveLength(2);

      const listed = await cara.run("/scores aliases");
      const dropped = await cara.followUp(await cara.pick(listed, "Ben"));
      expect([dropped.text, listed.current.menus]).toEqual(["Big Ben no longer answers to Ben.", []]);
      expect((await cara.pick(listed, "Ben")).text).toContain("dropped already");
      expect((await record(ana, "Azul", "Ben 4")).labels[0]).toBe("Yes");
      expect((await ana.press(game, "Undo")).text).toContain("took back a game");
      expect((await cara.press(dropped, "Undo")).text).toBe("Cara gave Big Ben the other name Ben.");
      expect((await cara.press(dropped, "Undo")).text).toContain("already undone");
    });

    test("moves with the JSON export, unless the name means someone there", async () => {
      const { ana, mod } = table;
      await record(ana, "Settlers of Catan", "Big Ben 1, Cara Mia 2");
      await answer(ana, await record(ana, "Catan", "Ben 3, Cara 4"), "Yes");
      const [file, owner] = [await exportFile(mod, "json"), table.newServer()];
      await record(owner, "Go", "Cara");
      const imported = await importFile(owner, file);
      const aliases = async () => (await owner.run("/scores aliases")).text.split("\n").slice(1);
      expect(await aliases()).toEqual(["“Ben” → Big Ben", "“Catan” → Settlers of Catan"]);
      await owner.press(imported, "Undo");
      expect(await aliases()).toEqual([]);
      expect((await preview(owner, String(file).replace('"name":"Ben"', '"name":7'))).text).toMatch(/^aliases: /);
    });

    test("is not needed for a filter, a head-to-head or a username", async () => {
      const { ana, mod } = table;
      const ben = table.join("Big Ben 🎲", { username: "bkay" });
      await met("Ben Jones");
      await record(ana, "Azul", `me 1, ${ben} 2`);
      await record(ana, "Azul", "me 1, @BKay 3");
      await importFile(mod, "Date,Ana,@bkay\n2021-01-01,3,4");
      expect((await ana.run("/scores stats", { versus: "Ben" })).text).toContain("Ana vs Big Ben 🎲 · 3 games");
    });
  });

  describe("a new guest", () => {
    test("is said to be a known guest by a player of that game, and Undo parts them again", async () => {
      const { ana, ben, cara } = table;
      await record(ana, "Azul", "me 1, Robert 2");
      const game = await record(ana, "Azul", `${ben} 1, Bob 3`);
      const form = await ben.press(game, "Who is Bob?");
      expect(form.inputs.known.options.map(({ label }) => label)).toEqual(["Ana", "Robert"]);
      expect((await cara.submit(form, { known: ["Robert"] })).text).toContain("Only someone else who played");
      expect((await ben.submit(form)).text).toContain("Pick one person");
      expect((await ben.submit(form, { known: ["Robert"], member: [cara] })).text).toContain("Pick one person");
      expect((await ben.submit(form, { member: [table.join("Bot", { isBot: true })] })).text).toContain("is a bot");
      expect((await ben.submit(form, { member: [ben] })).text).toContain("cannot be one person");

      const merged = await ben.submit(form, { known: ["Robert"] });
      expect([merged.isUpdate, merged.text]).toEqual([
        true,
        expect.stringMatching(/^Bob is Robert from now on.*Robert: 3/s),
      ]);
      expect((await ben.submit(form, { known: ["Robert"] })).text).toContain("no longer in this game");
      expect((await ana.run("/scores stats", { player: "Bob" })).text).toContain("2 wins in 2 games");
      await ben.press(merged, "Undo");
      expect([await ranked(), (await ana.run("/scores aliases")).menus]).toEqual([["Ana", "Ben", "Bob", "Robert"], []]);
    });

    test("can be named, and a new title's rule set, in any order, until they have a second game", async () => {
      const { ana, ben } = table;
      const lowest = await ana.press(await record(ana, "Golf", "me 1, Bob 1, Kim 5"), "Lowest wins");
      const named = await ana.submit(await ana.press(lowest, "Who are they?"), { guest: ["Bob"], member: [ben] });
      expect((await ana.pick(named, "Ben")).labels.at(-1)).toBe("Who is Kim?");
      expect((await record(ana, "Golf", "me 1, Kim 2")).labels).toEqual(["Edit", "Undo", "Again"]);
      expect((await ana.run("/scores show", { number: 1 })).labels).toEqual(["Edit", "Remove", "Again"]);
    });

    test("is not offered once an edit has taken them and the new title away", async () => {
      const { ana } = table;
      await record(ana, "Azul", "me 1, Kim 2");
      const form = await ana.press(await record(ana, "Go", "me 1, Bob 2"), "Edit");
      const { labels } = await ana.submit(form, { game: "Azul", players: "me 3, Kim 4" });
      expect(labels).toEqual(["Edit", "Undo", "Remove", "Again"]);
    });

    test("is claimed by a member only with another player's word", async () => {
      const { ana, cara } = table;
      const game = await record(ana, "Azul", "me 1, Caz 2");
      const question = await cara.submit(await cara.press(game, "Who is Caz?"), { member: [cara] });
      expect([question.isPrivate, await ranked()]).toEqual([false, ["Ana", "Caz"]]);
      await ana.press(question, "Same person");
      expect(await ranked()).toEqual(["Ana", "Cara"]);
    });

    test("on a sheet is given to a member too", async () => {
      const { ana, ben } = table;
      const sheet = await ana.run("/scores match", { player2: "Benjy" });
      const taken = await ana.submit(await ana.press(sheet, "Who is Benjy?"), { member: [ben] });
      expect((await ben.press(taken, "Ben's cards")).title).toBe("Round 1: Ben's cards");
    });
  });

  describe("a member who turns up with a guest's name", () => {
    test("is asked about once, in public, and cannot confirm it, nor can a stranger", async () => {
      const { ana, cara } = table;
      await record(ana, "Azul", "me 1, Ben 2");
      const ben = table.join("Big Ben");
      const [first, second] = await Promise.all([ben.run("/help"), ben.run("/guess start")]);
      expect([...(await followUpsOf(first)), ...(await followUpsOf(second))]).toHaveLength(1);
      const question = await ben.followUp(first.exchange.followUps[0] ? first : second);
      expect(question).toMatchObject({
        isPrivate: false,
        text: expect.stringMatching(/Is Big Ben \(@user\d+\) the guest Ben, who has 1 game here\?/),
      });

      await record(ben, "Go", "Ben 1, Kim 2");
      for (const member of [ben, cara])
        expect((await member.press(question, "Same person")).text).toContain("Only someone else");
      expect((await cara.press(question, "Two people")).isPrivate).toBe(true);
      expect((await ben.press(question, "Two people")).text).toContain("stay two people");
      expect(await followUpsOf(await Object.assign(ben, { name: "Ben 🎲" }).run("/help"))).toEqual([]);
      expect(await ranked()).toEqual(["Ana", "Ben", "Kim"]);
    });

    test("is not asked about if they have played that guest, but is after taking such a name", async () => {
      const { ana, ben } = table;
      await record(ana, "Azul", "me 1, Ben 2, Kim 3");
      expect(await followUpsOf(await record(ben, "Azul", "me 1, Ben 2"))).toEqual([]);
      expect(await followUpsOf(await Object.assign(ben, { name: "Kim" }).run("/help"))).toEqual([
        expect.stringContaining("guest **Kim**"),
      ]);
    });

    test("waits for a later reply when several come at once", async () => {
      const { ana } = table;
      const names = ["Kim", "Lou", "Max", "Ned", "Oz"];
      await record(ana, "Azul", names.join(", "));
      const mentioning = await record(ana, "Azul", names.map((name) => table.join(`${name} 🎲`)).join(", "));
      expect(await followUpsOf(mentioning)).toHaveLength(3);
      expect(await followUpsOf(await ana.run("/scores list"))).toHaveLength(2);
      expect(await followUpsOf(await ana.run("/scores list"))).toHaveLength(0);
    });
  });

  test("in a chat of two, `you` is the other person, if Discord names them or once they have been seen", async () => {
    const inChat = (fields) => table.ana.inChat({ id: snowflake(), type: 1, installer: table.ana.id, ...fields });
    const people = [table.ana, table.ben];
    expect((await record(inChat({ people }), "Go", "me 1, you 2", { winner: "you" })).text).toContain("\nBen: 2 🏆");
    expect((await record(inChat({ people, type: 3 }), "Go", "me 1, you 2")).text).toContain("can't tell who “you” is");

    const ana = inChat({});
    expect((await add(ana, "me 1", "you 2")).text).toContain("can't tell who “you” is");
    await ana.run("/scores match", { opponent: table.ben });
    expect((await add(ana, "me 1", "You 2")).text).toContain("\nBen: 2 🏆");
  });
});
