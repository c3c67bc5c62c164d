import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emptyDatabase } from "../support/databases.ts";
import { Cardtable } from "../support/process.ts";
import { scratchFolder } from "../support/scratch.ts";

test("with no token and no database, both parts are played from a pipe", async () => {
  const cwd = scratchFolder();
  fs.writeFileSync(join(cwd, "games.csv"), "Date,Kim,Minutes\n2021-08-30,3,45");
  const script = [
    ...["/guess start", ...Array(3).fill("/guess suit H"), ...Array(4).fill("/guess number K"), "stop"],
    ...[
      ":as Ana",
      "/scores add player1:me 4 15 1 player2:@Ben 10 30 date:2021-08-31",
      "Fix it",
      "",
      "@Ben 10 30 2",
      "",
      "",
      "",
    ],
    ...[
      ":as Ben",
      "/scores stats",
      "/scores import file:games.csv",
      "Minutes",
      "Import",
      "/scores remove",
      "1",
      "Remove",
      "Undo",
    ],
    ...["/scores export", "/scores show x", "/nope", "Nope", ":quit", "/help"],
  ];
  const { code, stdout, stderr } = await Cardtable.run([], {}, script.join("\n"), { cwd });
  expect([code, stderr]).toEqual([0, ""]);
  for (const expected of [
    "No DISCORD_TOKEN is set",
    "Using the embedded database",
    "[Hearts] [Diamonds] [Clubs] [Spades]",
    "Games played: 1",
    "Player 2 [@Ben 10 30]: ",
    "1. -10 vs 50, winner player(s): 2 (@2021-08-31 12:00)\nAna vs Ben",
    "Record: 1 win in 1 game",
    "Back in the log:\n1. 3, winner player(s): 1 (@2021-08-30 12:00)\nKim",
    "number cannot be “x”",
    "“/nope” is not a command",
    "There is no button “Nope”",
  ]) {
    expect(stdout).toContain(expected);
  }
  expect(stdout).not.toMatch(/\*\*|\\|-# |Lost Cities scores/);
  const saved = [...stdout.matchAll(/^Saved: (.*)$/gm)].map(([, path]) => path);
  expect(saved).toEqual(fs.readdirSync(join(cwd, "data", "files")).map((name) => join("data", "files", name)));
  expect([saved.length, fs.readdirSync(cwd)]).toEqual([2, ["data", "games.csv"]]);
});

test("input that ends inside a form sends nothing", async () => {
  const settings = await emptyDatabase("embedded");
  expect(await Cardtable.run(["console"], settings, "/scores add\n= 1\n")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Nothing was sent"),
  });
  expect((await Cardtable.run(["console"], settings, "/scores list")).stdout).toContain("No games");
});
