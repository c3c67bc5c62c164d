import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseScoreCell } from "../../../src/formats/score-cell.ts";
import { read, readAnswering, summary } from "../../support/read.ts";
import { SAVED_WAYS } from "../../support/saved-ways.ts";

test.each(Object.entries(SAVED_WAYS))("a log saved %s gives the same games", async (_, data) => {
  const games = (await readAnswering(data)).games.map(({ writtenAt, seats }) => [
    writtenAt,
    Object.fromEntries(seats.map(({ player, score }) => [player.key, score])),
  ]);
  expect(games).toEqual([
    ["2021-08-31 12:00:00", { zoë: 32, "rené’s dad": -12 }],
    ["2021-09-01 12:00:00", { zoë: -5, "rené’s dad": 40 }],
  ]);
});

describe("what cannot be read without guessing", () => {
  test.each([
    ["2021-08-31,49-46,2", "“49-46” is not a number"],
    ["2021-08-31,#N/A,2", "“#N/A” is not a number"],
    ["2021-08-31,(12),2", "“(12)” is not a number"],
    ["2021-08-31,1E+12,2", "“1E+12” is not a number"],
    ["2021-08-31,32,0,2", "Row 3: It has more cells than the header"],
    ["44439,1,2", "Row 3: “44439” is not a date"],
    ["Total,1,2", "Row 3: It is labelled “Total”"],
    ["last week,1,2", "Row 3: “last week” is not a date"],
    [`${"mon ".repeat(8000)},1,2`, "Row 3: It has a text of over 1,000 characters"],
    ["2031-08-31,1,2", "is in the future"],
    ["2021-08-31,,", "Row 3: It has no scores."],
  ])("row %# is skipped, by row and cause", async (row, reason) => {
    expect(await summary(`Date,Ana,Ben\n2021-08-30,1,5\n${row}\n`, { numbers: "scores" })).toEqual([
      "2021-08-30 Ana 1, Ben 5",
      expect.stringContaining(reason),
    ]);
  });

  test.each([
    ['Date,Ana,Ben\n2021-08-30,1,2\n2021-08-31,"1,2\n2021-09-01,1,2', "Row 3 opens a quotation mark"],
    ["Dear all\nSee you on Friday", "under “Dear all”"],
    [`Date${",Ana".repeat(10_000)}`, "Row 1 has more than 256 columns"],
    [`Date,A${"\u0301\u0323".repeat(10_000)}\n2021-08-30,1`, "Row 1: It has a text of over 1,000 characters"],
    ["Date,Notes\n2021-08-30,fun", "no players and results"],
    ["Date,Ana,Ben\n", "no games under it"],
    [" \n", "empty"],
  ])("sheet %# is refused whole", async (text, reason) => {
    await expect(read(text)).rejects.toThrow(reason);
  });

  test.each([
    ["the players swapped", "Date,Ben,Ana"],
    ["a player more", "Date,Ana,Ben,Kim"],
    ["one player", "date,Kim"],
    ["no date heading", ",Kim,Sam"],
    ["a title in the date's place", "Season 2,Kim,Sam"],
  ])("rows under a later header with %s go to nobody, until the first header is back", async (_, later) => {
    const text = `Date,Ana,Ben,\n2021-08-30,1,2\n${later}\n2021-08-31,3,4\nDATE,ana,ben\n2021-09-01,5,6`;
    expect(await summary(text, { numbers: "scores" })).toEqual([
      "2021-08-30 Ana 1, Ben 2",
      "2021-09-01 Ana 5, Ben 6",
      expect.stringContaining("Row 3: Row 3 looks like another header"),
      expect.stringContaining("Row 4: Row 3 looks like another header"),
    ]);
  });

  test("a name over three rounds' columns does not make the first round the game's score", async () => {
    const text = "Date,Ana,,,Ben,,\n,R1,R2,R3,R1,R2,R3\n2021-08-30,5,6,7,1,2,3";
    expect((await readAnswering(text, { header: "1" })).games).toEqual([]);
  });

  test.each(["Season 2", ",on holiday", ",points,points", "Total,#REF!,#DIV/0!", ",n/a,none", "2021-08-30,won,lost"])(
    "%s is no header, and the games under it are read",
    async (row) => {
      expect((await summary(`Date,Ana,Ben\n${row}\n2021-08-31,3,4`))[0]).toBe("2021-08-31 Ana 3, Ben 4");
    },
  );

  test("rows are numbered as the spreadsheet shows them", async () => {
    const text = 'sep=;\nOur games\n\nDate;Ana;Notes\n2021-08-30;1;"a\nb"\n\n2021-08-31;x';
    expect((await read(text)).skipped[0].where).toBe("Row 6");
  });

  test("day or month first is settled from the whole column, separator by separator", async () => {
    const dates = async (...cells) =>
      (await summary(`Date,Ana\n${cells.map((cell) => `${cell},1`).join("\n")}`)).map((line) => line.slice(0, 10));
    expect(await dates("1/2/2021", "13/2/2021")).toEqual(["2021-02-01", "2021-02-13"]);
    expect(await dates("1/2/2021", "2/13/2021")).toEqual(["2021-01-02", "2021-02-13"]);
    expect(await dates("1/2/2021", "2/13/2021", "13/2/2021")).toEqual(["2021-02-13", "2021-02-13", "Row 2: The"]);
    expect((await read("Date,Ana\n31.08.2021,1\n1/2/2021,1")).open.at(-1).reason).toContain("“1/2/2021”");
  });
});

test("a column a player: blank is absent, and columns that are surely no player are left out", async () => {
  const text = "#,Day,Date,Time,Ana,Ben,Kim,Winner\n1,Tue,2021-08-31,20:15,1,,-3,1\n2,Wed,2021-09-01,,-,0,4,3";
  expect(await summary(text)).toEqual(["2021-08-31 20:15 Ana 1, Kim -3", "2021-09-01 Ben 0, Kim 4"]);
});

test.each(["20:00", "8:00 PM", "8pm", "8 p.m."])("a Time column's %s is the time played", async (time) => {
  expect(await summary(`Date,Time,Ana\n2021-08-31,${time},1`)).toEqual(["2021-08-31 20:00 Ana 1"]);
});

test("a header in another language is found from the first game", async () => {
  expect(await summary("Päivä;Ana;Ben\n31.8.2021;1;5")).toEqual(["2021-08-31 Ana 1, Ben 5"]);
});

test("any whole number comes back from each way that a spreadsheet writes it", () => {
  const ways = fc.constantFrom(
    (n) => `${n}`,
    (n) => ` ${n}.0`,
    (n) => `${n},00 `,
    (n) => `${n}`.replace("-", "−"),
    (n) => n.toLocaleString("fr"),
    (n) => n.toLocaleString("de", { minimumFractionDigits: 2 }),
  );
  fc.assert(
    fc.property(fc.integer({ min: -1e12, max: 1e12 }), ways, (score, write) => {
      expect(parseScoreCell(write(score))).toBe(score);
    }),
  );
});

test("a note with hundreds of commas is no row of columns", async () => {
  expect(await summary(`Date;Ana;Notes\n2021-08-31;1;${"so, ".repeat(300)}`)).toEqual([
    expect.stringContaining("Ana 1 (so, so"),
  ]);
});

test("a long note, and empty columns past the limit, cost no game", async () => {
  const text = `Date,Ana,Notes${",".repeat(16_000)}\n2021-08-31,1,${"fun ".repeat(1000)}`;
  expect(await summary(text)).toEqual([expect.stringMatching(/^2021-08-31 Ana 1 \(fun .{995}…\)$/)]);
});
