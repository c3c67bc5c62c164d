// Reads Cardtable's own CSV export, whose headings settle everything.
import { BLANK_SEAT, MAX_SEATS, parseNote } from "../../domain/log/game.ts";
import { type ChosenWinner, listedWinners, RESULTS, withWinner } from "../../domain/log/outcome.ts";
import { parseTitle } from "../../domain/log/title.ts";
import { LOST_CITIES } from "../../domain/lost-cities/calculator.ts";
import { range } from "../../domain/numbers.ts";
import { inField, quote, Refusal } from "../../domain/refusal.ts";
import { nameKey, parseName, stripUnstorable } from "../../domain/text.ts";
import { OWN_HEADINGS, ROBOT_CELL, unescapeFormula, winnerCell } from "../csv/own-csv.ts";
import type { FileGame, Incoming, ReadOptions } from "../incoming.ts";
import { MAX_GAMES, MAX_ID_LENGTH, tooManyGames, withinCellLimit } from "../limits.ts";
import { isBlank, parseScoreCell } from "../score-cell.ts";
import { namesIn, parsePlace } from "./cells.ts";
import { SheetDates } from "./dates.ts";
import type { Table } from "./header.ts";
import { peek, type Row, refuseSlipped } from "./rows.ts";

type CellReader<T> = (row: Row) => T | null;

export function isOwnExport({ cells }: Row): boolean {
  return cells.some((cell) => [OWN_HEADINGS.id, OWN_HEADINGS.chosenWinner].map(nameKey).includes(nameKey(cell)));
}

export function readOwnExport({ header, rows, questions }: Table, options: ReadOptions, incoming: Incoming): void {
  if (rows.length > MAX_GAMES) throw tooManyGames();
  incoming.findings.isExport = true;
  const indexOf = (heading: string): number => header.cells.findIndex((cell) => nameKey(cell) === nameKey(heading));
  const reader = <T>(heading: string, parse: (cell: string) => T, limit = withinCellLimit): CellReader<T> => {
    const column = { index: indexOf(heading) };
    const field = `Column ${quote(heading)}`;
    return (row) => (peek(row, column) ? inField(field, () => parse(unescapeFormula(limit(peek(row, column))))) : null);
  };
  const uid = reader(OWN_HEADINGS.id, (cell) => stripUnstorable(cell).slice(0, MAX_ID_LENGTH));
  const title = reader(OWN_HEADINGS.title, parseTitle);
  const seatCount = reader(OWN_HEADINGS.seatCount, parsePlace);
  const lowestWins = reader(OWN_HEADINGS.lowestWins, parseYesOrNo);
  const titleRule = reader(OWN_HEADINGS.titleRule, parseYesOrNo);
  const chosenWinner = reader(OWN_HEADINGS.chosenWinner, parseChosenWinner);
  const shownWinner = reader("Winner", String, String);
  const note = reader(OWN_HEADINGS.note, parseNote, String);
  const seatColumns = range(1, MAX_SEATS)
    .filter((seat) => indexOf(`Player ${seat}`) >= 0)
    .map((seat) => ({
      name: reader(`Player ${seat}`, String),
      member: reader(`Member ${seat}`, String),
      score: reader(`Score ${seat}`, (cell) => (isBlank(cell) ? null : parseScoreCell(cell))),
      team: reader(`Team ${seat}`, parseName),
      place: reader(`Place ${seat}`, parsePlace),
    }));

  const readSeats = (row: Row): FileGame["seats"] => {
    const count = seatCount(row) ?? 0;
    if (count > seatColumns.length)
      throw new Refusal(`It has ${count} seats, but columns for only ${seatColumns.length}.`);
    return seatColumns.flatMap((columns, at) => {
      const name = columns.name(row);
      const score = columns.score(row);
      if (at >= count && name === null && score === null) return [];
      if (at >= count && score === null) throw new Refusal(`${quote(String(name))} has no score.`);
      // In an exported row, no member id means a guest. In a row typed by hand it may be either.
      const member = columns.member(row) ?? "";
      const userId = /^<@(\d{1,20})>$/.exec(member)?.[1] ?? (uid(row) ? null : undefined);
      const player = name === null ? null : incoming.player(name, userId, member === ROBOT_CELL);
      return { ...BLANK_SEAT, player, score, team: columns.team(row), place: columns.place(row) };
    });
  };

  const date = { index: indexOf("Date") };
  const written = rows.map((row) => peek(row, date));
  const dates = new SheetDates(written, options, incoming, questions);
  const hasTitles = indexOf(OWN_HEADINGS.title) >= 0;
  for (const [index, row] of rows.entries()) {
    incoming.add(`Row ${row.number}`, () => {
      refuseSlipped(row, header);
      if (hasTitles && !title(row) && !uid(row)) throw new Refusal("It does not say which game was played.");
      const decided = { ...withWinner(readSeats(row), chosenWinner(row)), lowestWins: lowestWins(row) ?? false };
      return {
        ...dates.read(index),
        ...decided,
        uid: uid(row) || undefined,
        // The first version of the export had only Lost Cities, and so no titles.
        title: { name: title(row) ?? LOST_CITIES, lowestWins: titleRule(row) ?? undefined },
        note: note(row),
        noteBy: null,
        disputedWinner: disputedWinner(shownWinner(row), decided),
      };
    });
  }
}

/** Who `Winner` names, if the other columns give someone else: one of the two has been changed. */
function disputedWinner(cell: string | null, game: Parameters<typeof winnerCell>[0]): ChosenWinner | undefined {
  if (cell === null || cell === winnerCell(game)) return undefined;
  if (nameKey(cell) === "draw") return "draw";
  const keys = game.seats.map(({ player }, at) => nameKey(player?.name ?? `Player ${at + 1}`));
  const names = keys.includes(nameKey(cell)) ? [cell] : namesIn(cell);
  const numbers = names.map((name) => keys.indexOf(nameKey(name)) + 1).sort((a, b) => a - b);
  // Earlier versions named all who drew, and a lone player.
  const agrees = numbers.join() === listedWinners(game).join();
  return agrees || numbers.length === 0 || numbers.includes(0) ? undefined : numbers;
}

function parseYesOrNo(cell: string): boolean {
  if (!/^(yes|true|no|false)$/i.test(cell)) throw new Refusal(`${quote(cell)} is neither yes nor no.`);
  return /^[yt]/i.test(cell);
}

function parseChosenWinner(cell: string): ChosenWinner {
  return RESULTS.find((result) => result === nameKey(cell)) ?? cell.split("&").map((seat) => parsePlace(seat.trim()));
}
