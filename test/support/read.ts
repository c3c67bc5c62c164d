import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import writeXlsxFile from "write-excel-file/node";
import { Calendar } from "../../src/domain/time/calendar.ts";
import { readFile } from "../../src/formats/read-file.ts";

export const calendar = Calendar.of("Europe/Berlin");

/** Reads a file in this process, as the worker does. */
export async function read(data, choices = {}) {
  const { games, findings } = await readFile(Buffer.from(data), { calendar, now: new Date("2023-01-01"), choices });
  return { games, ...findings };
}

/** `2022-03-14 Azul: Ida 32, Tom -12 → 1`. Noon and Lost Cities go without saying. */
export function gameText({ playedAt, title: { name: title }, seats, saidWinner, lowestWins }) {
  const when = calendar.minute(playedAt).replace(" 12:00", "");
  const who = seats.map(({ player, score }) => [player?.name ?? "?", score].join(" ").trim()).join(", ");
  const what = title === "Lost Cities" ? "" : `${title}${lowestWins ? " (lowest)" : ""}: `;
  return `${when} ${what}${who}${saidWinner ? ` → ${saidWinner}` : ""}`;
}

/** A line for each game, note, skipped row and doubt, or else the question. */
export async function summary(data, choices) {
  const { games, skipped, question, sheet } = await read(data, choices);
  if (question) return [`Asks: ${question.choice}`];
  return [
    ...games.flatMap((game) => [gameText(game), ...(game.remarks ?? [])]),
    ...skipped.map(({ where, reason }) => `${where}: ${reason}`),
    ...(sheet?.columns ?? []).flatMap(({ name, doubt }) => (doubt ? `${name} ${doubt}` : [])),
  ];
}

/** A workbook with a sheet for each key. A cell is a value, or one of write-excel-file's objects. */
export function workbook(sheets) {
  const all = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: "dd/mm/yyyy hh:mm" }));
  return writeXlsxFile(all).toBuffer();
}

/** The workbook with its first sheet's XML changed. */
export function withSheetXml(file, change) {
  const [parts, name] = [unzipSync(file), "xl/worksheets/sheet1.xml"];
  return Buffer.from(zipSync({ ...parts, [name]: strToU8(change(strFromU8(parts[name]))) }));
}
