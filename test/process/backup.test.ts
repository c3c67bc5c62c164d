import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ENGINES, emptyDatabase } from "../support/databases.ts";
import { Cardtable } from "../support/process.ts";
import { scratchFolder } from "../support/scratch.ts";

const FORMAT_1 = join(import.meta.dirname, "../fixtures/format-1.backup.gz");

describe.each(ENGINES)("a backup (%s)", (engine) => {
  test("of format 1 restores from the command line, once, and play goes on in it", async () => {
    const settings = await emptyDatabase(engine);
    expect((await Cardtable.run(["restore", FORMAT_1], settings)).code).toBe(0);
    const script = [
      ":as Ana",
      "/guess start",
      "/scores match",
      "/scores add player1:Kim = 7 player2:Sam = 1",
      "/scores list",
      "/scores show 3",
    ];
    const { stdout } = await Cardtable.run(["console"], settings, script.join("\n"));
    expect(stdout).toMatch(/unfinished game.*Hearts is wrong.*Points: 35/s);
    expect(stdout).toContain("Round 1: 18 vs …");
    expect(stdout).toContain(
      "1. 32 vs -12, winner player(s): 1 (@2021-08-30 12:00)\n🏆 Ana vs Zoë\n📅 Tue 31 Aug 2021, 13:37\n2. -10 vs 50, winner player(s): 2 (@2021-08-31 13:37)\n🏆 Ana vs Sam",
    );
    expect(stdout).toMatch(/4\. 7 vs 1, .*Total: 65 vs 20/s);

    expect(await Cardtable.run(["restore", FORMAT_1], settings)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("already has data"),
    });
    expect(await Cardtable.run(["backup", join(scratchFolder(), "cardtable.backup.gz")], settings)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Your games are in .*\nBacked up \d+ rows/),
    });
    expect((await Cardtable.run(["backup", "no/such/folder.gz"], settings)).stderr).toMatch(
      /^cardtable: Cannot write .*\n$/,
    );
  });
});
