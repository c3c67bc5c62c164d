import { describe, expect, onTestFinished, test } from "vitest";
import { CATALOGUE } from "../../src/commands/catalogue.ts";
import { DEADLINES_MS } from "../../src/runtime/deadline.ts";
import { until } from "../support/discord/member.ts";
import { add, enterRound, finishGame, settledPreview } from "../support/play.ts";
import { useTable } from "../support/table.ts";

describe("a call that is too slow for Discord's three seconds", () => {
  let gate;
  const held = (handler) => ({ ...handler, run: async (...given) => (await gate?.()) ?? handler.run(...given) });
  const catalogue = { commands: CATALOGUE.commands.map(held), controls: CATALOGUE.controls.map(held) };
  const table = useTable("embedded", { catalogue });

  /** Holds the handler until Discord has had its first answer. */
  async function late(act) {
    const { answer } = DEADLINES_MS;
    DEADLINES_MS.answer = 0;
    gate = () => {
      const exchange = [...table.discord.exchanges.values()].at(-1);
      return until(exchange, () => exchange.callback);
    };
    try {
      return await act();
    } finally {
      [gate, DEADLINES_MS.answer] = [undefined, answer];
    }
  }

  test("says that it is working, and then becomes the answer, whose buttons work", async () => {
    const added = await late(() => add(table.ana, "me = 1", "Sam = 2"));
    expect([added.exchange.history[0], added.isPrivate]).toEqual(["Working on it…", false]);
    expect(added.text).toContain("Sam: 2 🏆\nAna: 1");
    expect((await table.ana.press(added, "Edit")).values.players).toContain("Sam");
    expect((await table.ana.run("/scores list")).listLines).toHaveLength(1);
  });

  test("keeps a refusal private", async () => {
    const refused = await late(() => add(table.ana, "me red 9 9"));
    expect([refused.exchange.original.content, refused.isPrivate, refused.labels]).toEqual([
      "I've answered that privately.",
      true,
      ["Fix it"],
    ]);
  });

  test.each(["/guess daily", "/privacy export", "/privacy delete"])("shows others nothing of %s", async (command) => {
    const reply = await late(() => table.ana.run(command));
    expect([reply.exchange.history[0], reply.isPrivate, reply.exchange.followUps]).toEqual([
      "Working on it…",
      true,
      [],
    ]);
  });

  test("deals a board that everyone sees, and redraws it without a word", async () => {
    table.stack(1, 7);
    const board = await late(() => table.ana.run("/guess start"));
    expect([board.exchange.original.content, board.isPrivate]).toEqual(["Here it is:", false]);
    const moved = await late(() => table.ana.press(board, "Spades"));
    expect([moved.message, moved.exchange.followUps]).toEqual([board.message, []]);
    expect(moved.labels).not.toContain("Spades");
  });

  test("runs an import to the end", async () => {
    const shown = await settledPreview(table.mod, "Date,Kim,Sam\n2021-08-30,41,7");
    const imported = await late(() => table.mod.press(shown, "Import"));
    expect([imported.text, imported.labels]).toEqual([expect.stringContaining("Imported 1 game"), ["Undo"]]);
  });

  test("a picture that is ready late is deferred, and then shown where it would have been", async () => {
    const { ana, ben } = table;
    const { upload } = DEADLINES_MS;
    DEADLINES_MS.upload = 0;
    onTestFinished(() => {
      DEADLINES_MS.upload = upload;
    });
    const inText = await ana.run("/scores match", { opponent: ben });
    const drawn = await enterRound(ana, inText, 1, { player1: "red 5 8", player2: "7" });
    const shownAgain = await ana.run("/scores match");
    const ownResult = await finishGame(ana, await ana.run("/guess daily"));
    const seen = [drawn, shownAgain, ownResult].map(({ exchange, files, isPrivate }) => {
      return [exchange.callback.type, files.length, isPrivate, exchange.followUps.length];
    });
    expect(seen).toEqual([
      [6, 1, false, 0],
      [5, 1, false, 0],
      [6, 1, true, 0],
    ]);
    expect([inText.exchange.callback.type, drawn.message]).toEqual([4, inText.message]);
  });

  test("says so if it was to open a form, which only a first answer can", async () => {
    const reply = await late(() => table.ana.run("/scores calc"));
    expect([reply.isPrivate, reply.text]).toEqual([true, expect.stringContaining("too long for a form to open")]);
  });
});
