// Small files, each of a kind that was met in a real sheet or a public report, imported as their owners would.
import fs from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { exportFile, importFile, preview, record, standings } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

const FOLDER = new URL("../../fixtures/cases/", import.meta.url);
const file = (name) => fs.readFileSync(new URL(name, FOLDER));

/** The games in the log's order, where `*` marks a winner, and then the answers that are not the likeliest. */
const RIGHT = {
  "turn-order-a.csv": ["Catan: Ida 6, Tom 10*, Uma 8; Tom 7, Ida 5, Uma 10*"],
  "side-scores-a.csv": ["Go: Ida 402*, Tom 355; Tom 390*, Uma 310"],
  "not-players-a.csv": ["Poker: Ida 32*, Tom 12; Ida 5, Tom 40*; Ida 17*, Tom 9", { columns: ["Ida", "Tom"] }],
  "places-a.csv": [
    "Catan: Ida #1*, Tom #2, Uma #3; Ida #3, Tom #1*, Uma #2; Ida #1*, Tom #3, Uma #2; Ida #2, Tom #1*, Uma #3",
  ],
  "two-winners-a.csv": ["Foosball: Ida*, Tom*, Uma, Vic; Tom*, Vic*, Ida, Uma"],
  "doubles-a.csv": [
    "Go: Ida 10* & Tom 10*, Uma 6 & Vic 6; Ida 4 & Uma 4, Tom 10* & Vic 10*; Vic 10* & Ida 10*, Uma 8 & Tom 8",
  ],
  "team-mates-as-rivals-a.csv": ["Go: Ida* & Tom*, Uma & Vic; Ida & Uma, Tom* & Vic*; Vic* & Ida*, Uma & Tom"],
  "both-sides-a.csv": ["Go: Ida 402*, Tom 355; Ida 310, Uma 388*"],
  "categories-a.csv": ["Go: 7 74*, 3 61; 7 58, 3 80*"],
  "row-stamps-a.csv": ["Azul: Ida 71*, Tom 64; Ida 50, Tom 66*"],
  "turns-a.csv": ["Go: Ida 54, Tom 80*", { rows: ["A round to add up"] }],
  "long-date-a.csv": ["Go: Ida 32*, Tom 12; Ida 5, Tom 40*"],
  "newest-first-a.csv": ["Go: Ida 1, Tom 5*; Ida 4, Tom 6*; Ida 3, Tom 7*; Ida 8*, Tom 2; Ida 9*, Tom 1"],
  "grown-sheet-a1.csv": ["Chess: Ida*, Tom"],
  "grown-sheet-a2.csv": ["Chess: Ida, Tom*; Ida*, Tom"],
  "no-title-a.csv": ["Hearts: Ida 12*, Tom 104, Uma 55, Vic 61, Wen 80; Ida 101, Tom 30, Uma 47, Vic 18*, Wen 66"],
  "title-once-a.csv": ["1830: Ida 8120*, Tom 7400; Ida 6950, Tom 9010*; 1846: Ida 5200*, Tom 4800"],
  "code-page-a.csv": ["Azul: Łucja 71*, Michał 64"],
  "half-points-a.csv": ["Tzolkin: Ida 61.5*, Tom 61; Ida 48, Tom 52.25*"],
  "thousands-a.csv": ["Acquire: Ida 41200*, Tom 38900; Ida 29500, Tom 44100*"],
  "text-beside-scores-a.csv": ["Go: Ida 31*, Tom 24; Ida 19, Tom 30*; Ida 30*, Tom 27"],
  "heading-like-a-date-a.csv": ["Go: Ali 10*, Ece 7; Ali 6, Ece 10*"],
  "players-in-a-cell-a.csv": ["Azul: Ida 71*, Tom 64; Jaipur: Ida 50, Tom 66*, Uma 12"],
  "marks-a.csv": ["Coup: Ida*, Tom, Uma; Ida, Tom*"],
  "bg-all-won-a.json": ["Hanabi: Ida 25*, Tom 25*; Ida 14, Tom 14; Ida 11, Tom 11"],
  "bg-one-low-play-a.json": ["Azul: Ida 71*, Tom 64; Ida 50, Tom 66*; Ida 30*, Tom 45"],
  "bg-robot-a.json": ["Wingspan: Ida 70, Automa 81*; Ida 66, Automa 74*"],
  "bg-unmarked-a.json": ["Azul: Ida 71*, Tom 64"],
  "names-in-cells-a.csv": ["Go: Ida 32*, Tom -12; Tom 40*, Ida 5"],
  "helper-column-a.csv": ["Go: Ida 32*, Tom -12; Ida 5, Tom 40*"],
  "running-total-a.csv": ["Go: Ida 32*, Tom -12; Ida 15, Tom 40*"],
  "row-a-player-a.csv": ["Go: Ida 47*, Tom 39"],
  "row-a-round-a.csv": ["Go: Ida 47*, Tom 39"],
  "several-games-a.csv": ["Lost Cities: Ida 32*, Tom -12; Azul: Ida 71*, Tom 64; Hearts: Ida 26*, Tom 104"],
  "no-dates-a.csv": ["Go: Ida 24, Tom 20, Gran 42*; Ida 63*, Tom 28, Gran 22"],
  "short-dates-a.csv": ["Go: Ida 32*, Tom -12; Ida 5, Tom 40*; Ida 10, Tom 11*; Ida 3, Tom 4*"],
  "date-not-found-a.csv": ["Go: Ali 32*, Ece -12"],
  "codepage-europe-a.csv": ["Go: Łucja 32*, Michał -12"],
  "workbook-a.xlsx": ["Go: Ida 32*, Tom -12"],
  "bg-namesakes-a.json": ["Lost Cities: Ida 32*, Sam 7; Ida 3, Sam (B) 70*"],
  "bg-sum-a.json": ["Lost Cities: Ida 52*, Tom 12"],
  "bg-winner-a.json": ["Lost Cities: Ida, Tom*"],
};
const DAYS = {
  "long-date-a.csv": ["2023-04-01", "2023-04-08"],
  "short-dates-a.csv": ["2022-03-14", "2022-03-14", "2022-03-14", "2022-03-21"],
  "date-not-found-a.csv": ["2022-03-14"],
  "turns-a.csv": ["2022-03-14"],
};
const REFUSED = {
  "no-scores-a.csv": /no players and results.*“game_id”, “players”/,
  "games-across-a.csv": /run across.*should run down/,
  "bgg-plays-a.xml": /This is XML.*a BG Stats export/,
};

const table = useTable("embedded");
beforeEach(() => table.at("2023-06-01T13:00Z"));

/** A question is one button, or one form. */
async function importAsOwner(name, said = {}) {
  const { mod } = table;
  let shown = await preview(mod, file(name));
  let questions = 0;
  for (; !shown.labels.includes("Import") && questions < 3; questions++) {
    const label = said.columns && shown.labels.includes("Not quite") ? "Not quite" : shown.labels[0];
    shown = await mod.press(shown, label);
    if (!shown.values) continue;
    const given = { title: shown.values.title || "Go", date: "14 March 2022", ...said };
    shown = await mod.submit(
      shown,
      Object.fromEntries(Object.entries(given).filter(([field]) => field in shown.values)),
    );
  }
  expect((await mod.press(shown, "Import")).text).toContain("0 skipped");
  return JSON.parse(await exportFile(mod, "json")).games;
}

function logText(games) {
  const seatText = ({ seats, winners }, { player, score, place, team }, at) => {
    const gap = at === 0 ? "" : team && team === seats[at - 1].team ? " & " : ", ";
    return `${gap}${[player.name, score, place && `#${place}`].join(" ").trim().replace("  ", " ")}${winners.includes(at + 1) ? "*" : ""}`;
  };
  const titleOf = ({ game }, at) => (game === games[at - 1]?.game ? "" : `${game}: `);
  return games
    .map((game, at) => titleOf(game, at) + game.seats.map((seat, index) => seatText(game, seat, index)).join(""))
    .join("; ");
}

test("every file has its result", () => {
  expect(Object.keys({ ...RIGHT, ...REFUSED }).sort()).toEqual(
    fs.readdirSync(FOLDER).filter((name) => !name.endsWith(".txt")),
  );
});

test.each(Object.entries(RIGHT))("%s gives its log within three questions", async (name, [log, said]) => {
  const games = await importAsOwner(name, said);
  expect(logText(games)).toBe(log);
  if (DAYS[name]) expect(games.map(({ writtenAt }) => writtenAt.slice(0, 10))).toEqual(DAYS[name]);
});

const WITH_OWN_ANSWERS = Object.keys(RIGHT).filter((name) => RIGHT[name][1]);
test.each([...WITH_OWN_ANSWERS, "places-a.csv", "thousands-a.csv"])(
  "%s is asked about where its players are known too",
  async (name) => {
    await record(table.mod, "Go", "Ida, Tom, Uma");
    expect((await preview(table.mod, file(name))).labels).not.toContain("Import");
  },
);

test.each(Object.entries(REFUSED))("%s is refused, with what was seen", async (name, reason) => {
  const { text, labels } = await preview(table.mod, file(name));
  expect([text, labels.includes("Import")]).toEqual([expect.stringMatching(reason), false]);
});

test("a sheet that has grown by a game with another winner gives a win each", async () => {
  await importAsOwner("grown-sheet-a1.csv");
  expect(logText(await importAsOwner("grown-sheet-a2.csv"))).toBe("Chess: Ida*, Tom; Ida, Tom*");
});

test("a game that BG Stats calls co-operative counts as such", async () => {
  await importAsOwner("bg-all-won-a.json");
  expect((await table.mod.run("/scores stats", { player: "Ida" })).text).toMatch(/Co-operative.*won 1 of 3/);
});

test.each([
  ["bg-one-low-play-a.json", "Azul", "Ida: 80 🏆"],
  ["no-title-a.csv", "Hearts", "Tom: 20 🏆"],
])("%s gives its title the right rule", async (name, title, winner) => {
  await importAsOwner(name);
  expect((await record(table.mod, title, "Ida 80, Tom 20")).text).toContain(winner);
});

test.each(["csv", "json"])("a robot has no row in the standings, also after a move by %s", async (format) => {
  await importAsOwner("bg-robot-a.json");
  const moved = table.newServer();
  await importFile(moved, await exportFile(table.mod, format));
  for (const member of [table.mod, moved]) expect(await standings(member)).toEqual(["1. Ida · 0 wins in 2 games · 0%"]);
});
