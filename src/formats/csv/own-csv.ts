import { stringify } from "csv-stringify/sync";
import { range } from "../../domain/numbers.ts";
import {
  LOST_CITIES_SEATS,
  type LoggedGame,
  MAX_SEATS,
  type NoOtherFields,
  type Seat,
} from "../../domain/scores/logged-game.ts";
import { winnersOf } from "../../domain/scores/winners.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import type { FileTemplate } from "../pack-files.ts";

/** The columns that only Cardtable's own exports have. */
export const OWN_HEADINGS = {
  id: "Cardtable id",
  title: "Game",
  seatCount: "Seats",
  lowestWins: "Lowest wins",
  chosenWinner: "Chosen winner",
} as const;

// People's formulas rely on where the columns are, so new ones go at the end.
const FIRST_SEATS = range(1, LOST_CITIES_SEATS);
const FURTHER_SEATS = range(LOST_CITIES_SEATS + 1, MAX_SEATS);
const HEADER = [
  "Date",
  ...FIRST_SEATS.flatMap((seat) => [`Player ${seat}`, `Score ${seat}`]),
  "Winner",
  ...FIRST_SEATS.map((seat) => `Member ${seat}`),
  ...Object.values(OWN_HEADINGS),
  ...FURTHER_SEATS.flatMap((seat) => [`Player ${seat}`, `Score ${seat}`, `Member ${seat}`]),
];

/**
 * A spreadsheet takes these for the start of a formula, and an apostrophe before them for "this is text".
 * A leading apostrophe is escaped too, or `'=1` and `=1` would be imported as the same name.
 */
const NEEDS_ESCAPE = /^[\s'=+\-@＝＋－＠]/;

function escapeFormula(text: string): string {
  return NEEDS_ESCAPE.test(text) ? `'${text}` : text;
}

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && NEEDS_ESCAPE.test(cell.slice(1)) ? cell.slice(1) : cell;
}

function line(cells: readonly unknown[]): string {
  // Some spreadsheets split at semicolons as well, which would start a new cell inside a name.
  const text = stringify([cells], { eof: false, quoted_match: /;/, cast: { string: escapeFormula } });
  // Most rows leave most seats empty, and writing those cell by cell would double the time of an export.
  return `${text}${",".repeat(HEADER.length - cells.length)}\r\n`;
}

/** The byte order mark is what makes Excel read accents correctly. */
export const OWN_CSV_TEMPLATE: FileTemplate = {
  extension: "csv",
  head: `\ufeff${line(HEADER)}`,
  between: "",
  tail: "",
};

export function toOwnCsv(game: LoggedGame, calendar: Calendar): string {
  // The sheet and the stamps are only in the JSON export.
  const { uid, title, playedAt, seats, lowestWins, chosenWinner, sheet, entered, edited, ...rest } = game;
  rest satisfies NoOtherFields;
  const first = FIRST_SEATS.map((seat) => seats[seat - 1]);
  const local = calendar.local(playedAt);
  // Spreadsheets do not read offsets, so one is written only in the hour that a change of clocks repeats.
  const offset = local.getPossibleOffsets().length > 1 ? local.toFormat("ZZ") : "";
  return line([
    `${calendar.second(playedAt)}${offset}`,
    ...first.flatMap((seat) => [seat?.player?.name, seat?.result?.score]),
    winnersOf(game)
      .map((seat) => seats[seat - 1]?.player?.name ?? `Player ${seat}`)
      .join(" & "),
    ...first.map(memberCell),
    uid,
    title,
    seats.length,
    lowestWins ? "yes" : "",
    typeof chosenWinner === "string" ? chosenWinner : chosenWinner?.join(" & "),
    ...seats.slice(first.length).flatMap((seat) => [seat.player?.name, seat.result?.score, memberCell(seat)]),
  ]);
}

/** The id is written as a mention, because a spreadsheet would round a bare 18-digit number. */
function memberCell(seat: Seat | undefined): string {
  return seat?.player?.userId ? `<@${seat.player.userId}>` : "";
}
