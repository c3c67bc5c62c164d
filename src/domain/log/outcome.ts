// How a game ended. A side is a team, or a seat that is in none.
import { Refusal } from "../refusal.ts";
import { nameKey, withoutFullStop } from "../text.ts";
import type { Play, Seat } from "./game.ts";

/** What a person can say of a game without naming anyone. */
export const RESULTS = ["everyone", "nobody", "draw"] as const;
export type Result = (typeof RESULTS)[number];

const RESULT_WORDS: Readonly<Record<Result, RegExp>> = {
  everyone: /^@?every(one|body)$/,
  nobody: /^no[- ]?(body|one)$/,
  draw: /^(a )?draw$/,
};

/** A result, or the numbers of the seats that won, from 1. */
export type ChosenWinner = Result | readonly number[];

export type OutcomeKind = "contest" | "draw" | "won together" | "lost together" | "played";

/** What the rules need of a seat, and of a game. */
export type Finish = Pick<Seat, "score" | "place">;
export type Finisher = Pick<Seat, "score" | "team" | "place" | "isNamedWinner">;
export interface Decided<S extends Finisher = Finisher> extends Pick<Play, "lowestWins" | "result"> {
  readonly seats: readonly S[];
}

export interface Outcome<S extends Finisher = Finisher> {
  readonly kind: OutcomeKind;
  /** A draw is nobody's win. */
  readonly winners: readonly S[];
}

export function resultIn(text: string): Result | undefined {
  const key = withoutFullStop(nameKey(text));
  return RESULTS.find((result) => RESULT_WORDS[result].test(key));
}

export function hasFinish({ score, place }: Finish): boolean {
  return score !== null || place !== null;
}

export function outcomeOf<S extends Finisher>(game: Decided<S>): Outcome<S> {
  const { seats, result } = game;
  if (result === "everyone") return { kind: "won together", winners: seats };
  if (result === "nobody") return { kind: "lost together", winners: [] };
  if (result === "draw") return { kind: "draw", winners: [] };

  if (hasOneSide(game)) {
    const hasWon = seats.some(({ isNamedWinner }) => isNamedWinner);
    return hasWon ? { kind: "won together", winners: seats } : { kind: "played", winners: [] };
  }
  const leaders = leadersOf(game);
  if (leaders.length === 0) return { kind: "played", winners: [] };
  const winners = seats.filter((seat) => leaders.some((leader) => isSameSide(leader, seat)));
  return winners.length === seats.length ? { kind: "draw", winners: [] } : { kind: "contest", winners };
}

/** What a person said counts before places, and places before scores. */
function leadersOf<S extends Finisher>(game: Decided<S>): readonly S[] {
  const named = game.seats.filter(({ isNamedWinner }) => isNamedWinner);
  if (named.length > 0) return named;
  const first = game.seats.filter(({ place }) => place === 1);
  return first.length > 0 ? first : bestScorers(game);
}

/** Nobody, if team-mates have different scores: some games add those up, and others take the best or the worst. */
export function bestScorers<S extends Finisher>({ seats, lowestWins }: Omit<Decided<S>, "result">): S[] {
  const scored = seats.filter(({ score }) => score !== null);
  const differsInTeam = (seat: S): boolean =>
    seat.team !== null && scored.some((mate) => isSameSide(mate, seat) && mate.score !== seat.score);
  if (scored.some(differsInTeam)) return [];
  const scores = scored.map(({ score }) => Number(score));
  const best = lowestWins ? Math.min(...scores) : Math.max(...scores);
  return scored.filter(({ score }) => score === best);
}

export function isSameSide(seat: Finisher, other: Finisher): boolean {
  return seat === other || (seat.team !== null && seat.team === other.team);
}

export function sidesOf<S extends Finisher>({ seats }: Pick<Decided<S>, "seats">): S[][] {
  const sides = seats.map((seat) => seats.filter((other) => isSameSide(seat, other)));
  return sides.filter(([first], index) => first === seats[index]);
}

/** The position of a seat's side among the game's, from 0. */
export function sideOf<S extends Finisher>(game: Pick<Decided<S>, "seats">, seat: S): number {
  return sidesOf(game).findIndex((side) => side.includes(seat));
}

/** The winners come first. The others follow by place, and then by score. */
export function sidesInOrder<S extends Finisher>(game: Decided<S>): S[][] {
  const { winners } = outcomeOf(game);
  const lastIfNone = (value: number | null): number => value ?? Number.MAX_SAFE_INTEGER;
  const demerit = ({ score }: S): number => lastIfNone(score && (game.lowestWins ? score : -score));
  const compare = (a: S, b: S): number =>
    Number(winners.includes(b)) - Number(winners.includes(a)) ||
    lastIfNone(a.place) - lastIfNone(b.place) ||
    demerit(a) - demerit(b);
  return sidesOf(game).sort((a, b) => compare(a[0] as S, b[0] as S));
}

/** The sides that share the top, if there are several and nobody has said who won. */
export function tiedAtTop<S extends Finisher>(game: Decided<S>): S[][] {
  if (chosenWinnerOf(game)) return [];
  const leaders = leadersOf(game);
  const tied = sidesOf(game).filter((side) => side.some((seat) => leaders.includes(seat)));
  return tied.length > 1 ? tied : [];
}

export function hasOneSide({ seats }: Pick<Decided, "seats">): boolean {
  return seats.every((seat) => isSameSide(seat, seats[0] as Finisher));
}

/** Whether it counts for wins, draws and the rating. */
export function isCompetitive({ kind }: Outcome): boolean {
  return kind === "contest" || kind === "draw";
}

export function isCooperative({ kind }: Outcome): boolean {
  return kind === "won together" || kind === "lost together";
}

/** Whether the winners are of more than one side. */
export function isShared({ winners }: Outcome): boolean {
  return !hasOneSide({ seats: winners });
}

/** 1 if the seat finished ahead of its opponent, -1 if behind, and 0 if nothing parts them. */
export function compareSeats(game: Decided, { kind, winners }: Outcome, seat: Finisher, other: Finisher): number {
  if (kind === "draw") return 0;
  if (winners.includes(seat)) return winners.includes(other) ? 0 : 1;
  if (winners.includes(other)) return -1;
  if (seat.place !== null && other.place !== null) return Math.sign(other.place - seat.place);
  if (seat.score === null || other.score === null) return 0;
  return Math.sign(game.lowestWins ? other.score - seat.score : seat.score - other.score);
}

export function hasScores({ seats }: Pick<Decided, "seats">): boolean {
  return seats.some(({ score }) => score !== null);
}

export function isFullyScored({ seats }: Pick<Decided, "seats">): boolean {
  return seats.every(({ score }) => score !== null);
}

/** One player with a score, and no word of whether that won. */
export function isLoneScore(game: Decided): boolean {
  return game.seats.length === 1 && hasScores(game) && outcomeOf(game).kind === "played";
}

/** The numbers of these seats, from 1. */
export function numbersOf(game: Decided, wanted: readonly Finisher[]): number[] {
  return game.seats.flatMap((seat, index) => (wanted.includes(seat) ? index + 1 : []));
}

/** The list line's `winner player(s)`, which also names all who tied, and a lone player who has a score. */
export function listedWinners(game: Decided): number[] {
  const { kind, winners } = outcomeOf(game);
  return numbersOf(game, kind === "draw" || isLoneScore(game) ? game.seats : winners);
}

/** Whether the other rule would give the game other winners. */
export function turnsWithRule(game: Decided): boolean {
  return listedWinners(game).join() !== listedWinners({ ...game, lowestWins: !game.lowestWins }).join();
}

export function chosenWinnerOf(game: Decided): ChosenWinner | null {
  const named = game.seats.filter(({ isNamedWinner }) => isNamedWinner);
  return game.result ?? (named.length > 0 ? numbersOf(game, named) : null);
}

/** The seats and the result of a game of which a person has said this. Null leaves it to places and scores. */
export function withWinner<S extends Finisher>(
  seats: readonly S[],
  chosen: ChosenWinner | null,
): { seats: S[]; result: Result | null } {
  const result = typeof chosen === "string" ? chosen : null;
  const numbers = typeof chosen === "string" ? [] : (chosen ?? []);
  const unseated = numbers.find((number) => !seats[number - 1]);
  if (unseated !== undefined) throw new Refusal(`The winner is seat ${unseated}, which this game does not have.`);
  return { seats: seats.map((seat, index) => ({ ...seat, isNamedWinner: numbers.includes(index + 1) })), result };
}
