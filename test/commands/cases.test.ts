// Small inputs, each of a kind that was met in a public report, a real file or ordinary typing.
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { beforeEach, expect, test } from "vitest";
import { playInConsole } from "../support/console.ts";
import { useTable } from "../support/table.ts";

const FOLDER = fileURLToPath(new URL("../fixtures/cases/", import.meta.url));

/** What the console must print, in this order. */
const TYPED = {
  "hand-in-add-a.txt": ["1. -15 vs -1, winner player(s): 2", "Player vs Tom"],
  "plain-score-a.txt": ["Tom: 57", "Ida: 32"],
  "wager-count-a.txt": ["“x 2” could be a count of wagers"],
  "wager-words-a.txt": ["Total: -14", "Total: -14"],
  "colours-a.txt": ["Total: -16", "Total: -16"],
  "full-stop-a.txt": ["Total: -16"],
  "typed-dates-a.txt": ["31 May 2022, 19:00", "1 Jun 2022, 09:00", "1 Jun 2022, 11:00"],
  "rename-guest-a.txt": ["/scores rename"],
  "twice-a.txt": ["looks the same", "2 games"],
  "zone-later-a.txt": ["Time zone: Pacific/Auckland", "(@2022-03-14 12:00)", "Pacific/Auckland time"],
};

const table = useTable("embedded");
beforeEach(() => table.at("2022-06-01T13:00Z"));

const typeIn = async (...lines) => (await playInConsole(table, lines)).printed;

function expectInOrder(printed, parts) {
  let rest = printed;
  for (const part of parts) {
    expect(rest).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
}

test("every case has its result", () => {
  expect(Object.keys(TYPED).sort()).toEqual(fs.readdirSync(FOLDER).filter((name) => name.endsWith(".txt")));
});

test.each(Object.entries(TYPED))("typing %s", async (name, expected) => {
  expectInOrder(await typeIn(fs.readFileSync(FOLDER + name, "utf8")), expected);
});

test("a preview's questions can be answered in the console", async () => {
  const answers = ["Answer", "Ida, Tom", "A round", "Scrabble", "", "14 March 2022"];
  const printed = await typeIn(`/scores import file:${FOLDER}turns-a.csv`, ...answers, "Import", "/scores list");
  expectInOrder(printed, ["Imported 1 game", "Scrabble: Tom 80\nIda 54"]);
});
