import { inField, quote, Refusal } from "../../domain/refusal.ts";
import { MAX_SEATS, type Play } from "../../domain/scores/logged-game.ts";
import { LOST_CITIES, parseTitle } from "../../domain/scores/title.ts";
import { type ChosenWinner, COOPERATIVE_RESULTS, chooseSeats } from "../../domain/scores/winners.ts";
import { nameKey } from "../../domain/text.ts";
import { parseScoreCell } from "../score-cell.ts";
import { OWN_HEADINGS, unescapeFormula } from "./own-csv.ts";

/** `seatCount` is 0 where the row does not say. */
type OwnCells = Pick<Play, "title" | "lowestWins" | "chosenWinner"> & { readonly seatCount: number };

/** Reads the columns of Cardtable's own export. Where a sheet lacks them, its games are Lost Cities. */
export function ownColumnsReader(columnHeaded: (heading: string) => number): (cells: readonly string[]) => OwnCells {
  // Another sheet may have a column called Game too, and mean something else by it.
  const isExport = [OWN_HEADINGS.id, OWN_HEADINGS.chosenWinner].some((heading) => columnHeaded(heading) >= 0);
  const reader = <T>(heading: string, blank: T, parse: (cell: string) => T) => {
    const column = columnHeaded(heading);
    return ({ [column]: cell }: readonly string[]): T =>
      isExport && cell ? inField(`Column ${quote(heading)}`, () => parse(unescapeFormula(cell))) : blank;
  };
  const title = reader(OWN_HEADINGS.title, LOST_CITIES, parseTitle);
  const seatCount = reader(OWN_HEADINGS.seatCount, 0, parseSeat);
  const lowestWins = reader(OWN_HEADINGS.lowestWins, false, parseYesOrNo);
  const chosenWinner = reader(OWN_HEADINGS.chosenWinner, null, parseChosenWinner);
  return (cells) => ({
    title: title(cells),
    seatCount: seatCount(cells),
    lowestWins: lowestWins(cells),
    chosenWinner: chosenWinner(cells),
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
