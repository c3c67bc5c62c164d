// Decides which rows of a sheet make one game.
import { nameKey } from "../../../domain/text.ts";
import { splitTime } from "../../../domain/time/written-date.ts";
import { answerTo, type Choices } from "../../choices.ts";
import type { Layout } from "../columns/layout.ts";
import type { Column } from "../columns/roles.ts";
import { peek, type Row } from "../rows.ts";
import { type Line, readLines } from "./lines.ts";

export interface RowGroup {
  readonly lines: readonly Line[];
  /** Why these rows cannot be read as a game. */
  readonly problem?: string;
}

const ROWS_QUESTION = {
  choice: "rows",
  text: "Some rows of this sheet may be rounds of one game. Should I add them up?",
  answers: [
    ["rounds", "Add up rounds"],
    ["games", "They are whole games"],
  ],
} as const;

interface Grouping {
  readonly groups: readonly RowGroup[];
  /** Undefined where no rows could be rounds. */
  readonly addsRounds: boolean | undefined;
  /** The columns that hold a game's rows together. */
  readonly joinedBy: readonly Column[];
}

export function groupRows(whole: Layout, choices: Choices): Grouping {
  const isByPlayer = whole.layout === "a row a player";
  // Under an unknown heading, a count may as well number the rows or the seats.
  const spansRows = (column: Column): boolean => {
    const runs = runLengths(whole.rows, column);
    return isByPlayer ? runs.filter((run) => run > 1).length * 2 > runs.length : runs.some((run) => run > 1);
  };
  const gameNumbers = whole.gameNumbers.filter((column) => column.heading.means.has("game") || spansRows(column));
  const isHeaded = whole.round?.heading.means.has("round");
  const round = whole.round && (isHeaded || !isByPlayer || spansRows(whole.round)) ? whole.round : undefined;
  const layout = { ...whole, round, gameNumbers };

  const all = readLines(layout);
  const lines = all.filter(({ problem }) => !problem);
  const asGames = isByPlayer ? groupPlayers(layout, lines, false) : lines.map((line) => ({ lines: [line] }));
  const mayBeRounds = round || gameNumbers.length > 0;
  const asRounds = mayBeRounds && (isByPlayer ? groupPlayers(layout, lines, true) : groupRounds(layout, lines));
  const unread = all.flatMap((line) => (line.problem ? { lines: [line], problem: line.problem } : []));
  const byGame = { groups: [...asGames, ...unread], joinedBy: isByPlayer ? gameNumbers : [] };
  const isPlausible = asRounds && (isHeaded || asRounds.some((group) => !group.problem && group.lines.length > 1));
  if (!isPlausible || asRounds.length === asGames.length) return { ...byGame, addsRounds: undefined };

  // A round that never starts again, while the days go by, is a game.
  const isRounds =
    isHeaded && (lines.filter((line) => line.round === 1).length > 1 || !asRounds.some(({ problem }) => problem));
  const addsRounds = isRounds && !choices.rows ? true : answerTo(ROWS_QUESTION, choices) === "rounds";
  const byRound = { groups: [...asRounds, ...unread], joinedBy: [...gameNumbers, round ?? []].flat() };
  return { ...(addsRounds ? byRound : byGame), addsRounds };
}

/** For how many rows each value stands, where an empty cell repeats the one above. */
function runLengths(rows: readonly Row[], column: Column): number[] {
  const cells = rows.slice(0, 300).map((row) => peek(row, column));
  return splitWhere(cells, (cell, run) => cell !== "" && cell !== run[0]).map((run) => run.length);
}

function splitWhere<T>(items: readonly T[], startsAnother: (item: T, open: readonly T[]) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const open = runs.at(-1);
    if (open && !startsAnother(item, open)) open.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** Starts another run with each line whose key the open run has had. */
function splitAtRepeats(lines: readonly Line[], keyOf: (line: Line) => unknown): Line[][] {
  const seen = new Set(lines.slice(0, 1).map(keyOf));
  return splitWhere(lines, (line) => {
    const isRepeat = seen.has(keyOf(line));
    if (isRepeat) seen.clear();
    seen.add(keyOf(line));
    return isRepeat;
  });
}

function isOtherGame(line: Line, above: Line, addsRounds: boolean): boolean {
  if (nameKey(line.title) !== nameKey(above.title)) return true;
  // The next round under another number is a slip, and must not leave half a game.
  if (line.gameNumber !== above.gameNumber) return !(addsRounds && line.round === Number(above.round) + 1);
  // A match may run past midnight, and each of its rounds may have a time.
  return line.date !== above.date && !(addsRounds && Number(line.round) > Number(above.round));
}

function groupRounds(layout: Layout, lines: readonly Line[]): RowGroup[] {
  const blocks = splitWhere(lines, (line, open) => isOtherGame(line, open.at(-1) as Line, true));
  if (!layout.round) return blocks.map((block) => ({ lines: block }));
  return blocks
    .flatMap((block) => splitAtRepeats(block, ({ round }) => round))
    .map((game) => checkRounds(layout, game));
}

function checkRounds({ gameNumbers, layout }: Layout, lines: readonly Line[]): RowGroup {
  const rounds = [...new Set(lines.flatMap(({ round }) => round ?? []))];
  const steps = new Set(rounds.slice(1).map((round, at) => round - Number(rounds[at])));
  const isNumbered = gameNumbers.length > 0;
  const isWhole = rounds.toSorted((a, b) => a - b).every((round, at) => round === at + 1);
  if (!isWhole || (steps.size > 1 && !isNumbered && layout !== "a row a player"))
    return { lines, problem: "Its rounds do not count 1, 2, 3, so one may be missing or belong to another game." };
  if (new Set(lines.map(({ gameNumber }) => gameNumber)).size > 1)
    return { lines, problem: "Its rounds have different game numbers. If they are one game, give them one number." };
  if (!isNumbered && new Set(lines.map(({ date }) => splitTime(date)[0])).size > 1)
    return { lines, problem: "Its rounds have different dates. If they are one game, give them one date." };
  return { lines };
}

/** With a row a player, a game is the rows that share a date, a time, a title and a number, and repeat no name. */
function groupPlayers(layout: Layout, lines: readonly Line[], addsRounds: boolean): RowGroup[] {
  const { seats, date, time, round, gameNumbers } = layout;
  const nameOf = ({ row }: Line): string => nameKey(peek(row, seats[0]?.name as Column));
  const isDatedOnce = date && gameNumbers.length === 0 && lines.some(({ row }) => peek(row, date) === "");
  const runs = splitWhere(lines, (line, open) => {
    const above = open.at(-1) as Line;
    if (isOtherGame(line, above, addsRounds)) return true;
    if (addsRounds && Number(line.round) > 1) return false;
    if (!addsRounds && line.round !== above.round) return true;
    const clock = peek(line.row, time);
    return (
      Boolean(isDatedOnce && peek(line.row, date)) || (clock !== "" && clock !== peek((open[0] as Line).row, time))
    );
  });

  const keyOf = ({ row, ...line }: Line): string =>
    [line.date, peek(row, time), nameKey(line.title), line.gameNumber, addsRounds || line.round].join("\n");
  const blocks = joinScattered(runs, keyOf, gameNumbers.length > 0);
  if (addsRounds && !round) return blocks.map((block) => ({ lines: block }));

  return blocks.flatMap(splitAtGaps).flatMap((block): RowGroup[] => {
    const games = splitAtRepeats(block, (line) => `${line.round} ${nameOf(line) || line.row.number}`);
    const players = new Set(games.map((game) => [...new Set(game.map(nameOf))].sort().join("\n")));
    if (players.size === 1) return games.map((game) => (addsRounds ? checkRounds(layout, game) : { lines: game }));
    const problem =
      "I can't tell where one game ends and the next begins. Put an empty row between games, or number them in a `Game` column.";
    return [{ lines: block, problem }];
  });
}

/** A sheet that was sorted by name or by score has one game's rows in several places. */
function joinScattered(runs: readonly Line[][], keyOf: (line: Line) => string, isNumbered: boolean): Line[][] {
  const blocks: Line[][] = [];
  const byKey = new Map<string, Line[]>();
  const isOnePlayer = (run: readonly Line[]): boolean => run.length === new Set(run.map(({ round }) => round)).size;
  for (const run of runs) {
    const key = keyOf(run[0] as Line);
    const earlier = byKey.get(key);
    if (earlier && (isNumbered || isOnePlayer(run) || isOnePlayer(earlier))) for (const line of run) earlier.push(line);
    else byKey.set(key, blocks[blocks.push(run) - 1] as Line[]);
  }
  return blocks;
}

/** Empty rows part games, unless that would leave a player alone. */
function splitAtGaps(block: Line[]): Line[][] {
  const parts = splitWhere(
    block,
    ({ row, round = 1 }, open) => round === 1 && row.number > Number(open.at(-1)?.row.number) + 1,
  );
  return block[0]?.gameNumber === "" && parts.every((part) => part.length > 1) ? parts : [block];
}
