// Reads who sat in one game of a sheet, what they scored, and who is said to have won.
import { BLANK_SEAT } from "../../../domain/log/game.ts";
import { addScores } from "../../../domain/log/score.ts";
import { sum } from "../../../domain/numbers.ts";
import { orRefusal, quote, Refusal, withField } from "../../../domain/refusal.ts";
import { unescapeFormula } from "../../csv/own-csv.ts";
import type { FileGame, Incoming, IncomingPlayer } from "../../incoming.ts";
import { isBlank, parseExactScoreCell, parseScoreCell, wholeNumberIn } from "../../score-cell.ts";
import type { Layout } from "../columns/layout.ts";
import type { Column } from "../columns/roles.ts";
import type { SeatColumns } from "../columns/seating.ts";
import type { OwnCells } from "../own-columns.ts";
import { peek, type Row, readCell } from "../rows.ts";
import { isTie, markedWinners, seatsNamedIn } from "../winner-cell.ts";
import type { Line } from "./lines.ts";

/** One seat in one row. */
interface Entry {
  readonly row: Row;
  readonly columns: SeatColumns;
  readonly player: IncomingPlayer | null;
  readonly score: number | undefined;
  readonly isTotal: boolean;
}

type Seats = Pick<FileGame, "seats" | "saidWinner" | "remarks">;

export function readSeats(layout: Layout, lines: readonly Line[], incoming: Incoming, own?: OwnCells): Seats {
  const remarks: string[] = [];
  const hasRounds = lines.some(({ round }) => round !== undefined);
  const entries = lines.flatMap(({ row, round }) =>
    layout.seats.flatMap((columns, seat): Entry[] => {
      const score = addUp(row, columns.scores, own ? parseExactScoreCell : parseScoreCell);
      const name = unescapeFormula(typeof columns.name === "string" ? columns.name : readCell(row, columns.name));
      const isNamed = typeof columns.name !== "string" && !isBlank(name);
      if (score === undefined && !isNamed && seat >= (own?.seatCount ?? 0)) return [];
      const rounds = sum(columns.rounds.map((column) => wholeNumberIn(peek(row, column) || "0")));
      if (columns.rounds.length > 1 && rounds && score !== undefined && rounds !== score)
        remarks.push(`The rounds of ${quote(name)} make ${rounds}, but the total of ${score} counts.`);
      const player = name === "" ? null : incoming.player(name, memberId(row, columns, own));
      return [{ row, columns, player, score, isTotal: hasRounds && round === undefined }];
    }),
  );

  const isOneRound = layout.layout !== "a row a player" && lines.length === 1;
  const bySeat = isOneRound ? entries.map((entry) => [entry]) : joinRounds(entries, layout);
  const seats = bySeat.map((each) => ({ player: each[0]?.player ?? null, ...BLANK_SEAT, score: totalOf(each) }));
  const counts = new Set(
    bySeat.map((each) => each.filter(({ isTotal, score }) => !isTotal && score !== undefined).length),
  );
  if (counts.size > 1 && !counts.has(0)) remarks.push("Not everyone has a score in each round.");

  const hasScores = seats.some(({ score }) => score !== null);
  const saidWinner = own ? undefined : readWinner(layout, bySeat, hasScores, remarks);
  const unscored = seats.find(({ score }, seat) => score === null && seat >= (own?.seatCount ?? 0));
  if (seats.length === 0 || (!hasScores && !saidWinner && !own?.seatCount)) throw new Refusal("It has no scores.");
  if (unscored && (hasScores || own)) throw new Refusal(`${quote(unscored.player?.name ?? "")} has no score.`);
  return { seats, saidWinner, remarks };
}

function addUp(row: Row, columns: readonly Column[], parse: (cell: string) => number): number | undefined {
  const scores = columns.flatMap((column) => {
    if (isBlank(peek(row, column))) return [];
    const score = orRefusal(() => parse(readCell(row, column)));
    if (score instanceof Refusal) throw withField(`Column ${quote(column.heading.text)}`, score);
    return score;
  });
  return scores.length > 0 ? addScores(scores) : undefined;
}

/** In an exported row, no member id means a guest. In a row typed by hand it may be either. */
function memberId(row: Row, { member }: SeatColumns, own: OwnCells | undefined): IncomingPlayer["userId"] {
  return /^<@(\d{1,20})>$/.exec(peek(row, member))?.[1] ?? (own?.uid && member ? null : undefined);
}

/** A later round may leave a name out, and then it is the one above. */
function joinRounds(entries: readonly Entry[], { layout }: Layout): Entry[][] {
  const bySeat = new Map<unknown, Entry[]>();
  const above = new Map<SeatColumns, unknown>();
  for (const entry of entries) {
    const key = entry.player?.key ?? (layout === "a row a player" ? entry : (above.get(entry.columns) ?? entry));
    above.set(entry.columns, key);
    if (!bySeat.get(key)?.push(entry)) bySeat.set(key, [entry]);
  }
  return [...bySeat.values()];
}

function totalOf(entries: readonly Entry[]): number | null {
  const scored = entries.filter(({ score }) => score !== undefined);
  const rounds = addScores(scored.map(({ score = 0, isTotal }) => (isTotal ? 0 : score)));
  const wrong = scored.find(({ score, isTotal }) => isTotal && score !== rounds);
  if (wrong) {
    throw new Refusal(
      `The rounds of ${quote(entries[0]?.player?.name ?? "")} make ${rounds}, but row ${wrong.row.number} has ${wrong.score}.`,
    );
  }
  return scored.length > 0 ? rounds : null;
}

/** Beside a round, a winner is only that round's. */
function readWinner(
  layout: Layout,
  bySeat: readonly Entry[][],
  hasScores: boolean,
  remarks: string[],
): Seats["saidWinner"] {
  const isOneRound = bySeat.every((entries) => entries.length === 1);
  const last = bySeat.map((entries) => entries.find(({ isTotal }) => isTotal || isOneRound));
  const headed = last.findIndex(
    (entry) => typeof entry?.columns.name === "object" && entry.columns.name.role === "winner",
  );
  if (headed >= 0) return [headed + 1];

  const cells = last.map((entry) => (entry ? readCell(entry.row, layout.winner) : ""));
  const cell = cells.find((each) => !isBlank(each));
  if (cell === undefined) return undefined;
  if (layout.hasWinnerMarks) return markedWinners(cells, hasScores);
  if (isTie(cell)) return hasScores ? undefined : bySeat.map((_, seat) => seat + 1);
  const named = seatsNamedIn(
    cell,
    bySeat.map(([entry]) => entry?.player?.key ?? ""),
  );
  if (!named) remarks.push(`The winner ${quote(cell)} is none of its players, so the scores decide.`);
  return named;
}
