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

const game = (scores, names = "Ida vs Tom", day = "2022-03-14") => [`. ${scores}, winner`, `(@${day}`, `${names}\n`];
const IDA_WINS = game("32 vs -12");
const MATCH = [...game("47 vs 39"), "1 game ·"];
const FILES = {
  "names-in-cells-a.csv": [...IDA_WINS, ...game("40 vs 5", "Tom vs Ida", "2022-03-15"), "2 games ·"],
  "helper-column-a.csv": [...IDA_WINS, ...game("5 vs 40", "Ida vs Tom", "2022-03-15"), "2 games ·"],
  "running-total-a.csv": [...IDA_WINS, ...game("15 vs 40", "Ida vs Tom", "2022-03-15"), "2 games ·"],
  "row-a-player-a.csv": MATCH,
  "row-a-round-a.csv": MATCH,
  "several-games-a.csv": [...IDA_WINS, "Azul: Ida 71\nTom 64", "Hearts: Tom 104\nIda 26", "3 games ·"],
  "no-dates-a.csv": [
    ...game("24 vs 20 vs 42", "Ida vs Tom vs Gran"),
    ...game("63 vs 28 vs 22", "Ida vs Tom vs Gran"),
    "2 games ·",
  ],
  "short-dates-a.csv": [
    ...[IDA_WINS, game("5 vs 40"), game("10 vs 11"), game("3 vs 4", "Ida vs Tom", "2022-03-21")].flat(),
    "4 games ·",
  ],
  "date-not-found-a.csv": [...game("32 vs -12", "Ali vs Ece"), "1 game ·"],
  "workbook-a.xlsx": [...IDA_WINS, "1 game ·"],
  "bg-namesakes-a.json": [". 32 vs 7,", "Ida vs Sam\n", ". 3 vs 70,", "Ida vs Sam (B)\n", "2 games ·"],
  "bg-sum-a.json": [...game("52 vs 12"), "1 game ·"],
  "bg-winner-a.json": ["Lost Cities: Tom\nbeat Ida", "1 game ·"],
};
const PREVIEWS = {
  "no-scores-a.csv": ["No column of this sheet has scores", "“game_id”, “players”"],
  "games-across-a.csv": ["run across", "should run down"],
  "bgg-plays-a.xml": ["This is XML", "a spreadsheet (.xlsx or CSV), a BG Stats export"],
  "codepage-europe-a.csv": ["not Unicode", "upload the workbook", "CSV UTF-8"],
  "helper-column-a.csv": ["left out", "game_id", "Minutes"],
  "no-dates-a.csv": ["When were they played?"],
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
  expect(Object.keys({ ...TYPED, ...FILES, ...PREVIEWS }).sort()).toEqual(fs.readdirSync(FOLDER).sort());
});

test.each(Object.entries(TYPED))("typing %s", async (name, expected) => {
  expectInOrder(await typeIn(fs.readFileSync(FOLDER + name, "utf8")), expected);
});

test.each(Object.entries(FILES))("importing %s", async (name, expected) => {
  const answers = name === "no-dates-a.csv" ? ["Set the date", "14 March 2022"] : [];
  const printed = await typeIn(`/scores import file:${FOLDER}${name}`, ...answers, "Import", "/scores list");
  expectInOrder(printed, ["0 skipped). See them", ...expected]);
});

test.each(Object.entries(PREVIEWS))("previewing %s", async (name, expected) => {
  expectInOrder(await typeIn(`/scores import file:${FOLDER}${name}`), expected);
});
