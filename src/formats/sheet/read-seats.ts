// Reads who sat in one game of a sheet, and what its rows say of each.
import { sidesOf } from "../../domain/log/outcome.ts";
import { addScores, checkScore } from "../../domain/log/score.ts";
import { orRefusal, quote, Refusal, withField } from "../../domain/refusal.ts";
import { nameKey } from "../../domain/text.ts";
import { unescapeFormula } from "../csv/own-csv.ts";
import type { Incoming, IncomingPlayer } from "../incoming.ts";
import type { Questions } from "../questions.ts";
import { numberIn, parseScoreCell, twoReadings } from "../score-cell.ts";
import { listIn, type Mark, parseMark, parsePlace, sidesIn } from "./cells.ts";
import type { Column } from "./columns.ts";
import type { Line } from "./lines.ts";
import { type Row, readCell } from "./rows.ts";
import type { Seating, Side } from "./seating.ts";

export interface SheetSeat {
  readonly player: IncomingPlayer;
  readonly side: Side;
  readonly isNamedWinner: false;
  team: string | null;
  score: number | null;
  place: number | null;
  mark: Mark | null;
}

export class SeatReader {
  private separator: "thousands" | "decimals" | undefined;

  constructor(
    readonly seating: Seating,
    private readonly questions: Questions,
    private readonly incoming: Incoming,
  ) {}

  /** Joins the rows that name one player, and checks a row of totals against them. */
  addUp(lines: readonly Line[]): SheetSeat[] {
    const isTotal = ({ round }: Line): boolean => round === undefined && lines[0]?.round !== undefined;
    const seats = new Map<string, SheetSeat>();
    for (const line of lines.toSorted((a, b) => Number(isTotal(a)) - Number(isTotal(b)))) {
      for (const seat of this.readRow(line.row)) {
        const { player, score } = seat;
        const earlier = seats.get(player.key);
        const sum = earlier?.score ?? null;
        if (isTotal(line) && score !== null && score !== sum)
          throw new Refusal(
            `The rounds of ${quote(player.name)} make ${sum ?? 0}, but row ${line.row.number} has ${score}.`,
          );
        // A round's place or mark is not the game's.
        const added = earlier && { ...seat, score: plus(sum, score), place: null, mark: null };
        seats.set(player.key, isTotal(line) ? { ...seat, score: sum } : (added ?? seat));
      }
    }
    return [...seats.values()];
  }

  readRow(row: Row): SheetSeat[] {
    const seats: SheetSeat[] = [];
    for (const side of this.seating.sides) {
      for (const names of this.teamsOf(side, row)) {
        const team = names.length > 1 ? names.join() : null;
        for (const player of names.map((name) => this.incoming.player(name)))
          seats.push({ player, side, team, score: null, place: null, mark: null, isNamedWinner: false });
      }
    }
    for (const { column, of } of this.seating.values) {
      const cell = readCell(row, column);
      const owners = seats.filter(({ side }) => of.includes(side));
      const mistake = cell && orRefusal(() => this.deal(cell, column, owners));
      if (mistake instanceof Refusal) throw withField(`Column ${quote(column.label)}`, mistake);
    }
    return seats;
  }

  /** Each list is a team, or a player alone. */
  private teamsOf(side: Side, row: Row): string[][] {
    const { several, values } = this.seating;
    if (side.names.length === 0)
      return values.some(({ column, of }) => of[0] === side && readCell(row, column)) ? [[side.label]] : [];
    const cells = side.names.map((column) => unescapeFormula(readCell(row, column))).filter(Boolean);
    if (side.names.length === 1) return cells[0] ? sidesIn(cells[0], several) : [];
    return [cells.flatMap((cell) => sidesIn(cell, several).flat())];
  }

  /** A cell has one value for all its owners, or one for each team, or one for each player. */
  private deal(cell: string, { role }: Column, seats: readonly SheetSeat[]): void {
    if (seats.length === 0) throw new Refusal(`${quote(cell)} has no name to go with it.`);
    const teams = seats.length === 1 ? [seats] : sidesOf({ seats });
    const isOne = seats.length === 1 || role === "team" || (teams.length === 1 && !Number.isNaN(numberIn(cell)));
    const parts = isOne ? [cell] : listIn(cell);
    // One score beside several rivals may be only the winner's.
    const mayShare = role !== "score" || seats.every(({ side }) => side.names[0]?.role !== "name");
    const groupings = [teams, seats.map((seat) => [seat]), mayShare ? [seats] : []];
    const owners = groupings.find(({ length }) => length === parts.length);
    if (!owners) throw new Refusal(`${quote(cell)} does not have a number for each of ${teams.length} players.`);
    for (const [at, part] of parts.entries()) {
      for (const seat of owners[at] ?? []) {
        if (role === "score") seat.score = plus(seat.score, this.scoreIn(part));
        else if (role === "place") seat.place = parsePlace(part);
        else if (role === "mark") seat.mark = parseMark(part);
        else seat.team = nameKey(part);
      }
    }
  }

  private scoreIn(cell: string): number {
    const readings = twoReadings(cell);
    if (!readings) return parseScoreCell(cell);
    this.separator ??= this.questions.one({
      name: "separator",
      label: "Thousands or decimals?",
      reason: `${quote(cell)} could be ${readings.thousands} or ${readings.decimals}.`,
      options: { thousands: "Thousands", decimals: "Decimals" },
      likeliest: "thousands",
    });
    return checkScore(readings[this.separator]);
  }
}

function plus(score: number | null, more: number | null): number | null {
  return score === null || more === null ? (score ?? more) : addScores([score, more]);
}
