import { expect, test } from "vitest";
import { playInConsole } from "../support/console.ts";
import { useTable } from "../support/table.ts";

const table = useTable("embedded");
const KNOWN = "/scores record Azul players:Big Ben 1, Sam K 2, Sam J 3";

test("a command is asked for what it lacks", async () => {
  const { printed, hasUnanswered } = await playInConsole(table, [
    "/scores record",
    "",
    "Azul",
    "me 5, @Ben 7",
    "/scores show",
    "1",
  ]);
  expect(printed).toMatch(/game: \n.*game: Azul\n.*players: me 5, @Ben 7\n.*Ben: 7 🏆.*number: 1\n.*Entered by/s);
  expect([printed.includes("New guest"), hasUnanswered]).toEqual([false, false]);
});

test.each([
  [["/scores record Azul players:Ben 5"], true],
  [["/scores record Azul players:Ben 5", "exit"], true],
  [["/scores record Azul players:Ben 5, Sam 1", "Yes"], true],
  [["/scores record Azul players:Ben 5", "Fix it", ":cancel"], true],
  [["/scores record Azul"], true],
  [["/scores record Azul", ":cancel"], false],
  [["/scores record Azul players:Ben 5, Sam 1", "Sam J", "Yes"], false],
  [["/scores record Azul players:Ben 5", "New guests"], false],
  [["/scores record Azul players:Ben 5", "Fix it", "", "Big Ben 5", "", "", "Close"], false],
])("after %o, a question is unanswered: %s", async (lines, expected) => {
  expect((await playInConsole(table, [KNOWN, ...lines])).hasUnanswered).toBe(expected);
});

test.each([["/scores calc"], ["/scores record"], ["2"], ["4"], ["2", "/scores calc"]].map((lines) => [lines]))(
  "exit, quit, menu and help work after %o",
  async (lines) => {
    for (const word of ["exit", "quit", ":quit"]) {
      const { printed } = await playInConsole(table, [...lines, word, "/help"]);
      expect(printed.endsWith(` ${word}\n`)).toBe(true);
    }
    const { printed } = await playInConsole(table, [...lines, "help", "menu", "1"]);
    expect(printed).toMatch(/At any prompt.*5\) Exit.*No games/s);
  },
);

test("a game may still be called Exit, a guest is said to be a member, and the list opens a game by its number", async () => {
  const lines = [
    "/scores record",
    "Exit",
    "me 1, Bob 2",
    "Who is Bob?",
    "@Rob",
    "/scores list",
    "#1",
    "Back to the list",
    "2",
  ];
  const { printed } = await playInConsole(table, lines);
  expect(printed).toMatch(/Bob is Rob from now on.*Open a game: \[#1\].*🎲 Exit\nRob: 2 🏆.*Player> 2\n$/s);
});
