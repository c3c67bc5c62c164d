import { containsName } from "../../../domain/text.ts";
import { answerTo, type Choices, MAX_ANSWERS } from "../../choices.ts";
import { gamesRunAcross } from "../header.ts";
import { peek, type Row } from "../rows.ts";
import { namesHeadings } from "./names.ts";
import type { Column } from "./roles.ts";
import { noPartner, noScores, type Seating, type Sheet, withNumbers } from "./seating.ts";

const BARE_NAME = /^(name|nom|nombre|nome|naam)$/i;

/** The one column of names in a sheet with a row a player. Where its headings do not settle that, it is asked for. */
export function findRowName(
  { table, columns, figures }: Sheet,
  headed: Column | undefined,
  choices: Choices,
): Column | undefined {
  const own = figures.filter(({ heading }) => heading.name);
  const hasScore = figures.some(
    ({ role, heading }) => role === "score" && !heading.owner && !heading.means.has("total"),
  );
  const isAboutSomeone = headed && (headed.heading.name || headed.heading.means.has("opponent"));
  if (isAboutSomeone && figures.some(({ role }) => role === "score")) throw noPartner(headed);
  // A bare `Name` may be the game's, or that of whoever filled the row in.
  if (headed && !isAboutSomeone && (hasScore || own.length < 2 || !BARE_NAME.test(headed.heading.text))) return headed;

  const candidates = columns.filter(
    (column) =>
      (column === headed ? !isAboutSomeone : column.role === "none" && column.heading.means.size === 0) &&
      column.holds === "text" &&
      !namesHeadings(column, figures) &&
      ((hasScore && own.length < 2) || differsWithinGames(column, columns, table.rows)),
  );
  if (candidates.length === 0 || figures.length === 0) return undefined;
  const answers = candidates
    .slice(0, MAX_ANSWERS - 1)
    .map(({ index, heading }) => [String(index), `Yes: ${heading.text || `column ${index + 1}`}`] as const);
  const text = "Does this sheet have a row for each player? If so, which column holds their names?";
  const answer = answerTo({ choice: "names", text, answers: [...answers, ["none", "No, a row is a game"]] }, choices);
  return candidates.find(({ index }) => String(index) === answer);
}

/** Whether most dates have several rows with different text in this column, as they would with a row a player. */
function differsWithinGames(column: Column, columns: readonly Column[], rows: readonly Row[]): boolean {
  const date = columns.find(({ role }) => role === "date");
  const top = rows.slice(0, column.sample.length);
  const byDate = new Map<string, Set<string>>();
  let held = "";
  for (const row of top) {
    held = peek(row, date) || held;
    byDate.set(held, (byDate.get(held) ?? new Set<string>()).add(peek(row, column)));
  }
  const shared = [...byDate.values()].filter((texts) => texts.size > 1 && !texts.has(""));
  return shared.length * 2 > byDate.size && top.length > 1;
}

export function rowAPlayer(sheet: Sheet, name: Column): Seating {
  const { table, columns, figures, picker } = sheet;
  const isOneGame = ({ heading, holds }: Column): boolean =>
    holds === "numbers" && heading.means.has("game") && /^\d+$/.test(heading.owner);
  if (columns.some(isOneGame)) throw gamesRunAcross(table.header);
  const hasResult = columns.some(({ role, heading }) => role === "winner" || heading.means.has("rank"));
  if (!hasResult && figures.every(({ holds }) => holds === "nothing")) throw noScores(table);

  const offered = withNumbers(columns).filter((column) => column !== name);
  // `Ida's total` is about one player, and not about the row's.
  const isSomeones = ({ heading }: Column): boolean => name.sample.some((cell) => containsName(heading.text, cell));
  const scores = picker.pick(offered, (column) => figures.includes(column) && !isSomeones(column));
  return { layout: "a row a player", seats: [{ name, ...scores }], offered, doubts: picker.doubts };
}
