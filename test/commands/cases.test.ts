// Small inputs, each of a kind that was met in a public report, a real file or ordinary typing.
import fs from "node:fs";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { beforeEach, expect, test } from "vitest";
import { playInTerminal } from "../../src/transports/console/console.ts";
import { ConsolePlace } from "../../src/transports/console/place.ts";
import { scratchFolder } from "../support/scratch.ts";
import { useTable } from "../support/table.ts";

const FOLDER = fileURLToPath(new URL("../fixtures/cases/", import.meta.url));

/** What the console must print, in this order. */
const TYPED = {
  "hand-in-add-a.txt": ["Lost Cities: Tom -1 · Player -15"],
  "plain-score-a.txt": ["Tom: 57", "Ida: 32"],
  "wager-count-a.txt": ["“x 2” could be a count of wagers"],
  "wager-words-a.txt": ["Total: -14", "Total: -14"],
  "colours-a.txt": ["Total: -16", "Total: -16"],
  "full-stop-a.txt": ["Total: -16"],
  "typed-dates-a.txt": ["(@2022-05-31 19:00)", "(@2022-06-01 09:00)", "(@2022-06-01 11:00)"],
  "rename-guest-a.txt": ["/scores rename"],
  "twice-a.txt": ["looks the same", "2 games"],
  "zone-later-a.txt": ["Time zone: Pacific/Auckland", "(@2022-03-14 12:00)", "Pacific/Auckland time"],
};

const game = (headline, day = "2022-03-14") => [`${headline}\n`, `(@${day}`];
const IDA_WINS = game("Lost Cities: Ida 32 · Tom -12");
const MATCH = [...game("Lost Cities: Ida 47 · Tom 39"), "1 game ·"];
const FILES = {
  "names-in-cells-a.csv": [...IDA_WINS, ...game("Tom 40 · Ida 5", "2022-03-15"), "2 games ·"],
  "helper-column-a.csv": [...IDA_WINS, ...game("Tom 40 · Ida 5", "2022-03-15"), "2 games ·"],
  "running-total-a.csv": [...IDA_WINS, ...game("Tom 40 · Ida 15", "2022-03-15"), "2 games ·"],
  "row-a-player-a.csv": MATCH,
  "row-a-round-a.csv": MATCH,
  "several-games-a.csv": [...IDA_WINS, ...game("Azul: Ida 71 · Tom 64"), "Hearts: Tom 104 · Ida 26", "3 games ·"],
  "no-dates-a.csv": [...game("Gran 42 · Ida 24 · Tom 20"), ...game("Ida 63 · Tom 28 · Gran 22"), "2 games ·"],
  "short-dates-a.csv": [
    ...[IDA_WINS, game("Tom 40 · Ida 5"), game("Tom 11 · Ida 10"), game("Tom 4 · Ida 3", "2022-03-21")].flat(),
    "4 games ·",
  ],
  "date-not-found-a.csv": [...game("Ali 32 · Ece -12"), "1 game ·"],
  "workbook-a.xlsx": [...IDA_WINS, "1 game ·"],
  "bg-namesakes-a.json": ["Ida 32 · Sam 7\n", "Sam (B) 70 · Ida 3\n", "2 games ·"],
  "bg-sum-a.json": [...game("Lost Cities: Ida 52 · Tom 12"), "1 game ·"],
  "bg-winner-a.json": ["Lost Cities: Tom beat Ida\n1. No scores", "1 game ·"],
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

/** The console, in an empty place of its own. */
async function typeIn(...lines) {
  const output = new PassThrough();
  const printed = text(output);
  const place = new ConsolePlace(table.database.db, "UTC", table.guildId);
  const terminal = { input: Readable.from(lines.join("\n")), output, stop: new AbortController().signal };
  await playInTerminal(table.router, place, terminal, scratchFolder());
  output.end();
  return printed;
}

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
