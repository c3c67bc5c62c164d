import { inField, quote, Refusal } from "../../domain/refusal.ts";
import { mostSeats } from "../../domain/scores/logged-game.ts";
import { nameKey, stripUnstorable } from "../../domain/text.ts";
import { orderShownBy, parseFileDate } from "../../domain/time/parse-date.ts";
import type { DateOrder } from "../../domain/time/written-date.ts";
import { forEachYielding } from "../../runtime/event-loop.ts";
import { type FileGame, Incoming, MAX_ID_LENGTH, type ReadOptions } from "../incoming.ts";
import { isBlank, parseScoreCell } from "../score-cell.ts";
import { findLayout, laterHeader, type SeatColumns } from "./columns.ts";
import { ownColumnsReader } from "./own-columns.ts";
import { OWN_HEADINGS, unescapeFormula } from "./own-csv.ts";
import { readTable, type Table } from "./table.ts";

export async function readSpreadsheet(text: string, { calendar, now, choices }: ReadOptions): Promise<Incoming> {
  const table = await readTable(text);
  const { header, rows, dateColumn } = table;
  if (rows.length === 0) throw new Refusal("This sheet has a header, but no games under it.");
  const { seats, columns } = findLayout(table, choices);
  const { orders, unsettled } = await settleDateOrder(table, choices.dateOrder);
  const incoming = new Incoming();
  incoming.columns = columns;
  incoming.unsettledDate = unsettled;
  if (unsettled) return incoming;

  const headed = (heading: string): number => header.findIndex((cell) => nameKey(cell) === nameKey(heading));
  const [idColumn, timeColumn] = [headed(OWN_HEADINGS.id), headed("Time")];
  const readOwnColumns = ownColumnsReader(headed);
  let otherHeaderRow: number | undefined;
  await forEachYielding(rows, ({ number, cells }) => {
    const later = laterHeader(cells, table, seats);
    if (later) otherHeaderRow = later === "different" ? number : undefined;
    if (later === "same") return;

    incoming.add(`Row ${number}`, () => {
      if (otherHeaderRow) {
        throw new Refusal(
          `Row ${otherHeaderRow} looks like another header, so these may be other players' scores. Delete that row, or save its table in a file of its own.`,
        );
      }
      if (cells.length > header.length) {
        throw new Refusal(
          "It has more cells than the header, so its columns may have slipped. Look for a stray separator.",
        );
      }
      const date = cells[dateColumn] ?? "";
      if (isBlank(date)) throw new Refusal("It has no date.");
      const time = cells[timeColumn] ?? "";
      const written = /^\d\d?(:\d\d| ?[ap]\.?m)/i.test(time) && !date.includes(":") ? `${date} ${time}` : date;
      const playedAt = parseFileDate(written, calendar, now, orders.get(separatorOf(date)));

      const uid = stripUnstorable(unescapeFormula(cells[idColumn] ?? "")).slice(0, MAX_ID_LENGTH) || undefined;
      const { seatCount, ...rules } = readOwnColumns(cells);
      const taken = seats.flatMap((seat, index) =>
        readSeat(incoming, seat, header, cells, { isExported: uid !== undefined, isTaken: index < seatCount }),
      );
      if (taken.length < seatCount)
        throw new Refusal(`It has ${seatCount} seats, but columns for only ${taken.length}.`);
      if (taken.length === 0) throw new Refusal("It has no scores.");
      if (taken.length > mostSeats(rules.title))
        throw new Refusal(
          `It has ${taken.length} scores, and a game of ${quote(rules.title)} has at most ${mostSeats(rules.title)}.`,
        );
      // `slice` drops the array's spare capacity, which saves memory over 100,000 rows.
      return { uid, playedAt, seats: taken.slice(), sheet: null, ...rules };
    });
  });
  return incoming;
}

/** `isTaken` is set where an export says that the seat was played, even if it has no score. */
function readSeat(
  incoming: Incoming,
  seat: SeatColumns,
  header: readonly string[],
  cells: readonly string[],
  { isExported, isTaken }: { isExported: boolean; isTaken: boolean },
): FileGame["seats"] {
  const heading = String(header[seat.score]);
  const score = cells[seat.score] ?? "";
  const name = unescapeFormula(seat.name === undefined ? heading : (cells[seat.name] ?? ""));
  if (isBlank(score) && !isTaken) {
    if (seat.name !== undefined && !isBlank(name)) throw new Refusal(`${quote(name)} has no score.`);
    return [];
  }
  const result = isBlank(score) ? null : inField(`Column ${quote(heading)}`, () => parseScoreCell(score));
  if (name === "") return [{ player: null, result }];
  const member = seat.member === undefined ? undefined : /^<@(\d{1,20})>$/.exec(cells[seat.member] ?? "")?.[1];
  // In an exported row, no member id means a guest. In a row typed by hand it may be either.
  const userId = member ?? (isExported && seat.member !== undefined ? null : undefined);
  return [{ player: incoming.player(name, userId), result }];
}

function separatorOf(date: string): string {
  return /\d([-/.])/.exec(date)?.[1] ?? "";
}

/**
 * Day or month first, settled from the whole column. `31.08.2021` says nothing about `1/2/2021`, so each
 * separator is settled apart. Where a column shows both orders, its doubtful dates get no order and are skipped.
 */
async function settleDateOrder(
  { rows, dateColumn }: Table,
  chosen: DateOrder | undefined,
): Promise<{ orders: Map<string, DateOrder>; unsettled: string | undefined }> {
  const shown = new Map<string, Set<DateOrder>>();
  const doubtful = new Map<string, string>();
  await forEachYielding(rows, ({ cells }) => {
    const date = cells[dateColumn] ?? "";
    const [order, separator] = [orderShownBy(date), separatorOf(date)];
    if (order === "either") doubtful.set(separator, doubtful.get(separator) ?? date);
    else if (order) shown.set(separator, (shown.get(separator) ?? new Set<DateOrder>()).add(order));
  });

  const orders = new Map<string, DateOrder>();
  for (const [separator, example] of doubtful) {
    const [order = chosen, contradiction] = shown.get(separator) ?? [];
    if (!order) return { orders, unsettled: example };
    if (!contradiction) orders.set(separator, order);
  }
  return { orders, unsettled: undefined };
}
