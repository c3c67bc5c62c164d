import { describe, expect, test } from "vitest";
import { ENGINES, everyTable } from "../../support/databases.ts";
import { correctHand, enterRound, standings, wholeLog } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

const RULEBOOK_HAND = "yellow 5 8 10; w: w; green w 3 5 7; red ww 2 3 5 7 8 10";

const IMPOSSIBLE = [
  ["red 1 5", "There is no card 1"],
  ["red 11", "There is no card 11"],
  ["blue 2-6 5", "The blue 5 is there twice"],
  ["green ww x w", "There is no fourth green wager"],
  ["red 2; r: 3", "The colour red is there twice"],
  ["2;2;2;2;2;2;2", "Too many colours"],
  ["red x2 5", "could be a count of wagers"],
  ["red 2-5-8", "could be single cards or a run"],
];

describe.each(ENGINES)("real Lost Cities (%s)", (engine) => {
  const table = useTable(engine);
  const open = (options) => table.ana.run("/scores match", { opponent: table.ben, ...options });

  test("calc scores the rulebook's hand privately and stores none of it", async () => {
    await table.ana.run("/scores list");
    const before = await everyTable(table.database);
    const reply = await table.ana.run("/scores calc", { hand: RULEBOOK_HAND });
    expect(reply).toMatchObject({
      isPrivate: true,
      text: expect.stringMatching(/= 3\n.*= -40\n.*= -10\n.*\(35 - 20\) × 3 \+ 20 = 65\nTotal: 18$/),
    });
    expect(await everyTable(table.database)).toEqual(before);
  });

  test.each(IMPOSSIBLE)("calc refuses %s by name, with Fix it", async (hand, reason) => {
    const refused = await table.ana.run("/scores calc", { hand });
    expect(refused.text).toContain(reason);
    const form = await table.ana.press(refused, "Fix it");
    expect(form.values).toEqual({ hand });
    expect((await table.ana.submit(form, { hand: "9 10" })).text).toContain("Total: -1");
  });

  test.each([
    ...IMPOSSIBLE,
    ["purple 5", "There is no purple in a match of 5 colours"],
    ["2;2;2;2;2;2", "Too many colours"],
    ["white 9 4", "Both players have the white 9"],
    ["white ww", "The two players have 4 white wagers"],
  ])("a round refuses %s by name, and Fix it brings back what was typed", async (hand, reason) => {
    const { ana, ben } = table;
    const sheet = await enterRound(ben, await open(), 1, { player2: "white ww 9" });
    const refused = await enterRound(ana, sheet, 1, { player1: hand });
    expect(refused).toMatchObject({ isPrivate: true, text: expect.stringContaining(reason) });
    const form = await ana.press(refused, "Fix it");
    expect(form.values).toEqual({ player1: hand, player2: "white ww 9" });
    expect(await ana.submit(form, { player1: "18" })).toMatchObject({ isPrivate: true, isUpdate: true, controls: [] });
    await table.router.drain();
    expect(sheet.current.text).toContain("Round 1: 18 vs -33");
  });

  test("enters the log only when no field is blank, in any order of rounds", async () => {
    const { ana } = table;
    const sheet = await open({ rounds: 2, colours: 6 });
    expect(sheet.labels).toEqual(["Ana's cards", "Ben's cards", "Round 1", "Round 2", "Details", "Discard"]);
    await enterRound(ana, sheet, 2, { player1: RULEBOOK_HAND, player2: "purple w 6-10" });
    const waiting = await enterRound(ana, sheet, 1, { player1: "= 8" });
    expect([waiting.isUpdate, await wholeLog(ana)]).toEqual([true, []]);
    expect(waiting.text).toBe(
      "Ana vs Ben\nRound 1: 8 vs …\nRound 2: 18 vs 40\nTotal: 26 vs 40.\nWaiting for Ben's cards in round 1.",
    );
    expect((await table.ben.run("/scores match")).text).toBe(waiting.text);

    table.at("2021-08-31T15:00Z");
    const done = await enterRound(ana, sheet, 1, { player2: "0" });
    expect([done.labels, await wholeLog(ana)]).toEqual([
      ["Rematch", "Details", "Undo", "Round 1", "Round 2", "Correct a hand"],
      ["🏆 Lost Cities: Ben 40 · Ana 26", "1. 26 vs 40, winner player(s): 2 (@2021-08-31 15:00)"],
    ]);
    expect((await ana.run("/scores show", { number: 1 })).files[0].description).toBe(
      "Score sheet of Ana against Ben. Round 1: 8 vs 0. Round 2: 18 vs 40. Total: 26 vs 40. Ben wins by 14!",
    );
    expect((await ana.run("/scores match")).text).toContain("no open match");
    expect((await ana.press(sheet, "Discard")).text).toContain("finished and in the log");
    expect((await enterRound(ana, await ana.run("/scores edit", { number: 1 }), 1, { player2: "" })).text).toContain(
      "cannot be blank",
    );
  });

  test("a field that equals its own prefill changes nothing, and a clash is not silent", async () => {
    const { ana, ben } = table;
    const sheet = await enterRound(ana, await open({ rounds: 1, date: "yesterday" }), 1, {
      player1: "red 5\nblue 6",
      player2: "2",
    });
    const [anas, bens, late] = await Promise.all([ana, ben, ben].map((person) => person.press(sheet, "Round 1")));
    await ana.submit(anas, { player1: "30" });
    expect((await ben.submit(bens, { player1: "red 5\r\nblue 6", player2: "30" })).text).toContain(
      "Total: 30 vs 30. A draw!",
    );
    expect((await ben.submit(late, { player1: "1" })).text).toContain("the hand of “Ana” is now “30”");
    expect(await wholeLog(ana)).toEqual([
      "⚖️ Lost Cities: Ana 30 · Ben 30",
      "1. 30 vs 30, winner player(s): 1, 2 (@2021-08-30 12:00)",
    ]);
    expect(await standings(ana)).toEqual(["1. Ana · 0 wins in 1 game · 0%", "1. Ben · 0 wins in 1 game · 0%"]);
  });

  test("Discard and Undo are for the match's own people", async () => {
    const { ana, ben, cara } = table;
    const sheet = await enterRound(ana, await open(), 1, { player1: "5" });
    for (const label of ["Ana's cards", "Round 2", "Details", "Discard"])
      expect((await cara.press(sheet, label)).text).toContain("or a moderator");
    const discarded = await ben.press(sheet, "Discard");
    expect([discarded.files, discarded.embeds]).toEqual([[], []]);
    expect((await ana.press(sheet, "Round 2")).text).toContain("already discarded");
    expect((await ana.press(discarded, "Undo")).text).toContain("Round 1: 5 vs …");
  });

  test("takes two different players", async () => {
    const { ana } = table;
    for (const options of [
      { rounds: 2 },
      { player2: "me" },
      { opponent: ana },
      { opponent: ana, player1: "A", player2: "B" },
    ])
      expect((await ana.run("/scores match", options)).text).toContain("A match takes two");
    expect((await ana.run("/scores match", { player1: "Sam", player2: "sam" })).text).toContain("sits twice");
    expect((await ana.run("/scores match", { player1: "Sam" })).text).toContain("Sam vs Ana");
    expect((await open({ player1: "Sam" })).text).toContain("Sam vs Ben");
    expect((await open({ player2: "Kim" })).text).toContain("Ben vs Kim");
    expect((await open({ opponent: table.join("Cardtable", { isBot: true }) })).text).toContain("“Cardtable” is a bot");
  });

  test("a second match between the same two is offered the first, and several open ones are picked from", async () => {
    const { ana, ben } = table;
    await enterRound(ana, await open(), 1, { player1: "5", player2: "3" });
    const offer = await ben.run("/scores match", { opponent: ana, rounds: 1, date: "yesterday" });
    expect(offer).toMatchObject({ isPrivate: true, text: expect.stringContaining("1 of 3 rounds done") });
    expect(await ben.press(offer, "Continue")).toMatchObject({
      isPrivate: false,
      text: expect.stringContaining("Round 1: 5 vs 3"),
    });

    const answers = await Promise.all([1, 2].map(() => ben.press(offer, "New match")));
    expect(answers.map(({ isPrivate }) => isPrivate).sort()).toEqual([false, true]);
    const choice = await ana.run("/scores match");
    expect(choice.controls[0].options).toHaveLength(2);
    expect((await ana.pick(choice, "2.")).text).toContain("Round 1: 5 vs 3");
    await enterRound(ana, await ana.pick(choice, "1."), 1, { player1: "1", player2: "2" });
    expect((await wholeLog(ana))[1]).toBe("1. 1 vs 2, winner player(s): 2 (@2021-08-30 12:00)");
  });

  describe("Fix it leaves one sheet in the channel", () => {
    const fix = async (refused, player1) => {
      const reply = await table.ana.submit(await table.ana.press(refused, "Fix it"), { player1 });
      await table.router.drain();
      return reply;
    };

    test("after a second mistake", async () => {
      const sheet = await open();
      const fixed = await fix(
        await fix(await enterRound(table.ana, sheet, 1, { player1: "red 1" }), "red 11"),
        "red 10",
      );
      expect([fixed.isPrivate, fixed.exchange.followUps, sheet.current.files.length]).toEqual([true, [], 1]);
      expect(sheet.current.text).toContain("Round 1: -10 vs …");
    });

    test("when Discord no longer lets it be edited", async () => {
      const sheet = await open();
      const refused = await enterRound(table.ana, sheet, 1, { player1: "red 1" });
      table.at("2021-08-31T13:52Z");
      refused.exchange.isExpired = true;
      const fixed = await fix(refused, "red 10");
      expect(fixed).toMatchObject({
        isPrivate: true,
        controls: [],
        text: expect.stringContaining("Round 1: -10 vs …"),
      });
      expect([fixed.exchange.followUps, (await table.ana.press(sheet, "Ana's cards")).title]).toEqual([
        [],
        "Round 2: Ana's cards",
      ]);
    });

    test("when it was deleted", async () => {
      const sheet = await open();
      const refused = await enterRound(table.ana, sheet, 1, { player1: "red 1" });
      sheet.message.isDeleted = true;
      expect(await table.ana.followUp(await fix(refused, "red 10"))).toMatchObject({
        isPrivate: false,
        labels: expect.arrayContaining(["Ben's cards"]),
      });
    });
  });

  test("both hands' mistakes are named at once, as they were typed", async () => {
    const refused = await enterRound(table.ana, await open(), 1, {
      player1: "3 -40 -10 65",
      player2: "Rde 5; blue 4 4",
    });
    expect(refused.text.split("\n\n")).toEqual([
      expect.stringMatching(/^“Ana”: “3 -40 -10 65” could be scores or cards.*`= 3 - 40 - 10 \+ 65`/),
      expect.stringMatching(/^“Ben”: “Rde” is not a card/),
      expect.stringMatching(/^“Ben”: The blue 4 is there twice/),
    ]);
  });

  test("the fullest sheet, with the longest names, fits", async () => {
    const names = { player1: "*".repeat(32), player2: `ע${"🂡".repeat(31)}` };
    let sheet = await table.ana.run("/scores match", { ...names, rounds: 5, colours: 6 });
    expect((await table.ana.run("/scores match", names)).labels).toContain("Continue");
    const hand = (cards) => [..."ybwgrp"].map((colour) => `${colour}: ${cards}`).join("\n");
    for (const round of [1, 2, 3, 4, 5])
      sheet = await enterRound(table.ana, sheet, round, { player1: hand("www 2-9"), player2: hand("10") });
    expect(sheet.text).toContain("Total: 3480 vs -300");
    // The stand-in turns away any form that is over a limit.
    for (const label of ["Round 1: *", "Round 5: \u2068ע"])
      expect((await correctHand(table.ana, sheet, label)).labels).toHaveLength(5);
  });
});
