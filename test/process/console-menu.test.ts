import fs from "node:fs";
import { expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { emptyDatabase } from "../support/databases.ts";
import { Cardtable, preload } from "../support/process.ts";

const MENU = "1) List games\n  2) Add a game of Lost Cities\n  3) Remove a game\n  4) Play Guess a Card\n  5) Exit";

async function pipe(lines) {
  const options = { nodeOptions: preload("seven-of-clubs.js") };
  const { code, stdout, stderr } = await Cardtable.run(
    ["console"],
    await emptyDatabase("embedded"),
    lines.join("\n"),
    options,
  );
  expect([code, stderr]).toEqual([0, ""]);
  return stdout;
}

/** Each step is the end of a prompt, the line typed at it, and what must be said before the next step's prompt. */
async function expectDialogue(steps) {
  let rest = await pipe(steps.map(([, typed]) => typed));
  const echoes = steps.map(([prompt, typed]) => `${prompt}${typed}\n`);
  for (const [index, [, , ...said]] of steps.entries()) {
    expect(rest).toContain(echoes[index]);
    rest = rest.slice(rest.indexOf(echoes[index]) + echoes[index].length);
    const reply = rest.slice(0, echoes[index + 1] && rest.indexOf(echoes[index + 1]));
    for (const part of said) expect(reply, echoes[index]).toMatch(part);
  }
  return rest;
}

test("the log is kept from the menu, and each wrong value gets what is allowed and the question again", async () => {
  const [players, which] = ["How many players (1 to 4)? ", "or 0 for none)? "];
  const rest = await expectDialogue([
    ["Player> ", "1", "No games", MENU],
    ["Player> ", "3", "No games", MENU],
    ["Player> ", "6", "from 1 to 5"],
    ["Player> ", "2"],
    ...["0", "5", "two", "", "1.5"].map((typed) => [players, typed, "from 1 to 4"]),
    [players, "3"],
    ["Player 1, how many cards, wagers included? ", "-1", "“-1”", "from 0 to 1000000"],
    ["Player 1, how many cards, wagers included? ", "4"],
    ["Player 1, how many points? ", "1000001", "from 0 to 1000000"],
    ["Player 1, how many points? ", "/scores list", "No games"],
    ["Player 1, how many points? ", "Close", "List closed"],
    ["Player 1, how many points? ", "１５"],
    ["Player 1, how many wagers? ", ":as Ana", "You are now Ana"],
    ["Player 1, how many wagers? ", "1"],
    ["Player 2, how many cards, wagers included? ", "0", /^Player 3, $|^$/],
    ["Player 3, how many cards, wagers included? ", "2"],
    ["Player 3, how many points? ", "help", "At any prompt"],
    ["Player 3, how many points? ", "1000"],
    ["Player 3, how many wagers? ", "3", "\n1. -10 vs 0 vs 3920, winner player(s): 3 (@", MENU],
    ["Ana> ", "2"],
    [players, "menu", MENU],
    ["Ana> ", "3", "\n1. -10 vs 0 vs 3920"],
    ...["2", "-1", "first"].map((typed) => [which, typed, "from 0 to 1."]),
    [which, "0", "No game was removed", MENU],
    ["Ana> ", "3"],
    [which, "/scores add player1:= 5", "\n2. 5, winner"],
    [which, "2", "Ana removed this game:\n🃏 Lost Cities: Player 1 5", "[Undo]", MENU],
    ["Ana> ", "1", "1 game ·"],
    ["Ana> ", "Undo", "Ana brought back a game."],
    ["Ana> ", "5"],
  ]);
  expect(rest).toBe("");
});

test("Guess a Card is played from the menu, and a wrong value costs nothing", async () => {
  const [name, suit, number, another] = ["name? ", "(H, D, C or S)? ", "Q or K)? ", "(y or n)? "];
  await expectDialogue([
    ["Player> ", "4", "Welcome"],
    [name, "", "blank"],
    [name, "R2D2", "letters only"],
    [name, "Zoë", "Zoë, which suit", "Points: 40"],
    ...["X", "7", ""].map((typed) => [suit, typed, "not a suit", "cost you nothing"]),
    [suit, "h", "Points: 35"],
    [suit, "H", "Points: 25"],
    [suit, "/guess suit C", "Clubs is right"],
    ...["0", "14", "H"].map((typed) => [number, typed, "Type 1 to 13", "cost you nothing"]),
    [number, "Q", "lower than 12", "Points: 23"],
    [number, "7", "You won", "7 of Clubs", "Score: 23"],
    [another, "maybe", "Type y"],
    [another, "y", "Points: 40"],
    ...["H", "D", "S"].map((typed) => [suit, typed]),
    ...["1", "2"].map((typed) => [number, typed, `higher than ${typed}`]),
    [number, "3", "You lost", "Score: -10"],
    [another, "n", "Games played: 2\nGames won: 1\nHighest score: 23", MENU],
    ["Zoë> ", "quit"],
  ]);
});

test("after a command, a bare guess or a button comes before the menu", async () => {
  const rest = await expectDialogue([
    ["Player> ", "/guess start"],
    ["Player> ", "X", "There is no button “X”. Type H, D, C or S."],
    ["Player> ", "5", "There is no button “5”"],
    ["Player> ", "H", "Hearts is wrong"],
    ["Player> ", "Hearts", "greyed out"],
    ["Player> ", "c", "Clubs is right"],
    ["Player> ", "2", "higher than 2"],
    ["Player> ", "/scores list"],
    ["Player> ", "A", "greyed out"],
    ["Player> ", "13", "lower than 13"],
    ["Player> ", "7", "You won"],
    ["Player> ", "5", "There is no button “5”"],
    ["Player> ", "/scores add Lost Cities"],
    ["Player> ", "Counts"],
    ["Player 1 (like me 57): ", "/guess stats", "Games played: 1"],
    ["Player 1 (like me 57): ", ":cancel", "Nothing was sent"],
    ["Player> ", "1", "No games"],
    ["Player> ", "/scores add player1:= 5"],
    ["Player> ", "/scores remove"],
    ["Player> ", "2", "There is no button “2”"],
    ["Player> ", "1", "Remove this game?"],
    ["Player> ", ":nope", "is not a command"],
    ["Player> ", "menu", MENU],
    ["Player> ", "2"],
    ["(1 to 4)? ", "exit"],
  ]);
  expect(rest).toBe("");
});

test("a long log is listed whole and in order, and any game can be removed", async () => {
  const stdout = await pipe([...range(1, 105).map((score) => `/scores add player1:= ${score}`), "3", "1"]);
  const listed = stdout.slice(stdout.indexOf("Player> 3"));
  expect(listed.match(/^\d+(?=\. )/gm).map(Number)).toEqual(range(1, 105));
  expect(listed).toMatch(/removed this game:\n.*Player 1 1\n/);
});

test("the README's transcript is what the console prints", async () => {
  const readme = fs.readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  const [, transcript] = /```text\n(.*?)```/s.exec(readme);
  const typed = [...transcript.matchAll(/[>?] (\w+)$/gm)].map(([, line]) => line);
  const withoutTimes = (text) => text.replace(/\(@.*\)/g, "");
  expect(withoutTimes(await pipe(typed))).toContain(withoutTimes(transcript));
});
