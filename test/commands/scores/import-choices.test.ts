import { beforeEach, describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES, query } from "../../support/databases.ts";
import { add, exportFile, importFile, preview, record, standings, wholeLog } from "../../support/play.ts";
import { workbook } from "../../support/read.ts";
import { useTable } from "../../support/table.ts";

const SHEET = "Date,Ida,Minutes,Tom\n2021-08-30,3,45,4";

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

describe.each(ENGINES)("the choices in an import's preview (%s)", (engine) => {
  const table = useTable(engine);
  const headlines = async () => (await wholeLog(table.mod)).filter((line) => !/^\d/.test(line));
  const fillIn = async (shown, label, values) => table.mod.submit(await table.mod.press(shown, label), values);
  beforeEach(() => table.at("2021-12-01T10:00Z"));

  test("the order of day and month is asked for, a column is ticked, and Start over forgets both", async () => {
    const { mod } = table;
    const question = await preview(mod, SHEET.replace("2021-08-30", "1/2/2021"));
    expect(question.labels).toEqual(["Day first", "Month first", "Cancel"]);
    const ticked = await mod.pick(await mod.press(question, "Day first"), "Ida", "Minutes");
    expect(ticked.text).toMatch(/as players: Ida, Minutes\nColumns left out: Tom.*1 Feb 2021/s);
    await mod.press(await mod.press(await mod.press(ticked, "Start over"), "Month first"), "Import");
    expect(await wholeLog(mod)).toEqual([
      "🏆 Lost Cities: Tom 4 · Ida 3",
      "1. 3 vs 4, winner player(s): 2 (@2021-01-02 12:00)",
    ]);
  });

  test("the first three games are shown as they will be logged", async () => {
    const shown = await preview(
      table.mod,
      `Date,Ida,Tom\n${[5, 9, 2, 7].map((score) => `2021-08-30,${score},6`).join("\n")}`,
    );
    await table.mod.press(shown, "Import");
    const [first, , second, , third] = await wholeLog(table.mod);
    const dated = [first, second, third].map((headline) => `${headline}\nMon 30 Aug 2021`);
    expect(shown.text).toContain(`The first games:\n${dated.join("\n")}\nThe menu`);
  });

  test("Import, pressed on a preview whose choice has just changed, imports nothing and shows the new one", async () => {
    const { mod } = table;
    const shown = await preview(mod, SHEET);
    await mod.pick(shown, "Ida", "Minutes");
    const pressed = await mod.press(shown, "Import");
    expect([pressed.text, await wholeLog(mod)]).toEqual([expect.stringMatching(/nothing was imported/i), []]);
    await mod.press(pressed, "Import");
    expect(await headlines()).toEqual(["🏆 Lost Cities: Minutes 45 · Ida 3"]);
  });

  test("a sheet that names no game takes a title and a rule, and a mistake comes back with Fix it", async () => {
    const { mod, ana } = table;
    const shown = await preview(mod, "Date,A,B,C,D,E\n2021-08-30,26,104,7,50,31");
    expect(shown.text).toContain("these count as Lost Cities");
    const refused = await fillIn(shown, "Title & scoring", { lowest: ["Lowest wins"] });
    expect(refused).toMatchObject({ isPrivate: true, text: expect.stringContaining("Type the title") });
    const form = await mod.press(refused, "Fix it");
    expect(form.values).toEqual({ game: "", lowest: ["Lowest wins"] });
    expect((await ana.submit(form, { game: "Hearts" })).text).toContain("Manage Server");
    const titled = await mod.submit(form, { game: "Hearts" });
    expect([titled.isPrivate, (await mod.press(titled, "Title & scoring")).values.game]).toEqual([false, "Hearts"]);
    await mod.press(titled, "Import");
    expect(await headlines()).toEqual(["🏆 Hearts: C 7 · A 26 · E 31 · D 50 · B 104"]);
  });

  test("a title keeps the rule that the place has, and the menu sets the others", async () => {
    const { mod } = table;
    await record(mod, "Golf", "Ida 1, Tom 2", { lowest: true, date: "2021-01-01" });
    const shown = await preview(
      mod,
      `Date,Game,Ida,Tom\n${["golf,8,3", "Hearts,26,104", "Azul,5,9"].map((row) => `2021-08-30,${row}`).join("\n")}`,
    );
    expect(shown.text).toContain("Lowest wins: Golf\n");
    const onlyLowest = { ...shown, controls: shown.controls.slice(1) };
    await mod.press(await mod.pick(onlyLowest, "Golf", "Hearts"), "Import");
    expect((await headlines()).slice(1)).toEqual([
      "🏆 Golf: Tom 3 · Ida 8",
      "🏆 Hearts: Ida 26 · Tom 104",
      "🏆 Azul: Tom 9 · Ida 5",
    ]);
  });

  test("a missing year is asked for, and a bad one refused", async () => {
    const question = await preview(table.mod, "Date,Ida\n28 Dec,5\n3 Jan,9");
    expect(question.labels).toEqual(["Set the year", "Cancel"]);
    expect((await fillIn(question, "Set the year", { year: "2031" })).text).toBe(
      "Year: “2031” is not a year from 1970 to 2021.",
    );
    expect((await fillIn(question, "Set the year", { year: "2020" })).text).toContain(
      "Dates: 2020-12-28 to 2021-01-03",
    );
  });

  test("a sheet without dates is known again under another date", async () => {
    const { mod } = table;
    const dated = async (date) => fillIn(await preview(mod, "Ida;Tom\n24;20"), "Set the date", { date });
    expect((await dated("")).text).toContain("Date: It is empty");
    await mod.press(await dated("yesterday 8pm"), "Import");
    expect((await dated("today")).text).toContain("It looks like the game that is logged for 2021-11-30 20:00.");
  });

  test("a game that was typed in that day is pointed out, and can be left out", async () => {
    const { mod, ana } = table;
    await add(ana, "me 3", "Sam 4", { date: "2021-08-31 21:13" });
    const shown = await preview(mod, "Date,Ana,Sam\n2021-08-30,3,4\n2021-08-31,3,4\n2021-08-31,3,4");
    expect(shown.text).toMatch(
      /3 new games.*1 game looks like.*Row 3: It looks like the game that is logged for 2021-08-31 21:13/s,
    );
    const imported = await mod.press(await mod.press(shown, "Leave out lookalikes"), "Import");
    expect(imported.text).toContain("Imported 2 games from games.csv (1 already known");
  });

  test("a workbook's sheet is asked for, and its rounds need not be added up", async () => {
    const { mod } = table;
    const header = ["Date", "Round", "Ida", "Tom"];
    const file = await workbook({
      Old: [header, ["2020-01-01", 1, 1, 2]],
      _New_: [header, ["2021-08-30", 1, 30, 2], [null, 2, 5, 9]],
    });
    const shown = await mod.press(await preview(mod, file), "_New_");
    expect(shown.text).toMatch(/sheet “_New_”.*Ida 35 · Tom 11/s);
    expect((await mod.press(shown, "Don't add up rounds")).text).toContain("2 new games");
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
      at % 5 ? "_".repeat(99) : names[at],
      ...names.map((_, seat) =>
        seat > 79
          ? at + seat
          : at % 7 === 6 && seat === 0
            ? "_".repeat(99)
            : (seat + at) % 8 || seat > 70
              ? ""
              : -999_999_999 - ((at * at * seat * 37) % 101),
      ),
    ]);
    const file = Buffer.from([`Date,Game,Winner,${names},Zoë`, ...rows].join("\n"), "latin1");
    const shown = await preview(table.mod, file, { name: `${"_".repeat(200)}.csv` });
    expect(shown.text).toMatch(/Titles.*Set the date.*left out in doubt.*not Unicode.*Skipped.*Kept, with a note/s);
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
