// Reads the games in one sheet, whether it came as text or in a workbook.
import { fitNote } from "../../domain/log/game.ts";
import { parseTitle } from "../../domain/log/title.ts";
import { excerpt, orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import { matchKey, nameKey } from "../../domain/text.ts";
import { memoized } from "../../runtime/memoized.ts";
import type { FileGame, Incoming, ReadOptions } from "../incoming.ts";
import { MAX_GAMES, tooManyGames, withinCellLimit } from "../limits.ts";
import { parsePlace } from "./cells.ts";
import type { Column } from "./columns.ts";
import { runsBackwards, SheetDates } from "./dates.ts";
import { groupRows, ROW_KINDS, type RowGroup, type RowKind } from "./group-rows.ts";
import { findTable } from "./header.ts";
import { findLayout, type Layout, refuseHopeless } from "./layout.ts";
import type { Line } from "./lines.ts";
import { isOwnExport, readOwnExport } from "./own-export.ts";
import { SeatReader } from "./read-seats.ts";
import { filled, type Row, refuseSlipped } from "./rows.ts";
import { settlePlaces, settleRules } from "./scoring.ts";
import { findSeating } from "./seating.ts";
import { markedWinner, namedWinner, type SheetGame, type Source, settleSources, sourcesOf } from "./who-won.ts";

export function readSheet(rows: readonly Row[], options: ReadOptions, incoming: Incoming): void {
  for (const { cells } of rows) incoming.noteNames(cells);
  const table = findTable(rows, incoming.questions);
  if (isOwnExport(table.header)) {
    readOwnExport(table, options, incoming);
    return;
  }
  const layout = findLayout(table, options.known);
  refuseHopeless(layout);
  const seating = orRefusal(() => findSeating(layout));
  if (seating instanceof Refusal) {
    incoming.findings.sheet = { columns: layout.uses, problem: seating.message };
    return;
  }
  const { kind, groups } = groupRows(layout, seating);
  if (groups.length > MAX_GAMES) throw tooManyGames();
  const reader = new SeatReader(seating, layout.questions, incoming);
  const read = gameReader(layout, reader, kind, incoming.findings.sheetName);
  const games = groups.flatMap((group) => {
    const game = orRefusal(() => read(group));
    if (game instanceof Refusal) incoming.skip(whereIs(group), game);
    return game instanceof Refusal ? [] : game;
  });
  const overruled: string[] = addGames(games, layout, options, incoming);
  const columns = layout.uses.map((use) => (overruled.includes(use.role) ? { ...use, takenFor: "overruled" } : use));
  incoming.findings.sheet = { columns, rowKind: ROW_KINDS[kind] };
}

function gameReader(layout: Layout, reader: SeatReader, kind: RowKind, sheetName = ""): (rows: RowGroup) => SheetGame {
  const { winner: winners } = layout.byRole;
  const titleOf = memoized((cell) => parseTitle(withinCellLimit(cell || askTitle(layout, sheetName))));
  return ({ lines, problem }) => {
    if (problem) throw new Refusal(problem);
    for (const { row } of lines) refuseSlipped(row, layout.header);
    const seats = kind === "round" ? reader.addUp(lines) : lines.flatMap(({ row }) => reader.readRow(row));
    const cells = cellsIn(lines, winners).map(withinCellLimit);
    // A round's winner is the game's only if no round names another.
    const isOfRounds = kind === "round" && lines.length > 1 && (cells.length === 0 || cells.length > winners.length);
    const said = { winner: isOfRounds ? undefined : namedWinner(cells, seats), mark: markedWinner(seats) };
    const hasResult = said.winner || said.mark || seats.some(({ score, place }) => score !== null || place !== null);
    if (seats.length === 0 || (reader.seating.values.length > 0 && !hasResult)) throw new Refusal("It has no scores.");
    return { lines, seats, said, title: titleOf(String(lines[0]?.title)) };
  };
}

/** Each different text once. */
function cellsIn(lines: readonly Line[], columns: readonly Column[]): string[] {
  const cells = new Set<string>();
  for (const { row } of lines) for (const column of columns) cells.add(filled(row, column));
  return [...cells].filter(Boolean);
}

/** The answer holds for as long as the caption, or the sheet's name, is the same. */
function askTitle({ questions, caption }: Layout, sheetName: string): string {
  const hint = excerpt(caption || (/^\p{L}* ?\d+$/u.test(sheetName) ? "" : sheetName));
  const wording = { name: "title", label: "Game", reason: "The sheet does not say what was played." } as const;
  return questions.about(hint).text(wording, hint) ?? (nameKey(hint) ? hint : "?");
}

/** Gives the sources of a winner that do not count. */
function addGames(games: SheetGame[], layout: Layout, options: ReadOptions, incoming: Incoming): Source[] {
  const { questions, byRole } = layout;
  settlePlaces(games, questions);
  const rules = settleRules(games, options.known, incoming.questions);
  const keyOf = memoized(matchKey);
  const ruleOf = (title: string): boolean | undefined => rules.get(keyOf(title));
  const isLowest = (title: string): boolean => ruleOf(title) ?? options.known.titles.get(keyOf(title)) ?? false;
  const sources = settleSources(games, layout, isLowest);
  const written = games.map(({ lines }) => String(lines[0]?.date));
  const dates = new SheetDates(written, options, incoming, questions);
  for (const [index, game] of games.entries()) {
    incoming.add(whereIs(game), () => {
      const { playedAt, writtenAt } = dates.read(index, filled(game.lines[0]?.row as Row, byRole.time[0]));
      const { seats, saidWinner } = resultOf(game, sources);
      const note = fitNote(cellsIn(game.lines, byRole.note).join("\n"));
      const title = { name: game.title };
      return { title, lowestWins: ruleOf(game.title), playedAt, writtenAt, seats, saidWinner, note };
    });
  }
  const times = incoming.games.map(({ playedAt }) => playedAt.getTime());
  if (runsBackwards(times.slice(1).map((time, at) => time - Number(times[at])))) incoming.games.reverse();
  return sourcesOf(games).filter((source) => source !== "score" && !sources.includes(source));
}

/** By the sources that count. Teams are numbered, as typed ones are. */
function resultOf(game: SheetGame, sources: readonly Source[]): Pick<FileGame, "seats" | "saidWinner"> {
  const saidWinner = sources.map((source) => game.said[source]).find(Boolean);
  if (saidWinner instanceof Refusal) throw saidWinner;
  const labels = game.seats.map(({ team }) => team);
  const teams = [...new Set(labels.filter((team, at) => team !== null && labels.lastIndexOf(team) > at))];
  const seats = game.seats.map(({ player, score, team, place }) => ({
    player,
    isNamedWinner: false,
    hand: null,
    score,
    team: teams.includes(team) ? String(teams.indexOf(team) + 1) : null,
    place: place !== null && sources.includes("place") ? parsePlace(String(place)) : null,
  }));
  const isByScores =
    !saidWinner && seats.every(({ place }) => place !== 1) && seats.some(({ score }) => score !== null);
  const unscored = isByScores && seats.find(({ score }) => score === null);
  if (unscored) throw new Refusal(`${quote(unscored.player.name)} has no score.`);
  return { seats, saidWinner };
}

function whereIs({ lines }: RowGroup): string {
  const first = lines[0]?.row.number;
  const last = lines.at(-1)?.row.number;
  return first === last ? `Row ${first}` : `Rows ${first} to ${last}`;
}
