import { describe, expect, test } from "vitest";
import { ENGINES } from "../../support/databases.ts";
import { snowflake } from "../../support/discord/loopback.ts";
import { add, correctHand, enterRound, tapCards, wholeLog } from "../../support/play.ts";
import { redeliver, useTable } from "../../support/table.ts";

const W = "Wager";
/** The rulebook's example, which scores 18. */
const RULEBOOK_CARDS = { yellow: [5, 8, 10], white: [W], green: [W, 3, 5, 7], red: [W, W, 2, 3, 5, 7, 8, 10] };
const offered = (form, colour) => form.inputs[colour].options.map(({ label }) => label).join(" ");

describe.each(ENGINES)("a game night, tapped (%s)", (engine) => {
  const table = useTable(engine);
  const open = (options) => table.ana.run("/scores match", { opponent: table.ben, ...options });

  test.each(["a new server", "a chat between two people"])("three rounds and a rematch in %s", async (place) => {
    const chat = { id: snowflake(), type: 1, installer: table.ana.id };
    const [ana, ben] = [table.ana, table.ben].map((person) =>
      place === "a new server" ? person : person.inChat(chat),
    );
    const sheet = await ana.run("/scores match", { opponent: ben });

    // Each enters their own.
    await tapCards(ana, sheet, "Ana", RULEBOOK_CARDS);
    expect((await tapCards(ben, sheet, "Ben", { blue: [W, 6, 7, 8, 9] })).text).toBe(
      "Ana vs Ben\nRound 1: 18 vs 20\nTotal: 18 vs 20. Ben leads by 2.\nBen starts round 2.",
    );
    // One enters both.
    await tapCards(ben, sheet, "Ana", { green: [3, 9, 10] });
    expect((await tapCards(ben, sheet, "Ben", {})).text).toContain("All level.\nEither of you starts round 3.");
    // Both enter at once.
    const forms = await Promise.all([ana.press(sheet, "Ana's cards"), ben.press(sheet, "Ben's cards")]);
    await Promise.all([ana.submit(forms[0], { red: [8, 9, 10] }), ben.submit(forms[1], { red: [W, 7] })]);

    const finished = await ben.press(sheet, "Ben's cards");
    expect(finished.text).toContain(
      "Total: 27 vs -6. Ana wins by 33!\nWins so far: Ana 1, Ben 0\nRatings: Ana 1008 (+8) · Ben 992 (-8)\nIn the log as game 1",
    );
    const rematches = await Promise.all([ana, ben].map((person) => person.press(finished, "Rematch")));
    const [rematch, ...others] = rematches.filter(({ isPrivate }) => !isPrivate);
    expect([rematch.isUpdate, others]).toEqual([false, []]);
    for (const _ of [1, 2, 3]) for (const name of ["Ana", "Ben"]) await tapCards(ben, rematch, name, {});
    expect(rematch.current.text).toContain("A draw!\nWins so far: Ana 1, Ben 0 (1 tied)");
    expect(await wholeLog(ana)).toHaveLength(4);
  });

  test("the form has each colour's cards, but not the opponent's", async () => {
    const { ana, ben } = table;
    const sheet = await open();
    const first = await ana.press(sheet, "Ana's cards");
    expect(first.labels).toEqual(["🟡 Yellow", "🔵 Blue", "⚪ White", "🟢 Green", "🔴 Red"]);
    expect(offered(first, "red")).toBe("Wager Wager Wager 2 3 4 5 6 7 8 9 10");
    const early = await ben.press(sheet, "Ben's cards");

    await ana.submit(first, { ...RULEBOOK_CARDS, blue: offered(first, "blue").split(" ") });
    const second = await ben.press(sheet, "Ben's cards");
    expect([offered(second, "red"), second.inputs.blue]).toEqual(["Wager 4 6 9", undefined]);
    // Phones cache a form by its id.
    expect(second.customId).not.toBe(early.customId);
  });

  test("six colours work, on a sheet and in calc", async () => {
    const { ana } = table;
    const cards = { yellow: [10], red: ["Red 9", "Purple wager", "Purple 9", "Purple 10"] };
    expect((await tapCards(ana, await open({ colours: 6 }), "Ana", cards)).text).toContain("Round 1: -23 vs …");
    expect(await ana.submit(await ana.run("/scores calc", { colours: 6 }), cards)).toMatchObject({
      isPrivate: true,
      text: expect.stringMatching(/`purple w 9 10`.*\nTotal: -23$/),
    });
    expect((await ana.submit(await ana.run("/scores calc"), RULEBOOK_CARDS)).text).toMatch(/Total: 18$/);
  });

  test.each([
    ["one card", [8], "Both players have the red 8"],
    ["the last wagers", [W, W], "The two players have 4 red wagers"],
  ])("two picks of %s at the same moment store one, and the other keeps the rest", async (_, red, reason) => {
    const people = [table.ana, table.ben];
    const sheet = await open();
    const forms = await Promise.all(people.map((person) => person.press(sheet, `${person.name}'s cards`)));
    const answers = await Promise.all(
      people.map((person, seat) => person.submit(forms[seat], { red, blue: [seat + 2] })),
    );
    const late = answers.findIndex(({ isPrivate }) => isPrivate);
    expect([answers[late].text, answers[1 - late].isPrivate]).toEqual([expect.stringContaining(reason), false]);
    expect((await people[0].run("/scores match")).text).toContain(
      `Waiting for ${people[late].name}'s cards in round 1`,
    );

    const again = await people[late].press(answers[late], "Fix it");
    expect(again.values).toMatchObject({ red: red.slice(1), blue: [String(late + 2)] });
    await people[late].submit(again);
    await table.router.drain();
    expect(sheet.current.text).toContain("starts round 2");
  });

  test("a hand counts once, however often it is sent, and another person's is not replaced in silence", async () => {
    const { ana, ben } = table;
    const sheet = await open();
    const [form, bens] = await Promise.all([ana, ben].map((person) => person.press(sheet, "Ana's cards")));
    await redeliver(table, await ana.submit(form, { red: [10] }));
    expect((await ana.submit(form, { red: [10] })).text).not.toContain("Round 2");
    expect((await ben.submit(bens, { red: [9] })).text).toContain("the hand of “Ana” is now “red 10”");
    expect((await table.cara.submit(form, { red: [2] })).text).toContain("or a moderator");
  });

  describe("there is a way out that retypes nothing, from", () => {
    const playRound = async (sheet, second = "Ben") => {
      await tapCards(table.ana, sheet, "Ana", RULEBOOK_CARDS);
      return tapCards(table.ana, sheet, second, { blue: [9, 10] });
    };

    test("a wrong card, also once the match is logged", async () => {
      const { ana, ben } = table;
      const sheet = await playRound(await open({ rounds: 1 }));
      const form = await correctHand(ben, sheet, "Round 1: Ana");
      expect(form.values.red.join(" ")).toBe("Wager Wager 2 3 5 7 8 10");
      expect((await ben.submit(form, { yellow: [5, 9, 10] })).text).toContain("Total: 19 vs -1");
      expect((await ana.run("/scores show", { number: 1 })).text).toMatch(
        /Round 1: 19 vs -1\nAna: yellow 5 9 10; white w;.*Last changed by Ben/s,
      );
    });

    test("a wrong total, or cards without colours, which open as they were typed", async () => {
      const sheet = await enterRound(table.ana, await open(), 1, { player1: "57", player2: "w 5 8" });
      for (const name of ["Ana", "Ben"]) {
        expect((await correctHand(table.ana, sheet, `Round 1: ${name}`)).values).toEqual({
          player1: "57",
          player2: "w 5 8",
        });
      }
    });

    test("Correct a hand, pressed by mistake", async () => {
      const sheet = await enterRound(table.ana, await open(), 1, { player1: "57" });
      const hands = await table.ana.press(sheet, "Correct a hand");
      expect([hands.isUpdate, hands.labels]).toEqual([true, ["Round 1: Ana", "Back"]]);
      expect((await table.ana.press(hands, "Back")).labels).toContain("Ben's cards");
    });

    test.each([3, 1])("a wrong opponent and a wrong date, in a match of %i rounds", async (rounds) => {
      const { ana, ben, cara } = table;
      const sheet = await playRound(await open({ rounds }));
      const form = await ana.press(sheet, "Details");
      expect(form.values).toMatchObject({ game: "Lost Cities", players: "Ana: \nBen: ", date: "2021-08-31 13:37" });
      const refused = await ana.submit(form, { players: "Ana, Ben, Cara", date: "yesterdy" });
      expect(refused.text).toMatch(
        /^Players: This game has a sheet, so it takes 2 names.*\n\n“yesterdy” is not a date/,
      );

      await (rounds > 1 ? cara.press(sheet, "Details") : cara.run("/help"));
      await ana.submit(await ana.press(refused, "Fix it"), { players: "Ana, @Cara", date: "yesterday" });
      await table.router.drain();
      expect(sheet.current.text).toMatch(/^Ana vs Cara\nRound 1: 18 vs -1/m);
      expect((await ben.press(sheet, "Details")).text).toContain("or a moderator");
      if (rounds > 1) await cara.press(sheet, "Finish now");
      expect(await wholeLog(ana)).toEqual([
        "🏆 Lost Cities: Ana 18 · Cara -1",
        "1. 18 vs -1, winner player(s): 1 (@2021-08-30 12:00)",
      ]);
    });

    test("a misspelt name, which is then forgotten unless it has another game", async () => {
      const { ana } = table;
      await add(ana, "Kim 1");
      let sheet = await playRound(await ana.run("/scores match", { player2: "Tmo" }), "Tmo");
      for (const players of ["Ana, Kim", "Ana, Tom"])
        sheet = await ana.submit(await ana.press(sheet, "Details"), { players });
      expect(sheet.text).toMatch(/^Ana vs Tom\nRound 1: 18 vs -1.*New guest: Tom/s);
      expect((await ana.suggest("/scores match", "player2", "m")).map(({ name }) => name)).toEqual([
        "me",
        "Kim",
        "Tom",
      ]);
    });

    test("hands under the wrong names", async () => {
      const { ana } = table;
      const form = await ana.press(await playRound(await open()), "Details");
      expect((await ana.submit(form, { players: "Ana 19, Ben" })).text).toContain("Correct a score on the sheet");
      expect((await ana.submit(form, { players: "Ben, Ben" })).text).toContain("sits twice");
      expect((await ana.submit(form, { players: "Ben, Ana" })).text).toContain("Ben leads by 19");
    });

    test("a tie, which a person breaks without touching the hands", async () => {
      const { ana } = table;
      const sheet = await enterRound(ana, await open({ rounds: 1, date: "now" }), 1, {
        player1: "red 9 10",
        player2: "-1",
      });
      const broken = await ana.submit(await ana.press(sheet, "Details"), {
        players: "Ana -1, Ben",
        winner: "Ben",
        note: "Coin",
      });
      expect(broken.text).toMatch(/Total: -1 vs -1\. Ben wins!\nWins so far: Ana 0, Ben 1.*📝 Coin/s);
      expect((await ana.press(broken, "Round 1")).values.player1).toBe("red 9 10");
    });

    test("a match cut short, and from cutting it short by mistake", async () => {
      const { ana, ben, cara } = table;
      const blank = await open();
      expect(blank.labels).not.toContain("Finish now");
      const sheet = await tapCards(ben, await playRound(blank), "Ben", { red: [10] });
      expect((await cara.press(sheet, "Finish now")).text).toContain("or a moderator");
      const finished = await ana.press(sheet, "Finish now");
      expect(finished.text).toMatch(
        /Ana wins by 19!.*Finished after 1 of 3 rounds. A round with only one hand is left out/s,
      );
      expect((await ana.press(sheet, "Finish now")).text).toContain("finished and in the log");
      expect((await wholeLog(ana))[0]).toBe("🏆 Lost Cities: Ana 18 · Ben -1");

      for (const label of ["Play on", "Rematch"])
        expect((await cara.press(finished, label)).text).toContain("or a moderator");
      expect([(await ben.press(finished, "Play on")).text, await wholeLog(ana)]).toEqual([
        `Ben reopened a sheet.\n${sheet.text}`,
        [],
      ]);
      expect((await ben.press(finished, "Play on")).text).toContain("already undone");

      const again = await ana.press(sheet, "Finish now");
      await enterRound(ana, again, 1, { player1: "7" });
      expect((await ana.press(again, "Play on")).text).toContain("been changed since");
    });
  });
});
