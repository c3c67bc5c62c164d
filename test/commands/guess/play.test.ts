import { describe, expect, test } from "vitest";
import { ENGINES } from "../../support/databases.ts";
import { pressAll } from "../../support/play.ts";
import { redeliver, useTable } from "../../support/table.ts";

describe.each(ENGINES)("Guess a Card (%s)", (engine) => {
  const table = useTable(engine);
  const deal = (suit, number, options) => {
    table.stack(suit, number);
    return table.ana.run("/guess start", options);
  };

  test("a typed game: every guess is called, and the result names and shows the card", async () => {
    const { ana } = table;
    expect((await deal(2, 1)).text).toMatch(
      /Welcome to Guess a Card.*\n.*name:Ana.*\nAna, which suit.*\nPoints: 40 · Attempts left: 3 · A miss costs 5/,
    );
    const missed = await ana.run("/guess suit", { suit: "H" });
    expect(missed.text).toContain("Hearts is wrong (-5)\nPoints: 35 · Attempts left: 2 · A miss costs 10");
    expect(missed.labels).toEqual(["Diamonds", "Clubs", "Spades"]);
    expect((await ana.run("/guess suit", { suit: "♦️" })).text).toContain("Diamonds is right");
    const hinted = await ana.run("/guess number", { number: "q" });
    expect(hinted.text).toContain("it is lower than 12 (Queen)\n");
    expect(hinted.labels.join(" ")).toBe("A 2 3 4 5 6 7 8 9 10 J");

    const result = await ana.run("/guess number", { number: "ace" });
    expect(result.text).toMatch(/You won, Ana! The card was the Ace of Diamonds\..*Score: 33/s);
    expect(result.labels).toEqual(["Play again", "Stop", "Daily card"]);
    expect(result.files[0]).toMatchObject({ filename: "card.png", description: "Ace of Diamonds" });
    expect(result.embeds[0].thumbnail).toEqual({ url: "attachment://card.png" });
    expect(result.files[0].data.toString("latin1", 1, 4)).toBe("PNG");
  });

  test("a click redraws in place with one call to Discord, and Play again clears the picture", async () => {
    const board = await deal(3, 7);
    const calls = table.discord.calls;
    const result = await pressAll(table.ana, board, ["Clubs", "7"]);
    expect([result.isUpdate, table.discord.calls - calls]).toEqual([true, 2]);
    const again = await table.ana.press(result, "Play again");
    expect([again.files, again.embeds, again.labels.length]).toEqual([[], [], 4]);
  });

  test("a third suit miss names the suit, and running out of points loses with no hint", async () => {
    const board = await pressAll(table.ana, await deal(4, 13), ["Hearts", "Diamonds", "Clubs"]);
    expect(board.text).toContain("the suit is Spades\nPoints: 10");
    const result = await pressAll(table.ana, board, ["A", "2", "3"]);
    expect(result.text).toMatch(/You lost.*higher than 2\n❌ 3 is wrong \(-12\)\nScore: -10/s);
    expect(result.text).toContain("higher than 1 (Ace)\n");
    expect((await table.ana.press(result, "Stop")).text).toContain("Games played: 1\nGames won: 0\nHighest score: -10");
    expect((await table.ana.press(result, "Stop")).text).toContain("already ended");
  });

  test.each([
    [7, ["C", "7"], "Perfect play."],
    [13, ["H", "D", "S", "7", "10", "12"], "Perfect play, bad luck."],
    [7, ["C", "K", "7"], "7 was a better guess than King: 10.9 points more on average."],
    [13, ["C", "K"], "Lucky! 7 was a better guess than King: 10.9 points more on average."],
    [7, ["H", "H", "C", "7"], "Clubs was a better guess than Hearts again: 8.3 points more on average."],
  ])("the review of the %i of Clubs, guessed as %j", async (number, guesses, review) => {
    let reply = await deal(3, number);
    for (const guess of guesses) {
      const phase = reply.text.includes("which suit") ? "suit" : "number";
      reply = await table.ana.run(`/guess ${phase}`, { [phase]: guess });
    }
    expect(reply.text.split("\n").at(-1)).toBe(review);
  });

  test("mistakes are private and cost nothing, but a valid guess typed twice is a second miss", async () => {
    const { ana } = table;
    expect((await ana.run("/guess suit", { suit: "H" })).text).toContain("no game running");
    await deal(4, 1);
    for (const [command, options, reason] of [
      ["/guess suit", { suit: "@everyone" }, "“@everyone” is not a suit"],
      ["/guess number", { number: "7" }, "The suit comes first"],
      ["/guess start", { name: "R2D2" }, "letters only"],
    ]) {
      expect(await ana.run(command, options)).toMatchObject({ isPrivate: true, text: expect.stringContaining(reason) });
    }
    await ana.run("/guess suit", { suit: "h" });
    expect((await ana.run("/guess suit", { suit: "hearts" })).text).toContain("Points: 25");
  });

  test("a name is remembered, and an unfinished game comes back as private as it was", async () => {
    const { ana } = table;
    await deal(1, 1, { name: "Zoë", private: true });
    expect((await ana.run("/guess suit", { suit: "S" })).isPrivate).toBe(true);
    expect((await ana.run("/guess stop")).text).toContain("Games played: 0\nGames won: 0\nHighest score: none yet");
    expect(await ana.run("/guess start")).toMatchObject({
      isPrivate: true,
      text: expect.stringMatching(/Zoë, which suit.*Points: 35/s),
    });
  });

  test("four clicks on one board at once count once", async () => {
    const board = await deal(4, 1);
    const boards = await Promise.all(
      ["Hearts", "Diamonds", "Clubs", "Hearts"].map((label) => table.ana.press(board, label)),
    );
    for (const { text } of [...boards, await table.ana.run("/guess start")]) expect(text).toContain("Points: 35");
  });

  test("typed guesses that cross each count", async () => {
    await deal(4, 1);
    await Promise.all(["H", "D"].map((suit) => table.ana.run("/guess suit", { suit })));
    expect((await table.ana.run("/guess start")).text).toContain("Points: 25");
  });

  test("another person's click changes nothing, and offers them their own game", async () => {
    const board = await deal(4, 1);
    const offer = await table.ben.press(board, "Hearts");
    expect(offer).toMatchObject({ isPrivate: true, isUpdate: false });
    expect(await table.ben.press(offer, "Deal mine")).toMatchObject({
      isPrivate: false,
      text: expect.stringMatching(/Ben, which suit.*Points: 40/s),
    });
    const result = await pressAll(table.ana, board, ["Spades", "A"]);
    for (const label of ["Play again", "Stop"])
      expect((await table.ben.press(result, label)).text).toContain("someone else's game");
    expect((await table.ana.run("/guess stop")).text).toContain("Games played: 1\nGames won: 1\nHighest score: 40");
  });

  test("a redelivered interaction changes nothing, even after later ones", async () => {
    const typed = await deal(4, 1).then(() => table.ana.run("/guess suit", { suit: "H" }));
    const clicked = await table.ana.press(typed, "Clubs");
    await redeliver(table, typed);
    await redeliver(table, clicked);
    expect((await table.ana.run("/guess start")).text).toContain("Points: 25 · Attempts left: 1");
  });

  test("an old public board cannot play, or show, a later private game", async () => {
    const old = await deal(1, 1);
    await pressAll(table.ana, old, ["Hearts", "A"]);
    await deal(2, 2, { private: true });
    expect(await table.ana.press(old, "Hearts")).toMatchObject({
      isPrivate: true,
      isUpdate: false,
      text: expect.stringContaining("Points: 40"),
    });
  });

  test("nothing sent before the end depends on the card", async () => {
    const sent = [];
    for (const [suit, number] of [
      [3, 9],
      [4, 13],
    ]) {
      const player = table.ana.in(table.newServer().guildId);
      table.stack(suit, number);
      const board = await player.run("/guess start");
      sent.push(JSON.stringify([board.exchange.callback, (await player.press(board, "Hearts")).exchange.callback]));
    }
    expect(sent[0]).toBe(sent[1]);
  });

  test("each server, and direct messages, have their own game", async () => {
    await table.ana.press(await deal(4, 1), "Hearts");
    for (const place of [undefined, table.newServer().guildId]) {
      expect((await table.ana.in(place).run("/guess start")).text).toContain("Points: 40");
    }
  });
});
