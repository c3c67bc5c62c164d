import { describe, expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { ENGINES, emptyDatabase } from "../support/databases.ts";
import { exportFile, importFile, preview, record } from "../support/play.ts";
import { preload } from "../support/process.ts";
import { useDiscord } from "../support/running.ts";

/** More than an import writes in one statement. */
const GAMES = 1200;
/** It needs no question, since an answer would be a commit of its own. */
const sheet = (title, [first, second]) =>
  `Date,Game,Player 1,Score 1,Player 2,Score 2\n${range(1, GAMES)
    .map((row) => `2021-08-30,${title},${first},${(row * 7919) % 101},${second},0`)
    .join("\n")}`;

describe.each(ENGINES)("a change that is cut off (%s)", (engine) => {
  const world = useDiscord();
  const serve = (settings, TEST_AT_COMMIT) =>
    world.serve({ ...settings, TEST_AT_COMMIT }, "gateway", { nodeOptions: preload("stop-at-commit.js") });

  test("by kill -9 before its first commit leaves none of it, and after that commit all of it", async () => {
    const settings = await emptyDatabase(engine);
    let bot = await world.serve(settings);
    const [ana, ben] = [world.join("Ana"), world.join("Ben")];
    await record(ben, "Azul", "me 1, Sam 2", { note: "Ben's words" });
    await importFile(ana, sheet("Asul", ["Ben", "Sammy"]));
    const pressing = (member, shown, label) => () => member.click(shown, label);
    const merging = await ana.run("/scores merge", { from: "Sammy", into: "Sam" });
    const joining = await ana.run("/scores rename", { from: "Asul", to: "Azul" });
    const importing = await preview(ana, sheet("Go", ["Kim", "Lou"]));
    const erasing = await ben.run("/privacy delete");

    /** Each change, with how often some texts stand in the export once it is done. An alias names Sam once more. */
    const changes = [
      [pressing(ana, merging, "Merge"), { '"name":"Sammy"}': 0, '"Sam"': GAMES + 2 }],
      [pressing(ana, joining, "Join"), { Asul: 0, Azul: GAMES + 1 }],
      [() => ana.start("/scores rename", { from: "Azul", to: "Sagrada" }), { Azul: 0, Sagrada: GAMES + 1 }],
      [pressing(ana, importing, "Import"), { Kim: GAMES }],
      [pressing(ben, erasing, "Delete"), { Ben: 0, Sagrada: GAMES + 1 }],
    ];
    const state = async () => [String(await exportFile(ana, "json")), (await ana.run("/scores history")).text];
    await bot.kill("SIGKILL");
    bot = await serve(settings, "die before");
    for (const [change, counts] of changes) {
      const before = await state();
      change();
      await bot.exited;
      bot = await serve(settings, "die after");
      expect(await state()).toEqual(before);

      change();
      await bot.exited;
      bot = await serve(settings, "die before");
      const [exported, history] = await state();
      for (const text in counts) expect([text, exported.split(text).length - 1]).toEqual([text, counts[text]]);
      expect(history).not.toBe(before[1]);
    }
  });

  test("by SIGTERM is finished first", async () => {
    const bot = await serve(await emptyDatabase(engine), "wait for SIGTERM");
    const ana = world.join("Ana");
    const importing = ana.click(await preview(ana, sheet("Go", ["Kim", "Lou"])), "Import");
    await bot.says("Holding the commit");
    expect(importing.original).toBeUndefined();
    expect(await bot.kill("SIGTERM")).toBe(0);
    expect(importing.original.content).toContain("Imported 1,200 games");
  });
});
