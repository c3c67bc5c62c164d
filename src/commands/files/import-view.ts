import type { APIEmbed } from "discord.js";
import type { Change } from "../../domain/log/change.ts";
import type { Game } from "../../domain/log/game.ts";
import { quote } from "../../domain/refusal.ts";
import { fitName, formatCount, plural } from "../../domain/text.ts";
import { Calendar } from "../../domain/time/calendar.ts";
import type { ColumnUse, Remark } from "../../formats/incoming.ts";
import type { Question } from "../../formats/questions.ts";
import type { Correction } from "../../import/corrections.ts";
import type { ImportPreview } from "../../import/preview.ts";
import { embed } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, escapeOutsideCode, formatNames, lines } from "../../interactions/replies/markdown.ts";
import type { Message, OutgoingFile } from "../../interactions/replies/reply.ts";
import { formatWhen, headline, MARKDOWN, PLAIN_TEXT, replacedLines, replacedParts } from "../common/game-text.ts";
import { changeMessage } from "../common/saved-game.ts";
import { previewRows } from "./import-controls.ts";
import { dueQuestions, isAskedFirst } from "./import-forms.ts";

const GAMES_SHOWN = 3;
const LINES_SHOWN = 5;
const LINES_IN_FILE = 20_000;
/** With these, the longest preview fits the 6,000 characters of a message's embeds. */
const LENGTHS = { names: 150, columns: 1100, game: 200, matches: 1500, list: 560 };

interface Listed {
  readonly embeds: APIEmbed[];
  readonly files: OutgoingFile[];
}

export function previewMessage(draft: number, preview: ImportPreview): Message {
  const { fileName, findings, plan } = preview;
  const components = previewRows(draft, preview);
  const due = dueQuestions(preview.questions);
  const hasSheets = preview.questions.some(({ name, isOpen }) => name === "sheet" && !isOpen);
  const file = `-# ${escapeMarkdown(fileName)}${hasSheets ? `, sheet ${escapeMarkdown(quote(String(findings.sheetName)))}` : ""}`;
  if (due.some(isAskedFirst)) return { embeds: [embed("Import preview", lines(file, questionsText(due)))], components };

  const problem = findings.sheet?.problem;
  if (problem || due.length > 0) {
    const asked = problem
      ? `❓ ${escapeOutsideCode(problem)} Press **Columns** to say what they hold.`
      : questionsText(due);
    const text = paragraphs(lines(file, sheetLines(preview)), gamesText("So far it reads", preview, 1), asked);
    return { embeds: [embed("Import preview", text)], components };
  }

  const title = `The first ${plan.fresh.length > 1 ? "games" : "game"}`;
  const text = paragraphs(
    lines(file, ...summaryLines(preview)),
    sheetLines(preview),
    gamesText(title, preview, GAMES_SHOWN),
    lines(...warnings(preview)),
  );
  const footer = plan.isEmpty ? "There is nothing new to import." : "Nothing changes until you press Import.";
  const lists = [
    correctionList(plan.corrections, preview.calendar),
    remarkList("Skipped", "skipped.txt", plan.skipped),
    remarkList("Worth a look", "notes.txt", plan.remarks),
  ];
  return {
    embeds: [embed("Import preview", text, footer), ...lists.flatMap(({ embeds }) => embeds)],
    files: lists.flatMap(({ files }) => files),
    components,
  };
}

export function changedPreviewMessage(draft: number, preview: ImportPreview): Message {
  const content = "⚠️ Nothing was imported, because an answer or the log had changed. This is how it reads now.";
  return { ...previewMessage(draft, preview), content };
}

export function importedMessage({ fileName, plan }: ImportPreview, change: Change): Message {
  const corrected = plan.corrections.length > 0 ? `, and corrected ${formatCount(plan.corrections.length)}` : "";
  const rest = `${formatCount(plan.known)} already known, ${formatCount(plan.skipped.length)} skipped`;
  const text = `Imported ${plural(plan.fresh.length, "game")} from ${escapeMarkdown(fileName)}${corrected} (${rest}). See them with \`/scores list\`.`;
  return changeMessage(text, change);
}

function paragraphs(...texts: readonly (string | false | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}

/** As many from the start as there is room for, and at least one. */
function fitting(texts: readonly string[], length: number): string[] {
  const over = texts.findIndex((_, at) => at > 0 && texts.slice(0, at + 1).join(", ").length > length);
  return texts.slice(0, over < 0 ? texts.length : over);
}

function nameList(label: string, names: readonly string[]): string | false {
  const shown = names.slice(0, 8).map(fitName);
  const most = fitting(shown.map(escapeMarkdown), LENGTHS.names).length;
  return names.length > 0 && `**${label}:** ${formatNames([...shown, ...names.slice(8)], most)}`;
}

/** Several questions are read in their form. One is answered here, so its likeliest answer is shown. */
function questionsText(due: readonly Question[]): string {
  const asked = ({ kind, label, reason }: Question): string =>
    `❓ ${kind === "text" ? escapeOutsideCode(reason) : `**${label}**`}`;
  const [only] = due;
  if (!only || due.length > 1 || only.kind === "text") return lines(...new Set(due.map(asked)));
  if (only.kind === "one") return lines(asked(only), escapeOutsideCode(only.reason));
  if (only.name === "columns") return lines(asked(only), "My guesses are marked above.");
  const ticks = only.options.map(({ isPicked, label }) => `${isPicked ? "✅" : "❌"} ${escapeMarkdown(label)}`);
  const shown = fitting(ticks, LENGTHS.matches);
  const more = shown.length < ticks.length && `…and ${ticks.length - shown.length} more`;
  return lines(asked(only), ...shown, more, `-# ${escapeOutsideCode(only.reason)}`);
}

/** Where there are too many for a phone, the columns that are left out give way. */
function sheetLines({ findings: { sheet }, isRemembered }: ImportPreview): string | undefined {
  if (!sheet) return undefined;
  const lineOf = ({ label, takenFor, cells, isOpen }: ColumnUse): string =>
    `${isOpen ? "❓ " : ""}${bold(label)}: ${takenFor} (${escapeMarkdown(cells)})`;
  const isLeftOut = ({ role }: ColumnUse): boolean => role === "none";
  const byWeight = sheet.columns.toSorted((a, b) => Number(isLeftOut(a)) - Number(isLeftOut(b)));
  const rest = byWeight.slice(fitting(byWeight.map(lineOf), LENGTHS.columns).length);
  const counted = rest.filter((column) => !isLeftOut(column));
  return lines(
    ...sheet.columns.filter((column) => !rest.includes(column)).map(lineOf),
    nameList(
      "More that count",
      counted.map(({ label }) => label),
    ),
    nameList(
      "More that are left out",
      rest.filter(isLeftOut).map(({ label }) => label),
    ),
    sheet.rowKind && `**A row:** ${sheet.rowKind.toLowerCase()}`,
    isRemembered && "-# As you said for these headings last time.",
  );
}

function gamesText(title: string, { plan, calendar, questions }: ImportPreview, count: number): string | false {
  const shownIn = plan.adoptedZone ? Calendar.of(plan.adoptedZone) : calendar;
  const hasDates = !questions.some(({ name, isOpen }) => isOpen && (name === "date" || name === "year"));
  const gameText = (game: Game): string =>
    lines(headline(game, { ...MARKDOWN, length: LENGTHS.game }), hasDates && `-# ${formatWhen(game, shownIn)}`);
  return plan.fresh.length > 0 && lines(`**${title}:**`, ...plan.fresh.slice(0, count).map(gameText));
}

function summaryLines({ findings, plan, questions, calendar }: ImportPreview): (string | false | undefined)[] {
  const { fresh, known, skipped, newPlayers, robots, adoptedZone } = plan;
  const [first] = fresh;
  const last = fresh.at(-1);
  const titlesOf = (games: typeof fresh): string[] => [...new Set(games.map(({ title }) => title.name))];
  const corrected = plan.corrections.length > 0 ? ` · **${formatCount(plan.corrections.length)} corrected**` : "";
  const hasGivenYear = questions.some(({ name }) => name === "year");
  return [
    `**${plural(fresh.length, "new game")}**${corrected} · ${formatCount(known)} already known · ${formatCount(skipped.length)} skipped`,
    nameList(
      "New players",
      newPlayers.map(({ name }) => name),
    ),
    nameList(
      "Robots, not ranked",
      robots.map(({ name }) => name),
    ),
    titlesOf(fresh).length > 1 && nameList("Titles", titlesOf(fresh)),
    nameList("Lowest wins", titlesOf(fresh.filter(({ lowestWins }) => lowestWins))),
    hasGivenYear && first && last && `**Dates:** ${calendar.day(first.playedAt)} to ${calendar.day(last.playedAt)}`,
    nameList("Not kept", findings.notKept ?? []),
    adoptedZone && `The time zone here will become ${escapeMarkdown(adoptedZone)}, as in the file.`,
  ];
}

function warnings({ findings, plan, answers }: ImportPreview): (string | false)[] {
  const { lookalikes, corrections, removed } = plan.counts;
  const added = new Set(plan.newPlayers.map(({ name }) => name));
  const namesakes = (findings.namesakes ?? []).filter((name) => added.has(name));
  const alike = `${plural(lookalikes, "game looks", "games look")} like what is in the log, with the same players and result`;
  return [
    lookalikes > 0 && (answers.lookalikes === "add" ? `⚠️ ${alike}: both will count.` : `${alike}: left out.`),
    corrections > 0 &&
      answers.corrections === "leave" &&
      `${plural(corrections, "correction is", "corrections are")} left out.`,
    removed > 0 &&
      `${plural(removed, "game was removed here, and stays", "games were removed here, and stay")} removed.`,
    namesakes.length > 0 &&
      `${nameList("Namesakes, told apart", namesakes)}. \`/scores rename\` gives a better name, and \`/scores merge\` joins two who are one person.`,
  ];
}

function correctionList(corrections: readonly Correction[], calendar: Calendar): Listed {
  const shown = ({ before, after }: Correction): string =>
    lines(
      headline(after, { ...MARKDOWN, length: LENGTHS.game }),
      `-# ${formatWhen(after, calendar)}`,
      replacedLines(before, after, calendar, LENGTHS.game) || undefined,
    );
  const inFile = ({ before, after }: Correction): string =>
    lines(
      `${formatWhen(after, calendar)}: ${headline(after, { ...PLAIN_TEXT, length: LENGTHS.matches })}`,
      ...replacedParts(before, after, calendar).map(([label, text]) => `  ${label} before: ${text || "none"}`),
    );
  return listOf("Corrections", "corrections.txt", corrections, shown, inFile);
}

function remarkList(title: string, name: string, remarks: readonly Remark[]): Listed {
  const shown = ({ where, reason }: Remark): string => `${where}: ${escapeOutsideCode(reason)}`;
  return listOf(title, name, remarks, shown, ({ where, reason }) => `${where}: ${reason}`);
}

/** The first few, and all of them in a file if there are more. */
function listOf<T>(
  title: string,
  name: string,
  items: readonly T[],
  shown: (item: T) => string,
  inFile: (item: T) => string,
): Listed {
  if (items.length === 0) return { embeds: [], files: [] };
  const top = fitting(items.slice(0, LINES_SHOWN).map(shown), LENGTHS.list);
  if (items.length === top.length) return { embeds: [embed(title, lines(...top))], files: [] };

  const all = lines(
    items.slice(0, LINES_IN_FILE).map(inFile).join("\n"),
    items.length > LINES_IN_FILE && `…and ${formatCount(items.length - LINES_IN_FILE)} more.`,
    "",
  );
  const more = `…and ${formatCount(items.length - top.length)} more, in the attached file.`;
  return { embeds: [embed(title, lines(...top, more))], files: [{ name, data: Buffer.from(all) }] };
}
