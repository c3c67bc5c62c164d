import { MAX_SEATS, parseNote } from "../../domain/log/game.ts";
import { type ChosenWinner, RESULTS, withWinner } from "../../domain/log/outcome.ts";
import { parseTitle } from "../../domain/log/title.ts";
import { LOST_CITIES } from "../../domain/lost-cities/calculator.ts";
import { range } from "../../domain/numbers.ts";
import { inField, quote, Refusal } from "../../domain/refusal.ts";
import { nameKey, parseName, stripUnstorable } from "../../domain/text.ts";
import { OWN_HEADINGS, unescapeFormula } from "../csv/own-csv.ts";
import type { FileGame } from "../incoming.ts";
import { MAX_ID_LENGTH, withinCellLimit } from "../limits.ts";
import { parseScoreCell } from "../score-cell.ts";
import { peek, type Row } from "./rows.ts";

export interface OwnCells {
  readonly uid: string | undefined;
  /** 0 where the row does not say. */
  readonly seatCount: number;
  /** The rest of the game, given its names and scores. */
  fieldsFor(seats: FileGame["seats"]): Omit<FileGame, "playedAt" | "writtenAt">;
}

function columnHeaded({ cells }: Row, heading: string): number {
  return cells.findIndex((cell) => nameKey(cell) === nameKey(heading));
}

/** Whether this is the header of Cardtable's own export. */
export function isExport(header: Row): boolean {
  return [OWN_HEADINGS.id, OWN_HEADINGS.chosenWinner].some((heading) => columnHeaded(header, heading) >= 0);
}

/** An export's headings settle its roles, whatever its names and titles look like. */
export function ownRole(heading: string): "name" | "score" | "title" | "none" | undefined {
  const key = nameKey(heading);
  if (/^(player|score) \d+$/.test(key)) return key.startsWith("player") ? "name" : "score";
  if (/^(team|place) \d+$/.test(key)) return "none";
  if (key === nameKey(OWN_HEADINGS.title)) return "title";
  return ["Winner", ...Object.values(OWN_HEADINGS)].some((own) => nameKey(own) === key) ? "none" : undefined;
}

/** Reads the columns that only an export has. Its first version had no titles, so an empty one is Lost Cities. */
export function ownColumnsReader(header: Row): (row: Row) => OwnCells {
  const reader = <T>(heading: string, blank: T, parse: (cell: string) => T, limit = withinCellLimit) => {
    const column = { index: columnHeaded(header, heading) };
    return (row: Row): T => {
      const cell = peek(row, column);
      return cell ? inField(`Column ${quote(heading)}`, () => parse(unescapeFormula(limit(cell)))) : blank;
    };
  };
  const uid = reader(OWN_HEADINGS.id, undefined, (cell) => stripUnstorable(cell).slice(0, MAX_ID_LENGTH) || undefined);
  const title = reader(OWN_HEADINGS.title, LOST_CITIES, parseTitle);
  const seatCount = reader(OWN_HEADINGS.seatCount, 0, parseSeat);
  const lowestWins = reader(OWN_HEADINGS.lowestWins, false, parseYesOrNo);
  const titleRule = reader(OWN_HEADINGS.titleRule, undefined, parseYesOrNo);
  const chosenWinner = reader(OWN_HEADINGS.chosenWinner, null, parseChosenWinner);
  const note = reader(OWN_HEADINGS.note, null, parseNote, String);
  const teams = range(1, MAX_SEATS).map((seat) => reader(`Team ${seat}`, null, parseName));
  const places = range(1, MAX_SEATS).map((seat) => reader(`Place ${seat}`, null, parseSeat));

  return (row) => ({
    uid: uid(row),
    seatCount: seatCount(row),
    fieldsFor(read) {
      if (read.length < seatCount(row)) {
        throw new Refusal(`It has ${seatCount(row)} seats, but columns for only ${read.length}.`);
      }
      const seats = read.map((seat, at) => ({
        ...seat,
        team: teams[at]?.(row) ?? null,
        place: places[at]?.(row) ?? null,
      }));
      return {
        uid: uid(row),
        title: { name: title(row), lowestWins: titleRule(row) },
        lowestWins: lowestWins(row),
        note: note(row),
        ...withWinner(seats, chosenWinner(row)),
      };
    },
  });
}

function parseSeat(cell: string): number {
  const seat = parseScoreCell(cell);
  if (seat < 1 || seat > MAX_SEATS) throw new Refusal(`${quote(cell)} is not a number from 1 to ${MAX_SEATS}.`);
  return seat;
}

function parseYesOrNo(cell: string): boolean {
  if (!/^(yes|true|no|false)$/i.test(cell)) throw new Refusal(`${quote(cell)} is neither yes nor no.`);
  return /^[yt]/i.test(cell);
}

function parseChosenWinner(cell: string): ChosenWinner | null {
  return RESULTS.find((result) => result === nameKey(cell)) ?? cell.split("&").map(parseSeat);
}
