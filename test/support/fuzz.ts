// What to throw at each reader and parser. A target may refuse its input, and must not throw anything else.
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parseNumber, parseSuit } from "../../src/domain/guess/card.ts";
import { parseChosenName } from "../../src/domain/guess/player.ts";
import { BLANK_PLAY } from "../../src/domain/log/game.ts";
import { parsePlayerReference } from "../../src/domain/log/player.ts";
import { parseTitle } from "../../src/domain/log/title.ts";
import { readPlay } from "../../src/domain/log/typed-play.ts";
import { parseEntry } from "../../src/domain/lost-cities/entry.ts";
import { parseHand } from "../../src/domain/lost-cities/hand-notation.ts";
import { parseRoundEntry } from "../../src/domain/lost-cities/round-entry.ts";
import { mapAll } from "../../src/domain/refusal.ts";
import { PointsSheet } from "../../src/domain/sheets/points-sheet.ts";
import { readyMade } from "../../src/domain/sheets/ready-made.ts";
import { parseSetup } from "../../src/domain/sheets/setup.ts";
import { parseZone } from "../../src/domain/time/calendar.ts";
import { parseDate } from "../../src/domain/time/parse-date.ts";
import { parseSpan } from "../../src/domain/time/span.ts";
import { ROLES } from "../../src/formats/sheet/roles.ts";
import { splitCommand, toInput } from "../../src/transports/console/parse-command.ts";
import { namesOf } from "./names.ts";
import { calendar, read, withSheetXml } from "./read.ts";
import { SAVED_WAYS } from "./saved-ways.ts";

const NOW = new Date("2023-01-01");
/** The most that a form's field holds. */
const LONGEST_TYPED = 4000;

const fixture = (name) => fs.readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const cases = (ending) =>
  fs
    .readdirSync(new URL("../fixtures/cases", import.meta.url))
    .flatMap((name) => (name.endsWith(ending) ? [fixture(`cases/${name}`)] : []));

const HEADINGS =
  "Date|Time|Game|Game 1|Round|R1|R2|Player|Player 1|Player 2|Score|Score 1|Score 2|Total|Winner|Loser|Rank|id|Ida|Tom|Ida total|Cardtable id|Seats|Chosen winner|".split(
    "|",
  );
const WORDS = [
  ...HEADINGS,
  ..."0|1|2|3|10|32|-12|1.5|1e999|99999999999999999|2022-03-14|1/2/22|14 Mar|29.2.|0000-01-01|20:15|8pm|mon|yesterday|ago|z".split(
    "|",
  ),
  ..."red|blue|w|x|wager|two|me|and|vs|yes|no|minus|points|Lost Cities|Azul|<@1>|(#1)|/scores add|player1:|__proto__|constructor".split(
    "|",
  ),
  ...` \t\n,;:.=+-&/@#"'\`()[]{}*\\\0\u0301\u0323\u200b\u202e\ud800🎲ß日١，`,
];
const word = fc.constantFrom(...WORDS);

/** Slow patterns show on long runs of one piece, so some pieces are repeated. */
const text = (longest) =>
  fc
    .array(
      fc.tuple(
        fc.array(word, { minLength: 1, maxLength: 3 }),
        fc.constantFrom("", " "),
        fc.constantFrom(1, 1, 1, 1, 1, 2, 30, 999, 20_000),
      ),
      { maxLength: 6 },
    )
    .map((pieces) =>
      pieces
        .map(([words, gap, times]) => `${words.join(gap)}${gap}`.repeat(times).slice(0, longest * 0.9))
        .join("")
        .slice(0, longest),
    );

const mangled = (samples) =>
  fc
    .tuple(
      fc.constantFrom(...samples),
      fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.oneof(word, text(50_000), fc.uint8Array({ maxLength: 2 }))), {
        maxLength: 4,
      }),
    )
    .map(([sample, edits]) =>
      edits.reduce((bytes, [place, cut, put]) => {
        const at = place % (bytes.length + 1);
        return Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + cut)]);
      }, Buffer.from(sample)),
    );

/** A column has a few values, so that it takes on a role. */
const grid = fc
  .tuple(
    fc.array(
      fc.tuple(
        fc.constantFrom(...HEADINGS),
        fc.array(
          fc.oneof(
            {
              weight: 20,
              arbitrary: fc.constantFrom("", "1", "2", "3", "32", "Ida", "Tom", "2022-03-14", "14 Mar", "Total"),
            },
            { weight: 4, arbitrary: word },
            text(1100),
          ),
          { minLength: 1, maxLength: 3 },
        ),
      ),
      { minLength: 2, maxLength: 9 },
    ),
    fc.array(fc.nat(), { maxLength: 12 }),
  )
  .map(([columns, rows]) =>
    [
      columns.map(([heading]) => heading),
      ...rows.map((seed) => columns.map(([, cells], at) => cells[(seed >> at) % cells.length])),
    ]
      .map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join())
      .join("\n"),
  );

/** Valid JSON in which some values are others. */
const reshaped = (samples) =>
  fc
    .tuple(
      fc.constantFrom(...samples),
      fc.array(fc.tuple(fc.nat(60), fc.oneof(text(50_000), fc.jsonValue({ maxDepth: 2 }))), { maxLength: 3 }),
    )
    .map(([sample, changes]) => {
      const others = new Map(changes);
      let at = 0;
      return JSON.stringify(JSON.parse(sample), (key, value) => (key && others.has(++at) ? others.get(at) : value));
    });

/** Any option of any question, and any role for any column. */
const picks = fc.record({
  options: fc.array(fc.nat(), { maxLength: 6 }),
  roles: fc.array(fc.nat(60), { maxLength: 4 }),
});

async function readWithPicks(file, { options, roles }) {
  const { questions, sheet } = await read(file, {}, ["Ida"]);
  const offered = questions.flatMap((question) => question.options ?? []);
  const answers = options.flatMap((pick) => offered[pick % offered.length] ?? []).map(({ key, value }) => [key, value]);
  const given = roles.map((pick, at) => [sheet?.columns[at]?.key, Object.keys(ROLES)[pick]]);
  return read(file, Object.fromEntries([...answers, ...given]), ["Ida"]);
}

const JSON_FILES = [...cases(".json"), fixture("0bc4ad8/export.json")];
const [WORKBOOK] = cases(".xlsx");
let sheetXml;
withSheetXml(WORKBOOK, (xml) => (sheetXml = xml));

const FILES = {
  "damaged sheets": mangled([...Object.values(SAVED_WAYS), ...cases(".csv"), fixture("0bc4ad8/export.csv")]),
  "random sheets": grid,
  "damaged JSON": mangled([...JSON_FILES, gzipSync(JSON_FILES[0])]),
  "reshaped JSON": reshaped(JSON_FILES),
  "damaged workbooks": mangled([WORKBOOK]),
  "damaged worksheets": mangled([sheetXml]).map((xml) => withSheetXml(WORKBOOK, () => String(xml))),
};

const play = (typed) =>
  readPlay({ players: "me, Ida", ...typed }, { ...BLANK_PLAY, seats: [] }, namesOf(["Ida", "Big Ben"]), NOW);
const PARSERS = {
  entry: parseEntry,
  hand: parseHand,
  round: (typed) => parseRoundEntry(typed, 5),
  players: (typed) => play({ players: typed }),
  winners: (typed) => play({ winner: typed }),
  cell: (typed) =>
    mapAll([0, 1, 6], (row) => PointsSheet.blank(readyMade("7 Wonders").setup, 1).readCell(row, typed.slice(0, 100))),
  rows: (typed) => parseSetup({ rows: typed, rounds: "", target: "" }, {}),
  player: parsePlayerReference,
  title: parseTitle,
  date: (typed) => calendar.minute(parseDate(typed, calendar, NOW)),
  span: (typed) => parseSpan(typed, typed, calendar, NOW),
  zone: parseZone,
  suit: parseSuit,
  number: parseNumber,
  name: parseChosenName,
  "console line": (line) => toInput(...Object.values(splitCommand(line))),
};

/** Each is `[name, inputs, run]`. */
export const FUZZ_TARGETS = [
  ...Object.entries(FILES).map(([name, files]) => [name, fc.tuple(files, picks), (given) => readWithPicks(...given)]),
  ...Object.entries(PARSERS).map(([name, parse]) => [
    `a typed ${name}`,
    text(LONGEST_TYPED),
    async (typed) => parse(typed),
  ]),
];
