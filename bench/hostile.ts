import { gzipSync } from "node:zlib";
import { Zip, ZipDeflate } from "fflate";
import { range } from "../src/domain/numbers.ts";
import { MAX_GAMES, MIB } from "../src/formats/limits.ts";
import { preview } from "../test/support/play.ts";
import { withSheetXml, workbook } from "../test/support/read.ts";
import { beside, round, timed, withBot } from "./measure.ts";
import { seeded } from "./seed.ts";

const MARKS = `a${"\u0301\u0323".repeat(10_000)}`;

function bgStats(score, name = "Ida") {
  const plays = [{ uuid: "a", gameRefId: 1, playDate: "2022-03-14", playerScores: [{ playerRefId: 1, score }] }];
  return gzipSync(JSON.stringify({ games: [{ id: 1, name: "Azul" }], players: [{ id: 1, name }], plays }));
}

/** A workbook whose sheet unpacks to 1 GiB, and does not say so beforehand. */
function zipBomb() {
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [name, mebibytes] of Object.entries({ "xl/workbook.xml": 1, "xl/worksheets/sheet1.xml": 1024 })) {
    const part = new ZipDeflate(name);
    zip.add(part);
    for (const count of range(1, mebibytes)) part.push(Buffer.alloc(MIB, " "), count === mebibytes);
  }
  zip.end();
  return Buffer.concat(chunks);
}

async function files() {
  const playedAt = `2031-08-30T12:00:00.${"0".repeat(5000)}Z`;
  const columns = (count) => range(1, count).map((number) => `Ida${number}x`);
  const scores = (count, row) => range(1, count).map((number) => (number * number * row * 37) % 1009);
  return {
    "a date of 8,000 weekdays": gzipSync(`Date,Ida\n${"mon ".repeat(8000)},1`),
    "a score with 900,000 spaces": bgStats(`1${" ".repeat(900_000)}1`),
    "10,000 columns": `Date,${columns(10_000)}\n2022-03-14,${scores(10_000, 1)}`,
    "255 columns of scores": [
      `Date,${columns(255)}`,
      ...range(1, 100).map((row) => `2022-03-14,${scores(255, row)}`),
    ].join("\n"),
    "20,000 marks in a heading": `Date,${MARKS}\n2022-03-14,1`,
    "20,000 marks in a cell": `Date,Player,Score\n2022-03-14,${MARKS},1`,
    "20,000 marks in BG Stats": bgStats("1", MARKS),
    "a date with 5,000 decimals": JSON.stringify({
      format: "cardtable-scores",
      version: 1,
      games: [{ id: "a", playedAt, enteredAt: playedAt, seats: [{ score: 1 }] }],
    }),
    "a zip bomb in a workbook": zipBomb(),
    "a workbook with row 2,000,000,000": withSheetXml(await workbook({ Games: [["Date"]] }), (xml) =>
      xml.replace('<row r="1"', '<row r="2000000000"'),
    ),
    "a gzip bomb of 5 GiB": Buffer.concat(Array(5120).fill(gzipSync(Buffer.alloc(MIB)))),
    "99 MiB of commas": gzipSync(`Date,Ida\n${",".repeat(99 * MIB)}`),
    "99 MiB of empty rows": gzipSync(`Date,Ida${"\n".repeat(99 * MIB)}1`),
    "99 MiB of open brackets": gzipSync(`{"games":${"[".repeat(99 * MIB)}`),
    "99 MiB of empty objects": gzipSync(`{"games":[${"{},".repeat(33 * MIB)}{}]}`),
    "a game too many": `Date,Ida\n${"2022-03-14,1\n".repeat(MAX_GAMES + 1)}`,
  };
}

/** Each file meets a bot that has just started, so its time includes the worker's start. */
export async function hostile(postgres) {
  const table = {};
  for (const [name, file] of Object.entries(await files())) {
    await withBot(await seeded("embedded", postgres), async (world) => {
      await beside(world, () => world.join("Ana").run("/help"));
      const { ms, result, ...figures } = await beside(world, () =>
        timed(() => preview(world.join("Ana").in(undefined), file)),
      );
      const answer = (result.embeds.at(-1)?.description ?? result.text).slice(0, 70);
      table[name] = { "answer s": round(ms / 1000, 1), ...figures, answer };
    });
  }
  console.table(table);
}
