// A sheet can say who won in four ways. Where they disagree, the person says which counts.
import { bestScorers, type ChosenWinner, isSameSide, resultIn } from "../../domain/log/outcome.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { matchKey, plural, withoutFullStop } from "../../domain/text.ts";
import { markIn, namesIn } from "./cells.ts";
import type { Layout } from "./layout.ts";
import type { Line } from "./lines.ts";
import type { SheetSeat } from "./read-seats.ts";

/** Where they agree, an earlier one may break a later one's tie. */
const SOURCES = ["winner", "mark", "place", "score"] as const;
export type Source = (typeof SOURCES)[number];

export interface SheetGame {
  readonly lines: readonly Line[];
  readonly seats: readonly SheetSeat[];
  readonly title: string;
  /** What the columns of winners and of marks say, or why that cannot be read. */
  readonly said: Partial<Record<Source, ChosenWinner | Refusal>>;
}

function numbersWhere(seats: readonly SheetSeat[], fits: (seat: SheetSeat) => boolean): number[] {
  return seats.flatMap((seat, at) => (fits(seat) ? at + 1 : []));
}

/** A cell may have `Ida`, `I`, `Ida & Tom`, `Blue` or `draw`. */
export function namedWinner(cells: readonly string[], seats: readonly SheetSeat[]): ChosenWinner | Refusal | undefined {
  const seated = seats.filter(({ side }) => side.names[0]?.role === "winnerName");
  if (cells.length + seated.length === 0) return undefined;
  const find = (name: string): SheetSeat[] => {
    const key = matchKey(withoutFullStop(name));
    const exact = seats.filter(({ player }) => matchKey(withoutFullStop(player.name)) === key);
    const headed = seats.filter(({ team, side }) => [team, matchKey(side.label), side.owner || null].includes(key));
    const starting = seats.filter(({ player }) => key !== "" && matchKey(player.name).startsWith(key));
    return [exact, headed].find(({ length }) => length > 0) ?? (starting.length === 1 ? starting : []);
  };
  const names = cells.flatMap((cell) => (find(cell).length > 0 || namesIn(cell).length === 0 ? cell : namesIn(cell)));
  const unread = names.find((name) => find(name).length === 0);
  if (unread && markIn(unread) === "tied") return "draw";
  if (unread) return resultIn(unread) ?? new Refusal(`The winner ${quote(unread)} is none of its players.`);
  const winners = [...seated, ...names.flatMap(find)];
  return numbersWhere(seats, (seat) => winners.includes(seat));
}

export function markedWinner(seats: readonly SheetSeat[]): ChosenWinner | undefined {
  const marks = new Set(seats.map(({ mark }) => mark));
  if (marks.has("won")) return marks.size === 1 ? "everyone" : numbersWhere(seats, ({ mark }) => mark === "won");
  if (marks.has("tied")) return marks.has("lost") ? numbersWhere(seats, ({ mark }) => mark === "tied") : "draw";
  if (!marks.has("lost")) return undefined;
  // Where only the losers are marked, the others won.
  return marks.size === 1 ? "nobody" : numbersWhere(seats, ({ mark }) => mark === null);
}

/** The seats that one source has at the top, with their team-mates. Undefined if it does not say. */
function leadersBy(source: Source, { seats, said }: SheetGame, lowestWins: boolean): readonly SheetSeat[] | undefined {
  const chosen = said[source];
  if (chosen instanceof Refusal) return [];
  if (typeof chosen === "string") return seats;
  const isFirst = (seat: SheetSeat, at: number): boolean =>
    chosen?.includes(at + 1) ?? (source === "place" && seat.place === 1);
  const leaders = source === "score" ? bestScorers({ seats, lowestWins }) : seats.filter(isFirst);
  return leaders.length > 0 ? seats.filter((seat) => leaders.some((leader) => isSameSide(leader, seat))) : undefined;
}

function disagree(first: Source, second: Source, game: SheetGame, lowestWins: boolean): boolean {
  const leaders = leadersBy(first, game, lowestWins);
  const others = leaders && leadersBy(second, game, lowestWins);
  if (!leaders || !others) return false;
  // A column of turn order may have the winner first by chance.
  const outscores = (seat: SheetSeat, rival: SheetSeat): boolean =>
    Number(seat.place) > (rival.place ?? Number.NaN) &&
    (Number(seat.score) - (rival.score ?? Number.NaN)) * (lowestWins ? -1 : 1) > 0;
  const isOutOfOrder =
    first === "place" && game.seats.some((seat) => game.seats.some((rival) => outscores(seat, rival)));
  return isOutOfOrder || leaders.length === 0 || leaders.some((seat) => !others.includes(seat));
}

/** Whether the sheet's own winners are those with the lowest scores, and not those with the highest. */
export function looksLowest(games: readonly SheetGame[], sources: readonly Source[]): boolean {
  const agree = (lowestWins: boolean): boolean =>
    sources.some((source) => source !== "score" && !games.some((game) => disagree(source, "score", game, lowestWins)));
  return !agree(false) && agree(true);
}

/** Those that the sheet has. */
export function sourcesOf(games: readonly SheetGame[]): Source[] {
  const isSaid = (source: Source, { said, seats }: SheetGame): boolean =>
    source === "place" || source === "score" ? seats.some((seat) => seat[source] !== null) : said[source] !== undefined;
  return SOURCES.filter((source) => games.some((game) => isSaid(source, game)));
}

/** Gives the sources that count. Scores are kept in any case. */
export function settleSources(games: SheetGame[], layout: Layout, isLowest: (title: string) => boolean): Source[] {
  const sources = sourcesOf(games);
  const quarrels = sources.flatMap((first, at) =>
    sources.slice(at + 1).flatMap((second) => {
      const disputed = games.filter((game) => disagree(first, second, game, isLowest(game.title)));
      return disputed.length > 0 ? { between: [first, second], disputed } : [];
    }),
  );
  const disputed = quarrels[0]?.disputed;
  if (!disputed) return sources;

  const quarrelsWith = (one: Source, other: Source): boolean =>
    one !== other && quarrels.some(({ between }) => between.includes(one) && between.includes(other));
  const labelOf = (source: Source): string => {
    const column = source !== "score" && layout.byRole[source][0];
    return column ? `Column ${quote(column.label)}` : `The ${source}s`;
  };
  const decider = layout.questions.one<Source>({
    name: "winner",
    label: "What says who won?",
    reason: `The columns disagree in ${plural(disputed.length, "game")}, first in row ${disputed[0]?.lines[0]?.row.number}.`,
    options: Object.fromEntries(sources.map((source) => [source, labelOf(source)])),
    likeliest: sources.find((source) => source !== "score" && !quarrelsWith(source, "score")) ?? (sources[0] as Source),
  });
  return sources.filter((source) => !quarrelsWith(source, decider));
}
