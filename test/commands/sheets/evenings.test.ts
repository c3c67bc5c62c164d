// Whole games from `/scores add` to the log, on phones and in the console, with what each costs its players.
import { describe, expect, test } from "vitest";
import { playInConsole } from "../../support/console.ts";
import { ENGINES } from "../../support/databases.ts";
import { headlinesOf, record } from "../../support/play.ts";
import { effortOf, fill, fillRows, seat, send, setUp } from "../../support/sheets.ts";
import { useTable } from "../../support/table.ts";

const BIRDS = {
  Ana: [40, 10, 9, 8, 5, 3],
  Ben: [31, 7, 14, 12, 0, 6],
  Cara: [36, 4, 11, 15, 2, 1],
  Dev: [28, 12, 6, 9, 8, 1],
};
const WINGSPAN = "🏆 Wingspan: Ana 75 · Ben 70 · Cara 69 · Dev 64";
const WONDERS = [
  [6, -2, 9, 1, 4, 0],
  [14, 3, 7, 9, 0, 20],
  [10, 7, 3, 10, 15, 3],
  [13, 21, 8, 6, 9, 17],
  [4, 0, 6, 3, 2, 5],
  [0, 8, 12, 7, 0, 6],
  ["3 2 1", "0", "1 1 1", "2 0 0 1", "2 2 2", "1"],
];
const SEVEN_WONDERS = "🏆 7 Wonders: Ana 58 · Eve 56 · Cara 50 · Dev 39 · Fay 38 · Ben 35";
const TRICKS = [
  [0, 13, 6, 7],
  [4, 17, 5, 0],
  [26, 26, 0, 26],
  [1, 19, 3, 3],
  [0, 25, 1, 0],
];
const HEARTS = "🏆 Hearts: Cara 20 · Ana 31 · Dev 31 · Ben 100";
const BIDS = [
  [71, -40],
  [120, 62],
  ["100 + 53", 80],
  [161, 50],
];
const SPADES = "🏆 Spades: Ana & Cara 505 · Ben & Dev 152";
const OUR_ROWS = "Roads, Cities x2, Gaps x-2, Coins /3";
const OURS = [
  [12, 9, 14, 8],
  [3, 5, 1, 4],
  [1, 0, 4, 2],
  [7, 11, 2, 9],
];
const MEADOW = "🏆 Meadow: Ben 22 · Ana 18 · Dev 15 · Cara 8";
const CODENAMES = "🏆 Codenames: Ben & Dev beat Ana & Cara";

describe.each(ENGINES)("on phones (%s)", (engine) => {
  const table = useTable(engine);

  /** Four who have played together before. */
  async function regulars() {
    const people = [table.ana, table.ben, table.cara, table.join("Dev")];
    await record(table.ana, "Dixit", people.join(", "));
    return [effortOf(...people), ...people];
  }
  const open = async (member, title) =>
    member.press(await member.pick(await member.run("/scores add"), title), "Same table");
  const inTeams = async (member, sheet) =>
    member.submit(await member.press(sheet, "Teams"), { team1: ["Ana", "Cara"], team2: ["Ben", "Dev"] });
  const lastGame = async () => (await headlinesOf(table.mod)).at(-1);

  test("Wingspan for four who have never used the bot, from four phones at once", async () => {
    const people = [table.ana, table.ben, table.cara, table.join("Dev")];
    const effort = effortOf(...people);
    const sheet = await table.ana.pick(await table.ana.run("/scores add"), "Wingspan");
    await Promise.all(people.slice(1).map((person) => person.press(sheet, "Join")));
    for (const start of [0, 3]) {
      const forms = await Promise.all(people.map((person) => person.press(sheet, "My scores")));
      expect(forms[1].title).toBe(`Ben (${start / 3 + 1} of 2)`);
      await Promise.all(people.map((person, at) => send(person, forms[at], BIRDS[person.name].slice(start))));
    }
    await table.router.drain();
    expect(sheet.current.text).toContain(
      "Ana 75 · Ben 70 · Cara 69 · Dev 64\nAna wins by 5!\nRatings: Ana 1008 (+8) · Ben 1003 (+3) · Cara 997 (-3) · Dev 992 (-8)\nIn the log as game 1",
    );
    expect([await lastGame(), sheet.current.files.length, effort]).toEqual([WINGSPAN, 1, { taps: 46, typed: 34 }]);
  });

  test("7 Wonders for six, of whom two are new guests", async () => {
    const [effort, ana] = await regulars();
    const sheet = await seat(ana, await open(ana, "7 Wonders"), { players: "Eve, Fay" });
    expect((await fillRows(ana, sheet, WONDERS)).text).toContain("Ana wins by 2!");
    expect([await lastGame(), effort]).toEqual([SEVEN_WONDERS, { taps: 77, typed: 78 }]);
  });

  test("Hearts to 100, with an earlier round corrected", async () => {
    const [effort, ana, ben] = await regulars();
    const sheet = await fillRows(ana, await open(ana, "Hearts"), TRICKS.slice(0, 4));
    expect(sheet.text).toBe(
      "🎲 Hearts · to 100 · lowest wins\n👥 Cara 14 · Ana 31 · Dev 36 · Ben 75\nCara leads by 17.",
    );
    const corrected = await fill(ben, await ben.press(sheet, "Edit a round"), "Round 1", [undefined, undefined, 11, 2]);
    expect((await fillRows(ana, corrected, TRICKS.slice(4))).text).toContain("Cara wins by 11!");
    expect([await lastGame(), effort]).toEqual([HEARTS, { taps: 39, typed: 30 }]);
  });

  test("Spades in teams", async () => {
    const [effort, ana] = await regulars();
    const sheet = await inTeams(ana, await open(ana, "Spades"));
    expect((await fillRows(ana, sheet, BIDS)).text).toContain("Ana & Cara win by 353!");
    expect([await lastGame(), effort]).toEqual([SPADES, { taps: 30, typed: 25 }]);
  });

  test("a sheet that the group made up, which is one tap away the next time", async () => {
    const [effort, ana, ben] = await regulars();
    const typed = await fill(ana, await ana.run("/scores add"), "Other game", ["Meadow"]);
    await fillRows(ana, await setUp(ana, await ana.press(typed, "Same table"), { rows: OUR_ROWS }), OURS);
    expect([await lastGame(), { ...effort }]).toEqual([MEADOW, { taps: 32, typed: 61 }]);
    expect((await ben.press(await ben.run("/scores add"), "Meadow")).text).toContain(
      "Rows: Roads, Cities, Gaps, Coins",
    );
  });

  test("Codenames with no typing", async () => {
    const [effort, ana] = await regulars();
    const logged = await ana.pick(await inTeams(ana, await open(ana, "Codenames")), "Ben & Dev");
    expect([logged.isUpdate, await lastGame(), effort]).toEqual([true, CODENAMES, { taps: 16, typed: 0 }]);
  });
});

describe("in the console", () => {
  const table = useTable(ENGINES[0]);
  const FOUR = [":as Ana", "/scores record Dixit players:me, @Ben, @Cara, @Dev", "/scores add"];
  const TEAMS = ["Teams", "Ana Cara", "Ben Dev"];
  const rounds = (rows, from = 1) => rows.flatMap((row, at) => [`Round ${from + at}`, ...row]);
  const named = (names, rows) => names.flatMap((name, at) => [name, ...rows[at]]);
  const ownScores = ([name, scores]) => [
    `:as ${name}`,
    "My scores",
    ...scores.slice(0, 3),
    "My scores",
    ...scores.slice(3),
  ];
  const halves = (name, at) => [name, ...WONDERS[at].slice(0, 3), name, ...WONDERS[at].slice(3)];

  test.each([
    [
      WINGSPAN,
      [
        ":as Ana",
        "/scores add Wingspan",
        "Players",
        "",
        "@Ben, @Cara @Dev",
        "",
        ...Object.entries(BIRDS).flatMap(ownScores),
      ],
    ],
    [
      SEVEN_WONDERS,
      [
        ...FOUR,
        "7 Wonders",
        "Same table",
        "Players",
        "",
        "",
        "Eve, Fay",
        ...["Military", "Coins", "Wonder", "Blue", "Yellow", "Purple", "Science"].flatMap(halves),
      ],
    ],
    [
      HEARTS,
      [
        ...FOUR,
        "Hearts",
        "Same table",
        ...rounds(TRICKS.slice(0, 4)),
        "Edit a round",
        "Round 1",
        "",
        "",
        11,
        2,
        ...rounds(TRICKS.slice(4), 5),
      ],
    ],
    [SPADES, [...FOUR, "Spades", "Same table", ...TEAMS, ...rounds(BIDS)]],
    [
      MEADOW,
      [
        ...FOUR,
        "Other game",
        "Meadow",
        "Same table",
        "Set up",
        OUR_ROWS,
        "",
        "",
        "",
        ...named(["Roads", "Cities", "Gaps", "Coins"], OURS),
      ],
    ],
    [CODENAMES, [...FOUR, "Codenames", "Same table", ...TEAMS, "Ben & Dev"]],
  ])("%s", async (headline, lines) => {
    const { printed, hasUnanswered } = await playInConsole(table, lines);
    expect([(await headlinesOf(table.mod)).at(-1), hasUnanswered, printed.includes("There is no button")]).toEqual([
      headline,
      false,
      false,
    ]);
  });
});
