import { inField, quote, Refusal } from "../../domain/refusal.ts";
import { MAX_SEATS, type Play } from "../../domain/scores/logged-game.ts";
import { LOST_CITIES, parseTitle } from "../../domain/scores/title.ts";
import { type ChosenWinner, COOPERATIVE_RESULTS, chooseSeats } from "../../domain/scores/winners.ts";
import { nameKey, stripUnstorable } from "../../domain/text.ts";
import { OWN_HEADINGS, unescapeFormula } from "../csv/own-csv.ts";
import { MAX_ID_LENGTH } from "../limits.ts";
import { parseScoreCell } from "../score-cell.ts";
import { peek, type Row, readCell } from "./rows.ts";

/** `seatCount` is 0 where the row does not say. */
export type OwnCells = Pick<Play, "title" | "lowestWins" | "chosenWinner"> & {
  readonly uid: string | undefined;
  readonly seatCount: number;
};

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
  if (key === nameKey(OWN_HEADINGS.title)) return "title";
  return ["Winner", ...Object.values(OWN_HEADINGS)].some((own) => nameKey(own) === key) ? "none" : undefined;
}

/** Reads the columns that only an export has. Its first version had no titles, so an empty one is Lost Cities. */
export function ownColumnsReader(header: Row): (row: Row) => OwnCells {
  const reader = <T>(heading: string, blank: T, parse: (cell: string) => T) => {
    const column = { index: columnHeaded(header, heading) };
    return (row: Row): T =>
      peek(row, column)
        ? inField(`Column ${quote(heading)}`, () => parse(unescapeFormula(readCell(row, column))))
        : blank;
  };
  const uid = reader(OWN_HEADINGS.id, "", (cell) => stripUnstorable(cell).slice(0, MAX_ID_LENGTH));
  const title = reader(OWN_HEADINGS.title, LOST_CITIES, parseTitle);
  const seatCount = reader(OWN_HEADINGS.seatCount, 0, parseSeat);
  const lowestWins = reader(OWN_HEADINGS.lowestWins, false, parseYesOrNo);
  const chosenWinner = reader(OWN_HEADINGS.chosenWinner, null, parseChosenWinner);
  return (row) => ({
    uid: uid(row) || undefined,
    title: title(row),
    seatCount: seatCount(row),
    lowestWins: lowestWins(row),
    chosenWinner: chosenWinner(row),
  });
}

function parseSeat(cell: string): number {
  const { score: seat } = parseScoreCell(cell);
  if (seat < 1 || seat > MAX_SEATS) throw new Refusal(`${quote(cell)} is not a number from 1 to ${MAX_SEATS}.`);
  return seat;
}

function parseYesOrNo(cell: string): boolean {
  if (!/^(yes|true|no|false)$/i.test(cell)) throw new Refusal(`${quote(cell)} is neither yes nor no.`);
  return /^[yt]/i.test(cell);
}

function parseChosenWinner(cell: string): ChosenWinner | null {
  return COOPERATIVE_RESULTS.find((result) => result === nameKey(cell)) ?? chooseSeats(cell.split("&").map(parseSeat));
}
