import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { read, summary, withSheetXml, workbook } from "../support/read.ts";

const at = (time) => new Date(`${time}Z`);
const GAMES = [
  ["Date", "Zoë", "Tom"],
  [at("2022-03-14T00:00"), 32, -12],
  [at("2022-03-15T13:37"), 0.1 * 3 * 10, 40],
];
const READ = ["2022-03-14 Zoë 32, Tom -12", "2022-03-15 13:37 Zoë 3, Tom 40"];

test("dates, times and formulas' fractions are read as the spreadsheet shows them", async () => {
  expect(await summary(await workbook({ Games: GAMES }))).toEqual(READ);
  const timed = [
    ["Datum", "Uhrzeit", "Ida"],
    [at("2022-03-14T00:00"), at("1899-12-30T20:15"), 5],
  ];
  expect(await summary(await workbook({ Spiele: timed }))).toEqual(["2022-03-14 20:15 Ida 5"]);
});

test("the one sheet that fits is read, and several are asked about", async () => {
  const others = {
    Empty: [],
    Wins: [
      ["Player", "Wins"],
      ["Zoë", 3],
    ],
  };
  expect(await read(await workbook({ ...others, 2022: GAMES }))).toMatchObject({ sheetName: "2022", games: [{}, {}] });

  const two = await workbook({ ...others, Old: GAMES.slice(0, 2), New: GAMES });
  expect((await read(two)).open[0].options.map(({ label }) => label)).toEqual(["Old", "New"]);
  expect(await summary(two, { sheet: "New" })).toEqual(READ);
  await expect(read(await workbook(others))).rejects.toThrow("Sheet “Wins”: I see no players and results");
});

test("a formula's error is reported, and is not a player who stayed at home", async () => {
  const file = withSheetXml(await workbook({ Games: GAMES }), (xml) =>
    xml.replace(/<c r="C2".*?<\/c>/, '<c r="C2" t="e"><v>#REF!</v></c>'),
  );
  expect(await summary(file)).toEqual([
    READ[1],
    "Row 2: Column “Tom”: “#REF!” is not a number with up to two decimals.",
  ]);
});

test.each([
  ['<row r="3"', '<row r="2000000000"', "damaged"],
  ['<c r="C3"', '<c r="ZZZZZZZ3"', "damaged"],
  [/(?<= r="[ABC]?)3"/g, '1048576"', "reaches to row 1,048,576 and column 26", ['"C1048576', '"Z1048576']],
])(
  "a cell far from the rest is refused before the sheet is filled in: %#",
  async (from, to, reason, more = ["", ""]) => {
    const file = withSheetXml(await workbook({ Games: GAMES }), (xml) => xml.replace(from, to).replace(...more));
    await expect(read(file)).rejects.toThrow(reason);
  },
);

test("a zip bomb is refused, whatever size it states, and so is a cut-off workbook", async () => {
  const whole = await workbook({ Games: GAMES });
  await expect(read(whole.subarray(0, 1500))).rejects.toThrow("damaged or cut off");

  const bomb = Buffer.from(zipSync({ "xl/sharedStrings.xml": new Uint8Array(51 * 2 ** 20) }, { level: 1 }));
  const UNPACKED_SIZE_AT = 22;
  bomb.writeUInt32LE(100, UNPACKED_SIZE_AT);
  await expect(read(bomb)).rejects.toThrow("unpacks to more than 50 MiB");
});
