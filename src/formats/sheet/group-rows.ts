// Decides which rows of a sheet make one game.
import { nameKey } from "../../domain/text.ts";
import { splitTime } from "../../domain/time/written-date.ts";
import { chunks } from "../../runtime/chunks.ts";
import type { Column } from "./columns.ts";
import type { Layout } from "./layout.ts";
import { type Line, readLines } from "./lines.ts";
import { filled, peek } from "./rows.ts";
import type { Seating, Side } from "./seating.ts";

const USUAL_KINDS = { game: "A whole game", player: "A player's part of a game", round: "A round to add up" };
export const ROW_KINDS = {
  ...USUAL_KINDS,
  day: "A player's part (ignore times)",
  pair: "A player's part in a game of two",
  side: "One side of a repeated game",
};
export type RowKind = keyof typeof ROW_KINDS;

export interface RowGroup {
  readonly lines: readonly Line[];
  /** Why these rows cannot be read as a game. */
  readonly problem?: string;
}

export function groupRows(layout: Layout, seating: Seating): { kind: RowKind; groups: RowGroup[] } {
  const lines = readLines(layout);
  const grouper = new Grouper(layout, seating, lines);
  const [likeliest, doubt] = grouper.likeliest();
  const pairs = likeliest === "player" && doubt ? { pair: ROW_KINDS.pair } : {};
  const options = { ...USUAL_KINDS, [likeliest]: ROW_KINDS[likeliest], ...pairs };
  const wording = { name: "rows", label: "What is one row?", reason: doubt ?? "" } as const;
  const kind = layout.questions.one<RowKind>({ ...wording, options, likeliest, isPlain: !doubt });
  const unread = lines.flatMap((line) => (line.problem ? { lines: [line], problem: line.problem } : []));
  const startOf = (group: RowGroup): number => Number(group.lines[0]?.row.number);
  return { kind, groups: [...grouper.groupAs(kind), ...unread].sort((a, b) => startOf(a) - startOf(b)) };
}

class Grouper {
  private readonly lines: readonly Line[];
  private readonly isByPlayer: boolean;

  constructor(
    private readonly layout: Layout,
    private readonly seating: Seating,
    all: readonly Line[],
  ) {
    this.lines = all.filter(({ problem }) => !problem);
    this.isByPlayer = seating.sides.length === 1 && layout.names.length > 0 && seating.several !== "rivals";
  }

  /** What a row is, and why that must be asked. */
  likeliest(): [kind: RowKind, doubt?: string] {
    const { date, title, number, round } = this.layout.byRole;
    const whole = this.isByPlayer ? "player" : "game";
    const games = this.groupAs(whole);
    const mayBeRounds = round.length > 0 || (number.length > 0 && !this.isByPlayer);
    const added = mayBeRounds ? this.groupAs("round") : games;
    if (added.length < games.length) {
      const areWhole = added.every((game) => !game.problem && this.looksWhole(game.lines));
      if (areWhole && round.length > 0) return ["round"];
      return [areWhole ? "round" : whole, "Some rows may be rounds of one game."];
    }
    if (this.isByPlayer) return this.likeliestByPlayer(games);
    const once = this.withoutMirrors().length;
    if (once < games.length)
      return [once * 2 > games.length ? "game" : "side", "Some rows repeat another, from the other side."];
    const isUnmarked = date.length + title.length + number.length === 0 && games.length > 1;
    return ["game", isUnmarked ? "The rows have no dates, so they could be turns of one game." : undefined];
  }

  private likeliestByPlayer(games: readonly RowGroup[]): [kind: RowKind, doubt?: string] {
    const solosIn = (groups: readonly RowGroup[]): number => groups.filter(({ lines }) => lines.length === 1).length;
    const isTeam = this.layout.names.length > 1 || this.seating.several === "team";
    const solos = solosIn(games);
    // Without a number or a time, four rows of one day are as much two games as one.
    const isCrowded = ({ lines }: RowGroup): boolean =>
      lines.length > 3 && lines.every(({ number, date, time }) => !number && !time && !date.includes(":"));
    const crowded = solos === 0 ? games.find(isCrowded)?.lines : undefined;
    if (crowded) {
      const rows = `${crowded.length} rows from row ${crowded[0]?.row.number}`;
      return ["player", `The ${rows} count as one game. An empty row would part them.`];
    }
    if (solos === 0) return ["player", isTeam ? "Each row has a team, which may have had no rivals." : undefined];
    if (solosIn(this.groupAs("day")) < solos) return ["day", "By their times, some rows would each be a solo game."];
    return [solos === this.lines.length ? "game" : "player", "Some rows would each be a solo game."];
  }

  groupAs(kind: RowKind): RowGroup[] {
    if (kind === "game") return this.lines.map((line) => ({ lines: [line] }));
    if (kind === "side") return this.withoutMirrors().map((line) => ({ lines: [line] }));
    if (kind === "pair") return this.blocks("player").flatMap((block) => [...chunks(block, 2)].map(asPair));
    const hasRounds = kind === "round" && this.layout.byRole.round.length > 0;
    const keyOf = (line: Line): string =>
      `${line.round} ${hasRounds && !this.isByPlayer ? "" : this.playersOf([line])}`;
    return this.blocks(kind).flatMap((block): RowGroup[] => {
      const games = kind === "round" && !hasRounds ? [block] : splitAtRepeats(block, keyOf);
      if (this.isByPlayer && games.length > 1 && new Set(games.map((game) => this.playersOf(game))).size > 1) {
        const problem = "I can't tell where one game ends. Put an empty row between games, or add a `Game no` column.";
        return [{ lines: block, problem }];
      }
      return games.map((lines) => ({ lines, problem: hasRounds ? roundsProblem(lines) : undefined }));
    });
  }

  /** The rows that share a date, a title and a number, wherever they stand: the sheet may be sorted by name. */
  private blocks(kind: RowKind): Line[][] {
    const byKey = new Map<string, Line[]>();
    let key = "";
    for (const [at, line] of this.lines.entries()) {
      const above = this.lines[at - 1];
      // A match may run past midnight, and each of its rounds may have a time.
      const goesOn = kind === "round" && line.title === above?.title && Number(line.round) > 1;
      const when = kind === "player" ? `${line.date} ${line.time}` : splitTime(line.date)[0];
      if (!goesOn) key = [when, nameKey(line.title), line.number, kind === "round" || line.round].join("\n");
      const block = byKey.get(key) ?? [];
      block.push(line);
      byKey.set(key, block);
    }
    return [...byKey.values()].flatMap((block) => {
      // Rows that stand apart start another game, unless that would leave a player alone.
      const isApart = (line: Line, above?: Line): boolean =>
        line.isDatedAnew || line.row.number - 1 !== above?.row.number;
      const parts = splitWhere(block, (line, above) => isApart(line, above) && line.round === block[0]?.round);
      const hasRivals = (part: Line[]): boolean => !this.isByPlayer || this.playersOf(part).includes("\n");
      return parts.length > 1 && block[0]?.number === "" && parts.every(hasRivals) ? parts : [block];
    });
  }

  /** Leaves out each row that has an earlier one's names and scores, with someone else first. */
  private withoutMirrors(): readonly Line[] {
    const { sides, values } = this.seating;
    if (this.layout.names.length < 2) return this.lines;
    const scoresOf = (side: Side): Column[] =>
      values.flatMap(({ column, of }) => (column.role === "score" && of.length === 1 && of[0] === side ? column : []));
    const columnsOf = sides.map((side) => [...side.names, ...scoresOf(side)]);
    const firstsByGame = new Map<string, string[][]>();
    return this.lines.filter(({ row, date, title }) => {
      const seats = columnsOf.map((columns) => nameKey(columns.map((column) => peek(row, column)).join()));
      const first = String(seats[0]);
      const key = [date, title, ...seats.sort()].join("\n");
      const games = firstsByGame.get(key) ?? [];
      firstsByGame.set(key, games);
      const mirrored = games.find((firsts) => !firsts.includes(first));
      if (mirrored) mirrored.push(first);
      else games.push([first]);
      return !mirrored;
    });
  }

  /** Its rounds are of one day or one number, and have the same players. */
  private looksWhole(lines: readonly Line[]): boolean {
    const inOrder = lines.toSorted((a, b) => Number(a.round) - Number(b.round));
    const players = splitWhere(inOrder, (line, above) => line.round !== above?.round);
    const marks = lines.map(({ date, number }) => number || splitTime(date)[0]);
    return new Set(players.map((round) => this.playersOf(round))).size === 1 && new Set(marks).size === 1;
  }

  private playersOf(lines: readonly Line[]): string {
    const names = lines.flatMap(({ row }) => this.layout.names.map((column) => nameKey(filled(row, column))));
    return [...new Set(names)].sort().join("\n");
  }
}

function asPair(lines: readonly Line[]): RowGroup {
  return { lines, problem: lines.length < 2 ? "It has no second player." : undefined };
}

function roundsProblem(lines: readonly Line[]): string | undefined {
  const rounds = [...new Set(lines.flatMap(({ round }) => round ?? []))].sort((a, b) => a - b);
  const isWhole = rounds.length > 0 && rounds.every((round, at) => round === at + 1);
  return isWhole ? undefined : "Its rounds do not count 1, 2, 3, so one may be missing or belong to another game.";
}

function splitWhere(lines: readonly Line[], startsAnother: (line: Line, above?: Line) => boolean): Line[][] {
  const runs: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    if (startsAnother(line, lines[at - 1]) || at === 0) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs;
}

/** Starts another run with each line whose key the open run has had. */
function splitAtRepeats(lines: readonly Line[], keyOf: (line: Line) => string): Line[][] {
  const seen = new Set<string>();
  return splitWhere(lines, (line) => {
    const key = keyOf(line);
    const isRepeat = seen.has(key);
    if (isRepeat) seen.clear();
    seen.add(key);
    return isRepeat;
  });
}
