import type { APIEmbed } from "discord.js";
import type { Change } from "../../domain/log/change.ts";
import { LOST_CITIES } from "../../domain/lost-cities/calculator.ts";
import { quote } from "../../domain/refusal.ts";
import { fitName, formatCount, plural } from "../../domain/text.ts";
import { Calendar } from "../../domain/time/calendar.ts";
import type { ColumnUse, Remark, SheetFindings } from "../../formats/incoming.ts";
import type { ImportPreview } from "../../import/plan.ts";
import { embed } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, escapeOutsideCode, formatNames, lines } from "../../interactions/replies/markdown.ts";
import type { Message, OutgoingFile } from "../../interactions/replies/reply.ts";
import { gameLines } from "../common/game-text.ts";
import { changeMessage } from "../common/saved-game.ts";
import { missingPart, missingPartRows, previewRows, questionRows } from "./import-controls.ts";

const GAMES_SHOWN = 3;
const LINES_SHOWN = 5;
const LINES_IN_FILE = 20_000;
/** With these, the longest preview fits the 6,000 characters of a message's embeds. */
const LENGTHS = { names: 200, doubts: 500, remarks: 700 };

const ASKS = {
  date: "Rows without a date need one. When were they played? Press **Set the date**.",
  year: "Dates without a year need one. Which year was it? Press **Set the year**.",
};

export function previewMessage(draft: number, preview: ImportPreview): Message {
  const { fileName, findings, plan, calendar } = preview;
  const file = `**File:** ${escapeMarkdown(fileName)}${findings.sheetName ? `, sheet ${escapeMarkdown(quote(findings.sheetName))}` : ""}`;
  if (findings.question) {
    return {
      content: lines(file, `❓ ${escapeOutsideCode(findings.question.text)}`),
      components: questionRows(draft, findings.question),
    };
  }
  const missing = missingPart(preview);
  if (missing && plan.fresh.length + plan.known === 0)
    return { content: lines(file, `❓ ${ASKS[missing]}`), components: missingPartRows(draft, missing) };

  const shownIn = plan.adoptedZone ? Calendar.of(plan.adoptedZone) : calendar;
  const first = plan.fresh.slice(0, GAMES_SHOWN).map((game) => gameLines(game, shownIn));
  const text = lines(
    file,
    ...summaryLines(preview),
    first.length > 0 && lines("", `**The first ${first.length > 1 ? "games" : "game"}:**`, ...first),
    ...warnings(preview).map((warning) => `\n${warning}`),
  );
  const footer = lines(
    findings.sheet?.columns.some(({ readAs }) => readAs) && "The menu of columns changes which of them count.",
    first.length > 0 ? "Nothing is added until you press Import." : "There is nothing new to import.",
  );
  const lists = [
    remarkList("Skipped", "skipped.txt", plan.skipped),
    remarkList("Kept, with a note", "notes.txt", plan.remarks),
  ];
  return {
    embeds: [embed("Import preview", text, footer), ...lists.flatMap(({ embeds }) => embeds)],
    files: lists.flatMap(({ files }) => files),
    components: previewRows(draft, preview),
  };
}

export function changedPreviewMessage(draft: number, preview: ImportPreview): Message {
  const message = previewMessage(draft, preview);
  const note = "⚠️ Nothing was imported, because a choice or the log had changed. This is how it reads now.";
  return { ...message, content: lines(note, message.content) };
}

export function importedMessage({ fileName, plan }: ImportPreview, added: number, change: Change): Message {
  const twins = plan.fresh.length - added;
  const text = `Imported ${plural(added, "game")} from ${escapeMarkdown(fileName)} (${formatCount(plan.known + twins)} already known, ${formatCount(plan.skipped.length)} skipped). See them with \`/scores list\`.`;
  const leftOut = `With those names, ${plural(twins, "game looks", "games look")} like what is in the log: left out. To check, send the file again.`;
  return changeMessage(lines(text, twins > 0 && leftOut), change);
}

/** As many from the start as there is room for, and at least one. */
function fitting(texts: readonly string[], most: number, length: number): number {
  const over = texts.slice(0, most).findIndex((_, at) => at > 0 && texts.slice(0, at + 1).join(", ").length > length);
  return over < 0 ? most : over;
}

function nameList(label: string, names: readonly string[]): string | false {
  const shown = names.slice(0, 8).map(fitName);
  const most = fitting(shown.map(escapeMarkdown), 8, LENGTHS.names);
  return names.length > 0 && `**${label}:** ${formatNames([...shown, ...names.slice(8)], most)}`;
}

function summaryLines({ findings: { sheet }, plan, choices, calendar }: ImportPreview): (string | false | undefined)[] {
  const { fresh, known, skipped, newPlayers, adoptedZone } = plan;
  const first = fresh[0];
  const last = fresh.at(-1);
  const titlesOf = (games: typeof fresh): string[] => [...new Set(games.map(({ title }) => title.name))];
  return [
    `**${plural(fresh.length, "new game")}** · ${formatCount(known)} already known · ${formatCount(skipped.length)} skipped`,
    ...(sheet ? sheetLines(sheet) : []),
    nameList(
      "New players",
      newPlayers.map(({ name }) => name),
    ),
    titlesOf(fresh).length > 1 && nameList("Titles", titlesOf(fresh)),
    nameList("Lowest wins", titlesOf(fresh.filter(({ lowestWins }) => lowestWins))),
    sheet?.lacks.year &&
      first &&
      last &&
      `**Dates:** ${calendar.day(first.playedAt)} to ${calendar.day(last.playedAt)}`,
    first &&
      sheet?.lacks.title &&
      !sheet.hasTitles &&
      !choices.title &&
      `The sheet names no game, so these count as ${LOST_CITIES}.`,
    adoptedZone && `The time zone here will become ${escapeMarkdown(adoptedZone)}, as in the file.`,
  ];
}

function sheetLines({ layout, columns, addsRounds }: SheetFindings): (string | false)[] {
  const named = (label: string, fits: (column: ColumnUse) => boolean): string | false =>
    nameList(
      label,
      columns.filter(fits).map(({ name }) => name),
    );
  const isByColumn = layout === "a column a player";
  return [
    !isByColumn && `**Layout:** ${layout}`,
    named(
      isByColumn ? "Columns taken as players" : "Scores from",
      ({ counts, readAs }) => counts && readAs === "scores",
    ),
    named("Columns left out", ({ counts, doubt }) => !counts && !doubt),
    Boolean(addsRounds) && "Rows that are rounds of one game are added up.",
  ];
}

function warnings(preview: ImportPreview): string[] {
  const { findings, plan, choices } = preview;
  const missing = missingPart(preview);
  const added = new Set(plan.newPlayers.map(({ name }) => name));
  const namesakes = (findings.namesakes ?? []).filter((name) => added.has(name));
  const alike = `${plural(plan.lookalikes, "game looks", "games look")} like what is in the log already, with the same players and result`;
  return [
    missing && `❓ ${ASKS[missing]}`,
    doubtLines(findings.sheet?.columns ?? []),
    plan.lookalikes > 0 &&
      (choices.lookalikes === "known"
        ? `${alike}: left out.`
        : `⚠️ ${alike}. Press **Leave out lookalikes**, or both will count.`),
    namesakes.length > 0 &&
      `${nameList("Namesakes, told apart", namesakes)}. \`/scores rename\` gives a better name, and \`/scores merge\` joins two who are one person.`,
    findings.isNotUnicode &&
      "⚠️ This file is not Unicode. If any names look wrong, upload the workbook itself, or save it as CSV UTF-8.",
  ].flatMap((warning) => warning || []);
}

function doubtLines(columns: readonly ColumnUse[]): string | false {
  const doubts = columns.flatMap(({ name, doubt }) =>
    doubt ? `• ${bold(fitName(name))} ${escapeOutsideCode(doubt)}` : [],
  );
  const most = fitting(doubts, LINES_SHOWN, LENGTHS.doubts);
  return (
    doubts.length > 0 &&
    lines(
      "❓ Columns left out in doubt. Tick any that should count.",
      ...doubts.slice(0, most),
      doubts.length > most && `• …and ${doubts.length - most} more`,
    )
  );
}

/** The first few, and all of them in a file if there are more. */
function remarkList(
  title: string,
  name: string,
  remarks: readonly Remark[],
): { embeds: APIEmbed[]; files: OutgoingFile[] } {
  if (remarks.length === 0) return { embeds: [], files: [] };
  const top = remarks.slice(0, LINES_SHOWN).map(({ where, reason }) => `${where}: ${escapeOutsideCode(reason)}`);
  const most = fitting(top, LINES_SHOWN, LENGTHS.remarks);
  if (remarks.length <= most) return { embeds: [embed(title, lines(...top))], files: [] };

  const all = lines(
    ...remarks.slice(0, LINES_IN_FILE).map(({ where, reason }) => `${where}: ${reason}`),
    remarks.length > LINES_IN_FILE && `…and ${formatCount(remarks.length - LINES_IN_FILE)} more.`,
    "",
  );
  const more = `…and ${formatCount(remarks.length - most)} more, in the attached file.`;
  return { embeds: [embed(title, lines(...top.slice(0, most), more))], files: [{ name, data: Buffer.from(all) }] };
}
