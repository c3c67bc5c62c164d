import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emptyDatabase } from "../support/databases.ts";
import { Cardtable, preload } from "../support/process.ts";
import { scratchFolder } from "../support/scratch.ts";
import { SHAPES } from "../support/shapes.ts";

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
      "Answer",
      "",
      "Lost Cities",
      "",
      "Import",
      "/scores remove",
      "1",
      "Remove",
      "Undo",
    ],
    ...["/scores export", "/scores show x", "/nope", "Nope", ":quit", "/help"],
  ];
  const { code, stdout, stderr } = await Cardtable.run([], { HOME: scratchFolder() }, script.join("\n"), { cwd });
  expect([code, stderr]).toEqual([0, ""]);
  for (const expected of [
    "run: npm start setup",
    "Your games are in",
    "[Hearts] [Diamonds] [Clubs] [Spades]",
    "Games played: 1",
    "Kim: player (3)\nMinutes: left out (45)",
    "Player 2 [@Ben 10 30]: ",
    "Ben: (30 - 20) × 3 + 20 = 50 🏆\nAna: (15 - 20) × 2 = -10\nRatings: Ben 1008 (+8) · Ana 992 (-8)\nAdded to the log as game 1 · Tue 31 Aug 2021\n",
    "Record: 1 win in 1 game",
    "Ben brought back a game.\n\n🎲 Lost Cities\nKim: 3\nGame 1 · Mon 30 Aug 2021",
    "number cannot be “x”",
    "“/nope” is not a command",
    "There is no button “Nope”",
  ]) {
    expect(stdout).toContain(expected);
  }
  expect(stdout).not.toMatch(/\*\*|\\|-# |A minute to spare/);
  const saved = [...stdout.matchAll(/^Saved: (.*)$/gm)].map(([, path]) => path);
  const files = join(/Your games are in (.*?)\. That/.exec(stdout)[1], "files");
  expect(saved).toEqual(fs.readdirSync(files).map((name) => join(files, name)));
  expect([saved.length, fs.readdirSync(cwd)]).toEqual([2, ["games.csv"]]);
});

test("input that ends inside a form sends nothing", async () => {
  const settings = await emptyDatabase("embedded");
  expect(await Cardtable.run(["console"], settings, "/scores add Lost Cities\nCounts\n= 1\n")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Nothing was sent"),
  });
  expect((await Cardtable.run(["console"], settings, "/scores list")).stdout).toContain("No games");
});

test("piped input that leaves a question unanswered ends with an error, and keeps what it did", async () => {
  const settings = await emptyDatabase("embedded");
  const script = ["/scores record Azul players:Big Ben 1", "/scores record Azul players:Ben 2", "/scores list"];
  expect(await Cardtable.run(["console"], settings, script.join("\n"))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("left a question unanswered"),
  });
  expect(fs.readdirSync(join(settings.DATA_DIR, "backups"))).toHaveLength(1);
  expect(await Cardtable.run(["console"], settings, [script[1], "Yes", script[2]].join("\n"))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("2 games ·"),
  });
});

test("a match is tapped, corrected and given another opponent from a pipe", async () => {
  const script = [
    ...[
      ":as Ana",
      "/scores match player1:Sam rounds:1 colours:6",
      "Discard",
      "/scores match opponent:@Ben rounds:1 colours:6",
    ],
    ...["Ana's cards", "5 8 1", "5 8 10", "", "", "", "red w, red 9, purple 10"],
    ...["Correct a hand", "Round 1: Ana", "", "ww 2", "", "", ""],
    ...["Round 1", "", "red 9", "Fix it", "", "red 8"],
    ...[":as Cara", "/help", ":as Ana", "Details", "", "Ana, @Cara", "", "", ""],
    "/scores add player1:@Cara red ww 2 5 8",
  ];
  const { stdout, stderr } = await Cardtable.run(["console"], await emptyDatabase("embedded"), script.join("\n"));
  expect(stderr).toBe("");
  expect(stdout).toMatch(
    /Sam vs Ana.*“1” is not on offer.*Round 1: -29 vs ….*\[5, 8, 10\].*Round 1: -83 vs ….*Both players have the red 9.*Saved.*Ben wins by 71!.*Cara wins by 71!.*\nCara: \(15 - 20\) × 3 = -15/s,
  );
});

test("each shape of game is recorded, listed, edited, removed and restored from a pipe", async () => {
  const script = SHAPES.flatMap(({ options, edit }, index) => [
    `/scores record ${Object.entries(options)
      .map((option) => option.join(":"))
      .join(" ")}`,
    "/scores list",
    `/scores edit ${index + 1}`,
    ...["game", "players", "winner", "date", "note"].map((field) => edit[0][field]?.replace("\n", " ") ?? ""),
    ...[`/scores remove ${index + 1}`, "Remove", "Undo", "/scores list"],
  ]);
  const { stdout, stderr } = await Cardtable.run(
    ["console"],
    await emptyDatabase("embedded"),
    [":as Ana", ...script].join("\n"),
  );
  expect(stderr).toBe("");
  expect(stdout.match(/Ana brought back a game/g)).toHaveLength(SHAPES.length);
  const withoutTimes = stdout.replace(/^\d\d:\d\d( · |\n)/gm, "");
  for (const [index, { listed, edit }] of SHAPES.entries()) {
    expect(withoutTimes).toContain(`\n${index + 1}. ${listed.replace(" / ", "\n")}\n`);
    expect(stdout).toContain(`${edit[1]}\nGame ${index + 1} · `);
  }
});

test("mentions, the menu of who won and Again work from a pipe", async () => {
  const script = [
    ...[":as Ana", "/scores record Coup players:me, Melanie, @Benny, @Ben", "Benny"],
    ...["Again", "me", "ben, mel", "", "", ":as Ben", "/scores stats"],
  ];
  const { stdout } = await Cardtable.run(["console"], await emptyDatabase("embedded"), script.join("\n"));
  expect(stdout).toMatch(
    /New guest: Melanie\..*Benny 🏆.*“me” is not on offer.*Melanie 🏆\nBen 🏆.*1 win \(1 shared\) in 2/s,
  );
});

test("a shared daily card is played with one press, and the console says that it can have no recap", async () => {
  const script = ["/guess daily", "C", "7", "Share", ":as Ben", "Play", "C", "7", "/settings recap:true"];
  const options = { nodeOptions: preload("seven-of-clubs.js") };
  const { stdout } = await Cardtable.run([], await emptyDatabase("embedded"), script.join("\n"), options);
  expect(stdout).toMatch(/You won, Ben.*Group streak: 1 day.* · 2 players.*cannot work in the console/s);
});

test("an open sheet survives a restart, and is found again from /scores add", async () => {
  const settings = await emptyDatabase("embedded");
  await Cardtable.run(["console"], settings, "/scores add Hearts player1:me player2:Sam\nRound 1\n90\n6\n");
  const { stdout } = await Cardtable.run(["console"], settings, "/scores add\nHearts: Player, Sam\nRound 2\n13\n13\n");
  expect(stdout).toMatch(
    /Go on with the open sheet.*Sam leads by 84.*Sam wins by 84!\nRatings: Sam 1008 .*In the log as game 1/s,
  );
});
