import iconv from "iconv-lite";
import { beforeEach, describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES, query } from "../../support/databases.ts";
import {
  add,
  agree,
  exportFile,
  headlinesOf,
  importFile,
  preview,
  record,
  settledPreview,
  standings,
  wholeLog,
} from "../../support/play.ts";
import { workbook } from "../../support/read.ts";
import { useTable } from "../../support/table.ts";

const SHEET = "Date,Ida,Pot,Tom\n2021-08-30,3,45,4";

function bgStats(...uuids) {
  const seat = (playerRefId, score, winner) => ({ playerRefId, score, winner });
  const plays = {
    cities: [1, [seat(1, "52+18", true), seat(2, "32", false)]],
    tie: [1, [seat(1, "9", false), seat(2, "9", true)]],
    hearts: [2, [seat(1, "12.5", false), seat(2, "7", true), seat(3, "20", false)]],
    pandemic: [3, [seat(1, "", true), seat(4, "", true), seat(4, "", true)]],
  };
  return JSON.stringify({
    games: [
      { id: 1, bggId: 50, name: "Lost Cities" },
      { id: 2, bggId: 6887, name: "Hearts", highestWins: false },
      { id: 3, bggId: 30_549, name: "Pandemic", cooperative: true },
    ],
    players: [
      ...["Ida", "Sam", "Sam"].map((name, at) => ({ id: at + 1, name })),
      { id: 4, name: "?", isAnonymous: true },
    ],
    plays: Object.entries(plays)
      .filter(([uuid]) => uuids.length === 0 || uuids.includes(uuid))
      .map(([uuid, [gameRefId, playerScores]]) => ({ uuid, gameRefId, playerScores, playDate: "2021-08-30 20:00:00" })),
  });
}

describe.each(ENGINES)("the questions in an import's preview (%s)", (engine) => {
  const table = useTable(engine);
  const headlines = () => headlinesOf(table.mod);
  const fillIn = async (shown, label, values) => table.mod.submit(await table.mod.press(shown, label), values);
  beforeEach(() => table.at("2021-12-01T10:00Z"));

  test("all that is open is one form, with the likeliest answers, and a mistake comes back with Fix it", async () => {
    const { mod, ana } = table;
    const shown = await preview(mod, SHEET.replace("2021-08-30", "1/2/2021"));
    expect(shown.text).toContain("Date: date (1/2/2021)\n❓ Ida: player (3)\n❓ Pot: player (45)");
    expect(shown.labels).not.toContain("Import");
    const form = await mod.press(shown, "Answer");
    expect(form.values).toEqual({ columns: ["Ida", "Pot", "Tom"], title: "", lowest: [], order: ["Month first"] });
    expect(form.inputs.title).toBeDefined();

    const answers = { columns: ["Ida", "Tom"], lowest: ["Lowest wins"], order: ["Day first"] };
    const refused = await mod.submit(form, answers);
    expect(refused).toMatchObject({ isPrivate: true, text: expect.stringContaining("Game: The title is blank") });
    const again = await mod.press(refused, "Fix it");
    expect(again.values).toEqual({ ...answers, title: "" });
    expect((await ana.submit(again, { title: "Hearts" })).text).toContain("Manage Server");
    const settled = await mod.submit(again, { title: "Hearts" });
    expect(settled.text).toMatch(/Pot: left out.*1 Feb 2021/s);
    await mod.press(settled, "Import");
    expect(await headlines()).toEqual(["🏆 Hearts: Ida 3 · Tom 4"]);
  });

  test("a place remembers its answers for those headings, until Start over", async () => {
    const { mod } = table;
    const first = await fillIn(await preview(mod, SHEET), "Answer", { columns: ["Ida", "Tom"], title: "Poker" });
    await mod.press(first, "Import");
    const grown = `${SHEET}\n2021-09-06,8,70,5`;
    const second = await preview(mod, grown);
    expect(second.text).toMatch(/1 new game · 1 already known.*As you said.*Poker: Ida 8 · Tom 5/s);
    expect((await mod.press(second, "Start over")).text).toContain("❓ Pot");

    const asks = async (member, sheet) =>
      Object.keys((await member.press(await preview(member, sheet), "Answer")).values);
    expect(await asks(table.newServer(), grown)).toEqual(["columns", "title", "lowest"]);
    expect(await asks(mod, `Rummy\n${grown}`)).toEqual(["title", "lowest"]);
    await mod.run("/scores rename", { from: "Poker", to: "Stud" });
    expect(await asks(mod, grown)).toEqual(["title", "lowest"]);
  });

  test("a clean sheet, or one headed by names that the place knows, needs no question", async () => {
    const { mod } = table;
    await mod.press(
      await preview(mod, "Date,Game,Player 1,Score 1,Player 2,Score 2\n2021-08-30,Go,Ida,3,Tom,4"),
      "Import",
    );
    await mod.press(await preview(mod, "Date,Game,Ida,Tom's score,Notes\n2021-08-31,Go,9,4,Close"), "Import");
    expect(await headlines()).toEqual(["🏆 Go: Tom 4 · Ida 3", "🏆 Go: Ida 9 · Tom 4"]);
    expect((await mod.run("/scores show", { number: 2 })).text).toContain("Close");
  });

  test("any column's role can be changed, and so can what a row is, and the header", async () => {
    const { mod } = table;
    const shown = await settledPreview(
      mod,
      "Date,Game,Ida,Tom\nWhen,What,Kim,Lou\n2021-08-30,Go,3,9\n2021-08-30,Go,5,7",
    );
    expect(shown.text).toContain("Row 2 looks like another header");
    const headed = await fillIn(shown, "Rows & dates", { header: ["Row 2"] });
    expect((await fillIn(headed, "Columns", { role: ["game"] })).text).toContain("Pick a column");
    const titled = await agree(mod, await fillIn(headed, "Columns", { columns: ["What"], role: ["game"] }));
    await mod.press(await fillIn(titled, "Rows & dates", { rows: ["A round to add up"] }), "Import");
    expect(await headlines()).toEqual(["🏆 Go: Lou 16 · Kim 8"]);
  });

  test("roles that seat nobody offer no Import, and can be mended", async () => {
    const shown = await settledPreview(table.mod, "Date,Game,Who,Score\n2021-08-30,Go,Ida,3\n2021-08-30,Go,Tom,4");
    const nameless = await fillIn(shown, "Columns", { columns: ["Who"], role: ["left out"] });
    expect([nameless.text, nameless.labels.includes("Import")]).toEqual([
      expect.stringContaining("names that go with “Score”"),
      false,
    ]);
    expect((await fillIn(nameless, "Columns", { columns: ["Who"], role: ["names"] })).text).toContain(
      "Go: Tom 4 · Ida 3",
    );
  });

  test("a button on an older preview neither answers nor imports", async () => {
    const { mod } = table;
    const question = await preview(mod, "Date,Game,Ida,Pot\n2021-08-30,Go,3,45");
    const shown = await mod.press(question, "That's right");
    await fillIn(shown, "Columns", { columns: ["Pot"], role: ["left out"] });
    for (const label of ["That's right", "Not quite"])
      expect((await mod.press(question, label)).text).toContain("did not count");
    const pressed = await mod.press(shown, "Import");
    expect([pressed.text, await wholeLog(mod)]).toEqual([expect.stringMatching(/nothing was imported/i), []]);
    await mod.press(pressed, "Import");
    expect(await headlines()).toEqual(["🃏 Go: Ida 3"]);
  });

  test("a file that is not Unicode shows its accented names, and a menu has them in other code pages", async () => {
    const { mod } = table;
    const sheet = (day) =>
      iconv.encode(`Date,Game,Name,Score\n2021-08-${day},Go,Şule,3\n2021-08-${day},Go,Ida,4`, "windows-1254");
    const question = await preview(mod, sheet(30));
    expect(question.labels).toEqual(["That's right", "Cancel"]);
    expect(
      question.controls
        .at(-1)
        .options.slice(0, 5)
        .map(({ description }) => description),
    ).toEqual(["Þule", "Ţule", "Юule", "ήule", "Şule"]);
    await mod.press(await mod.pick(question, "Turkish"), "Import");
    await mod.press(await preview(mod, sheet(31)), "Import");
    expect(await headlines()).toEqual(["🏆 Go: Ida 4 · Şule 3", "🏆 Go: Ida 4 · Şule 3"]);
  });

  test("a title keeps the rule that the place has, and Title & scoring sets the others", async () => {
    const { mod } = table;
    await record(mod, "Golf", "Ida 1, Tom 2", { lowest: true, date: "2021-01-01" });
    const rows = ["golf,8,3", "Cabo,26,104", "Azul,5,9"].map((row) => `2021-08-30,${row}`);
    const shown = await preview(mod, ["Date,Game,Ida,Tom", ...rows].join("\n"));
    expect(shown.text).toContain("Lowest wins: Golf\n");
    await mod.press(await fillIn(shown, "Title & scoring", { lowest: ["golf", "Cabo"] }), "Import");
    await importFile(mod, "Date,Game,Ida,Tom\n2021-08-31,Cabo,30,5");
    const typed = await fillIn(await preview(mod, "Date,Ida,Tom\n2021-09-01,9,4"), "Answer", { title: "Golf" });
    await mod.press(typed, "Import");
    expect((await headlines()).slice(1)).toEqual([
      "🏆 Golf: Tom 3 · Ida 8",
      "🏆 Cabo: Ida 26 · Tom 104",
      "🏆 Azul: Tom 9 · Ida 5",
      "🏆 Cabo: Tom 5 · Ida 30",
      "🏆 Golf: Tom 4 · Ida 9",
    ]);
  });

  test("a missing year is asked for, and a bad one refused", async () => {
    const question = await preview(table.mod, "Date,Game,Ida\n28 Dec,Go,5\n3 Jan,Go,9");
    expect((await fillIn(question, "Answer", { year: "2031" })).text).toBe(
      "Year: “2031” is not a year from 1970 to 2021.",
    );
    expect((await fillIn(question, "Answer", { year: "2020" })).text).toContain("Dates: 2020-12-28 to 2021-01-03");
  });

  test("a sheet without dates is known again under another date", async () => {
    const { mod } = table;
    const dated = async (date) => fillIn(await preview(mod, "Game;Ida;Tom\nGo;24;20"), "Answer", { date });
    expect((await dated("")).text).toContain("Date: It is empty");
    await mod.press(await dated("yesterday 8pm"), "Import");
    expect((await dated("today")).text).toMatch(
      /0 new games.*looks like the game that is logged for 2021-11-30 20:00/s,
    );
  });

  test("a workbook's sheet is asked for, and its name is offered as the title", async () => {
    const { mod } = table;
    const header = ["Date", "Round", "Ida", "Tom"];
    const file = await workbook({
      Old: [header, ["2020-01-01", 1, 1, 2]],
      _Rummy_: [header, ["2021-08-30", 1, 30, 2], [null, 2, 5, 9]],
    });
    const shown = await fillIn(await mod.press(await preview(mod, file), "_Rummy_"), "Answer");
    expect(shown.text).toMatch(/sheet “_Rummy_”.*_Rummy_: Ida 35 · Tom 11/s);
  });

  test("all of BG Stats comes in, or only Lost Cities, and earlier plays stay known", async () => {
    const { mod } = table;
    await importFile(mod, bgStats("cities"));
    const shown = await preview(mod, bgStats());
    expect(shown.text).toMatch(/3 new games · 1 already known · 0 skipped.*Namesakes, told apart: Sam \(B\)/s);
    const limited = await mod.press(shown, "Lost Cities only");
    expect(limited.text).toContain("1 new game · 1 already known · 0 skipped");
    await mod.press(await mod.press(limited, "All games"), "Import");
    expect(await headlines()).toEqual([
      "🏆 Lost Cities: Ida 70 · Sam 32",
      "🏆 Lost Cities: Sam 9 beat Ida 9",
      "🏆 Hearts: Sam 7 · Ida 12.5 · Sam (B) 20",
      "🤝 Pandemic: Ida · Player 2 · Player 3",
    ]);
    expect(await query(table.database, `select from drafts where place_id = '${table.guildId}'`)).toEqual([]);

    await add(mod, "Sam (B) 5", "Sam 3");
    await record(mod, "Hearts", "Sam (B) 1, Sam 30");
    expect(await standings(mod)).toContainEqual(expect.stringContaining("Sam (B) · 2 wins in 3 games"));
  });

  test.each([
    [undefined, "UTC"],
    ["Asia/Seoul", "Asia/Seoul"],
  ])(
    "Undo takes away the time zone that an import brought, unless it was changed since (%s)",
    async (timezone, after) => {
      const { mod } = table;
      await mod.run("/settings", { timezone: "Asia/Tokyo" });
      await add(mod, "Sam 1");
      const owner = table.newServer();
      const imported = await importFile(owner, await exportFile(mod, "json"));
      expect((await owner.run("/settings", { ...(timezone && { timezone }) })).text).toContain(
        timezone ?? "Asia/Tokyo",
      );
      expect((await owner.press(imported, "Undo")).text.includes("set the time zone back")).toBe(!timezone);
      expect((await owner.run("/settings")).text).toContain(`Time zone: ${after}`);
    },
  );

  test("a preview with everything in it, each at its longest, fits", async () => {
    const long = (at, length = 32) => `${at}${"*".repeat(length)}`.slice(0, length);
    const names = range(1, 100).map((at) => `x${long(at, 31)}`);
    const rows = range(0, 59).map((at) => [
      at % 9 ? "2021-08-30" : "",
      `Go${long(at, 98)}`,
      at % 5 ? "" : names[at],
      ...names.map((_, seat) =>
        seat > 79
          ? (seat + at) % 4
            ? ""
            : at + seat
          : at % 7 === 6 && seat === 0
            ? "_".repeat(99)
            : (seat + at) % 8 || seat > 70
              ? ""
              : -999_999_999 - ((at * at * seat * 37) % 101),
      ),
    ]);
    const file = Buffer.from([`Date,Game,Winner,${names},Zoë`, ...rows].join("\n"), "latin1");
    const shown = await settledPreview(table.mod, file, { name: `${"_".repeat(200)}.csv` });
    expect(shown.text).toMatch(/Titles.*More that count.*The first games.*Skipped/s);
  });

  test("a date with 5,000 decimals is reported in a few words", async () => {
    const playedAt = `2031-08-30T12:00:00.${"0".repeat(5000)}Z`;
    const games = [playedAt, playedAt.replace("0".repeat(4100), "")].map((at) => ({
      id: at.length.toString(),
      playedAt: at,
      enteredAt: at,
      seats: [{ score: 1 }],
    }));
    expect((await preview(table.mod, JSON.stringify({ format: "cardtable-scores", version: 1, games }))).text).toMatch(
      /Game 1: Its `playedAt` is over 1,000 characters.*\nGame 2: The date “2031.{30,40}…” is before 1970 or in the future/,
    );
  });
});
