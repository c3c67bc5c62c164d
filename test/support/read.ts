import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import writeXlsxFile from "write-excel-file/node";
import { matchKey } from "../../src/domain/text.ts";
import { Calendar } from "../../src/domain/time/calendar.ts";
import { answersBy } from "../../src/formats/questions.ts";
import { readFile } from "../../src/formats/read-file.ts";

export const calendar = Calendar.of("Europe/Berlin");

/** Reads a file in this process, as the worker does. `players` are those whom the place knows. */
export async function read(data, answers = {}, players = []) {
  const known = { players: new Set(players.map(matchKey)), titles: new Map() };
  const { games, findings } = await readFile(Buffer.from(data), {
    calendar,
    now: new Date("2023-01-01"),
    answers,
    known,
  });
  return { games, ...findings, open: findings.questions.filter(({ isOpen }) => isOpen) };
}

/**
 * Reads it again until nothing is open. `said` has answers by their question's name, and `roles` by a column's label.
 * Any other question gets its likeliest answer, and the title is Lost Cities. `asked` has the names of all that were open.
 */
export async function readAnswering(data, { roles = {}, players, ...said } = {}) {
  const asked = new Set();
  let answers = {};
  for (;;) {
    const result = await read(data, answers, players);
    const given = (result.sheet?.columns ?? []).filter(
      ({ label, key }) => roles[label] && answers[key] !== roles[label],
    );
    const due = result.questions.filter((question) => question.isOpen || isOtherwise(question, said[question.name]));
    for (const { name } of result.open) asked.add(name);
    if (given.length + due.length === 0) return { ...result, asked: [...asked], answers };
    const more =
      given.length > 0
        ? given.map(({ key, label }) => ({ [key]: roles[label] }))
        : due.map((each) => answerTo(each, said[each.name]));
    answers = Object.assign({ ...answers }, ...more);
  }
}

function picksFor({ options }, said) {
  return options.filter(({ value, label, isPicked }) =>
    said ? [said].flat().some((each) => [value, label].includes(each)) : isPicked,
  );
}

function isOtherwise(question, said) {
  return said && question.options && picksFor(question, said).some(({ isPicked }) => !isPicked);
}

function answerTo(question, said) {
  if (question.options) return answersBy(question.options, picksFor(question, said));
  const usual = { title: "Lost Cities", date: question.isOptional ? "" : "2022-03-14", year: "2022" };
  return { [question.key]: said ?? usual[question.name] };
}

/** `2022-03-14 Azul: Ida 32, Tom -12 → 1`. Noon and Lost Cities go without saying. */
export function gameText({ writtenAt, title: { name: title }, seats, saidWinner, lowestWins, note }) {
  const when = writtenAt.slice(0, 16).replace(" 12:00", "");
  const seatText = ({ player, score, team, place }) =>
    [player?.name ?? "?", score, team && `t${team}`, place && `#${place}`].filter((part) => part !== null).join(" ");
  const what = title === "Lost Cities" ? "" : `${title}${lowestWins ? " (lowest)" : ""}: `;
  return `${when} ${what}${seats.map(seatText).join(", ")}${saidWinner ? ` → ${saidWinner}` : ""}${note ? ` (${note})` : ""}`;
}

/** A line for each game, remark and skipped row, once the questions are answered. */
export async function summary(data, said) {
  const { games, skipped, sheet } = await readAnswering(data, said);
  return [
    ...games.flatMap((game) => [gameText(game), ...(game.remarks ?? [])]),
    ...skipped.map(({ where, reason }) => `${where}: ${reason}`),
    ...(sheet?.problem ? [sheet.problem] : []),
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
