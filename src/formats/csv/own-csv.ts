import { stringify } from "csv-stringify/sync";
import { type Game, MAX_SEATS, type Seat } from "../../domain/log/game.ts";
import { chosenWinnerOf, type Decided, numbersOf, outcomeOf } from "../../domain/log/outcome.ts";
import { range } from "../../domain/numbers.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import type { FileTemplate } from "../pack-files.ts";

/** The columns that only Cardtable's own exports have. */
export const OWN_HEADINGS = {
  id: "Cardtable id",
  title: "Game",
  seatCount: "Seats",
  lowestWins: "Lowest wins",
  chosenWinner: "Chosen winner",
  note: "Note",
  titleRule: "Lowest wins the title",
} as const;

/** It stands under `Member` for a robot. */
export const ROBOT_CELL = "robot";

// People's formulas rely on where the columns are, so new ones go at the end.
const FIRST_SEATS = range(1, 4);
const FURTHER_SEATS = range(FIRST_SEATS.length + 1, MAX_SEATS);
const HEADER = [
  "Date",
  ...FIRST_SEATS.flatMap((seat) => [`Player ${seat}`, `Score ${seat}`]),
  "Winner",
  ...FIRST_SEATS.map((seat) => `Member ${seat}`),
  OWN_HEADINGS.id,
  OWN_HEADINGS.title,
  OWN_HEADINGS.seatCount,
  OWN_HEADINGS.lowestWins,
  OWN_HEADINGS.chosenWinner,
  ...FURTHER_SEATS.flatMap((seat) => [`Player ${seat}`, `Score ${seat}`, `Member ${seat}`]),
  OWN_HEADINGS.note,
  OWN_HEADINGS.titleRule,
  ...range(1, MAX_SEATS).flatMap((seat) => [`Team ${seat}`, `Place ${seat}`]),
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
  // Most cells at a row's end are empty, and writing those one by one would double the time of an export.
  const filled = cells.slice(0, cells.findLastIndex((cell) => cell !== undefined && cell !== null) + 1);
  // Some spreadsheets split at semicolons as well, which would start a new cell inside a name.
  const text = stringify([filled], { eof: false, quoted_match: /[;\n]/, cast: { string: escapeFormula } });
  return `${text}${",".repeat(HEADER.length - filled.length)}\r\n`;
}

/** The byte order mark is what makes Excel read accents correctly. */
export const OWN_CSV_TEMPLATE: FileTemplate = {
  extension: "csv",
  head: `\ufeff${line(HEADER)}`,
  between: "",
  tail: "",
};

/** Hands, sheets, and who entered a game or wrote its note are only in the JSON export. */
export function toOwnCsv(game: Game, calendar: Calendar): string {
  const { title, seats, lowestWins } = game;
  const first = FIRST_SEATS.map((seat) => seats[seat - 1]);
  const further = FURTHER_SEATS.map((seat) => seats[seat - 1]);
  const chosen = chosenWinnerOf(game);
  const local = calendar.local(calendar.momentOf(game));
  // Spreadsheets do not read offsets, so one is written only in the hour that a change of clocks repeats.
  const offset = local.getPossibleOffsets().length > 1 ? local.toFormat("ZZ") : "";
  return line([
    `${calendar.reading(game)}${offset}`,
    ...first.flatMap((seat) => [seat?.player?.name, seat?.score]),
    winnerCell(game),
    ...first.map(memberCell),
    game.uid,
    title.name,
    seats.length,
    lowestWins ? "yes" : "",
    typeof chosen === "string" ? chosen : chosen?.join(" & "),
    ...further.flatMap((seat) => [seat?.player?.name, seat?.score, memberCell(seat)]),
    game.note,
    titleRuleCell(game),
    ...seats.flatMap(({ team, place }) => [team, place]),
  ]);
}

export function winnerCell(game: Decided<Seat<{ readonly name: string }>>): string {
  const { kind, winners } = outcomeOf(game);
  if (kind === "draw") return "Draw";
  const names = numbersOf(game, winners).map((seat) => game.seats[seat - 1]?.player?.name ?? `Player ${seat}`);
  return names.join(" & ");
}

/** It is filled in only where the title's rule is not the game's own. */
function titleRuleCell({ title, lowestWins }: Game): string | undefined {
  if (title.lowestWins === lowestWins) return undefined;
  return title.lowestWins ? "yes" : "no";
}

/** The id is written as a mention, because a spreadsheet would round a bare 18-digit number. */
function memberCell(seat: Seat | undefined): string | undefined {
  if (seat?.player?.isRobot) return ROBOT_CELL;
  return seat?.player?.userId ? `<@${seat.player.userId}>` : undefined;
}
