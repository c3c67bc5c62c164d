// Which of the three layouts a sheet has, and so where each seat's name and score are.
import { quote, Refusal } from "../../domain/refusal.ts";
import { containsName, nameKey } from "../../domain/text.ts";
import { answerTo, type Choices, MAX_ANSWERS } from "../choices.ts";
import type { LayoutName } from "../incoming.ts";
import type { Column } from "./columns.ts";
import { EXAMPLE_HEADERS, gamesRunAcross, quoteAll, type Table } from "./header.ts";
import { meansAny, meansJust } from "./headings.ts";
import { findNames, findPairs, isWinnerOrLoser, namesHeadings, type Pair } from "./pairs.ts";
import { peek, type Row } from "./rows.ts";
import { type ScoreColumns, ScorePicker } from "./score-columns.ts";

const BARE_NAME = /^(name|nom|nombre|nome|naam)$/i;

export interface SeatColumns extends ScoreColumns {
  /** A column of names, or the one name that a heading gives. */
  readonly name: Column | string;
  readonly member?: Column;
}

export interface Seating {
  readonly layout: LayoutName;
  readonly seats: readonly SeatColumns[];
  /** The columns that the person may tick as scores. */
  readonly offered: readonly Column[];
  readonly doubts: ReadonlyMap<number, string>;
}

interface Sheet {
  readonly table: Table;
  readonly columns: readonly Column[];
  /** The columns that hold scores, as far as each shows by itself. */
  readonly figures: readonly Column[];
  readonly picker: ScorePicker;
}

export function findSeating(table: Table, columns: readonly Column[], choices: Choices): Seating {
  const figures = columns.filter(({ role }) => role === "score" || role === "own scores");
  const sheet = { table, columns, figures, picker: new ScorePicker(table.rows, choices.columns ?? {}) };
  const names = findNames(columns, figures, table.rows);
  const pairs = findPairs(names, figures);
  if (pairs.length > 0) return pairsOf(sheet, pairs);

  const scores = figures.filter(({ holds }) => holds !== "nothing");
  const own = scores.filter(({ heading }) => heading.name);
  // Beside columns that could be two players', unpaired names under unknown headings are the hosts or the like.
  const isUnlike = own.length > 1 && !haveWordInCommon(own);
  const players = names.filter((name) => !isWinnerOrLoser(name) && (name.role === "name" || !isUnlike));
  const sides = players.length > 1 || own.length > 1 ? players : names;
  // Names that are left without scores may only be a game's sides, where a column says who won.
  const halfAGame = (name: Column | undefined): Refusal => (scores.length > 0 ? noPartner(name) : noScores(table));
  if (sides.length > 1 && (players.length !== 1 || sides.some(({ heading }) => heading.means.has("loser")))) {
    const hasWinner = columns.some(({ role, holds }) => role === "winner" && holds === "text");
    if (!hasWinner || scores.some(({ role }) => role === "score")) throw halfAGame(sides.at(-1));
    const unscored = sides.map((name) => ({ name, figures: [] }));
    return pairsOf(sheet, unscored);
  }
  const name = findRowName(sheet, players[0], choices);
  if (name) return rowAPlayer(sheet, name);
  if (names.length > 0 && own.length < 2) throw halfAGame(names[0]);
  return columnAPlayer(sheet);
}

function haveWordInCommon(columns: readonly Column[]): boolean {
  const words = columns.flatMap(({ heading }) => nameKey(heading.text).split(" "));
  return new Set(words).size < words.length;
}

function noPartner(column: Column | undefined): Refusal {
  return new Refusal(
    `The column ${quote(column?.heading.text ?? "")} has no partner: each column of names needs one of scores. Head them \`Player 1\`, \`Score 1\`, \`Player 2\`, \`Score 2\`.`,
  );
}

function noScores({ header }: Table, lacking = "scores in it"): Refusal {
  return new Refusal(
    `No column of this sheet has ${lacking}. I saw ${quoteAll(header.cells)}. Start it like ${EXAMPLE_HEADERS}.`,
  );
}

function pairsOf({ columns, figures, picker }: Sheet, pairs: readonly Pair[]): Seating {
  const offered = pairs.flatMap((pair) => pair.figures);
  const isNumbered = ({ heading }: Column): boolean => /^(\d+|[a-d])$/.test(heading.owner);
  const isSeat = (column: Column): boolean => isNumbered(column) || column.heading.means.has("opponent");
  const lone = [...pairs.flatMap((pair) => (pair.figures.length > 0 ? [] : pair.name)), ...figures].find(
    (column) => isSeat(column) && column.holds !== "nothing" && !offered.includes(column),
  );
  if (lone && offered.length > 0) throw noPartner(lone);

  const place = ({ name }: Pair): string => (isNumbered(name) ? name.heading.owner.padStart(3) : "");
  const seats = pairs
    .toSorted((a, b) => place(a).localeCompare(place(b)))
    .map(({ name, figures: own }) => ({
      name,
      member: columns.find(({ heading }) => heading.means.has("member") && heading.owner === name.heading.owner),
      ...picker.pick(own),
    }))
    .filter(({ scores }) => scores.length > 0 || offered.length === 0);
  return { layout: "name and score pairs", seats, offered, doubts: picker.doubts };
}

/** The one column of names in a sheet with a row a player. Where its headings do not settle that, it is asked for. */
function findRowName(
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

function rowAPlayer(sheet: Sheet, name: Column): Seating {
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

function withNumbers(columns: readonly Column[]): Column[] {
  return columns.filter(({ role, hasNumber }) => hasNumber && role !== "date" && role !== "time" && role !== "title");
}

function columnAPlayer({ table, columns, picker }: Sheet): Seating {
  const offered = withNumbers(columns);
  const byOwner = new Map<string, Column[]>();
  const namesScores = offered.filter(({ role, heading }) => role === "score" && heading.name).length > 1;
  for (const column of offered) {
    const doubt = doubtAbout(column, offered, namesScores);
    if (doubt) picker.doubts.set(column.index, doubt);
    const owner = doubt ? `column ${column.index}` : column.heading.owner || nameKey(column.heading.text);
    byOwner.set(owner, [...(byOwner.get(owner) ?? []), column]);
  }
  if (offered.every(({ index, heading }) => picker.doubts.has(index) && (heading.means.size > 0 || !heading.text)))
    throw noScores(
      table,
      offered.some(({ role }) => role === "score") ? "the names that go with its scores" : undefined,
    );

  const groups = [...byOwner.values()];
  for (const group of groups) {
    const twice = group.find((column, at) => group.slice(0, at).some((other) => isHeadedAlike(column, other)));
    if (twice) throw new Refusal(`Two columns are headed ${quote(twice.heading.text)}. Rename or delete one.`);
  }
  picker.compare(
    groups.flatMap((group) => group.filter(({ index, role }) => role !== "score" && !picker.doubts.has(index))),
  );
  const seats = groups.map((group) => {
    const [{ heading, role }] = group as [Column];
    return { name: (role === "score" && heading.name) || heading.text, ...picker.pick(group) };
  });
  const counted = seats.filter(({ scores }) => scores.length > 0);
  return { layout: "a column a player", seats: counted, offered, doubts: picker.doubts };
}

function isHeadedAlike(first: Column, second: Column): boolean {
  return nameKey(first.heading.text) === nameKey(second.heading.text);
}

/** What a column's own heading and cells say against its being a player's. */
function doubtAbout(
  { role, heading, holds }: Column,
  all: readonly Column[],
  namesScores: boolean,
): string | undefined {
  if (heading.text === "") return "has no heading";
  if (holds !== "numbers") return "is mostly text";
  if (role === "own scores") {
    const isOwner = all.some((other) => other.role === "score" && other.heading.owner === heading.owner);
    return namesScores && !isOwner ? "is not headed as the other scores are" : undefined;
  }
  const isLoneTotal = heading.means.has("total") && !namesScores && all.some((other) => other.role === "own scores");
  if (isLoneTotal && !all.some((other) => other.heading.owner === heading.owner && !other.heading.means.has("total")))
    return "is headed like a total";
  // `Player 1` or `Score 1` over numbers is a seat whose player has no name.
  const isSeat = (role === "name" || role === "score") && (heading.owner !== "" || all.length === 1);
  const isUnnamedSide = heading.means.has("opponent") && all.some((other) => meansJust(other.heading, "score"));
  if (isSeat && !isUnnamedSide && !meansAny(heading, "winner", "loser")) return undefined;
  if (heading.means.size === 0 || heading.isFirstName) return "counts up";
  return heading.means.has("id") ? "is headed like an id" : "is not headed like a name";
}
