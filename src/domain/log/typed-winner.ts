// Reads who won: some of the players, a team, a result such as `draw`, or what people say instead, such as `we lost`.
import { quote, Refusal } from "../refusal.ts";
import { matchKey, withoutFullStop } from "../text.ts";
import { type Seat, seatedIn } from "./game.ts";
import { type KnownNames, readItems } from "./list-items.ts";
import { type ChosenWinner, hasFinish, hasOneSide, type Result, resultIn, sidesOf } from "./outcome.ts";
import { type ListedPlayer, teamKey } from "./player-list.ts";
import type { Roster } from "./roster.ts";
import { formatFinish } from "./write-players.ts";

/** A seat, with the names that it and its team have in the form. */
export type NamedSeat = Seat & Pick<ListedPlayer, "name" | "teamName">;

const A_TIE = /^((it's|it was) )?(a )?(tie|draw)$|^(we )?(all )?(tied|drew|drawn)$/;
const THE_GAME_WON = /^((the )?game( won)?|none|every(one|body) lost)$/;
const WE_WON = /^(we|us|all of us|we (all )?(won|win))$/;
const WE_LOST = /^we (all )?(lost|lose)$/;
/** With one side, there is no doubt of whom these are said. */
const WON = /^(win|won|yes)$/;
const LOST = /^((i|me) )?(lost|lose)$|^(loss|no)$/;

/** Gives the numbers of the seats, perhaps none, or a result. */
export function parseWinner(typed: string, seats: readonly NamedSeat[], roster: Roster): ChosenWinner {
  const names = [...seats, ...seatedIn({ seats })].map(({ name }) => name);
  const keys = [...names, ...seats.flatMap(({ teamName }) => teamName ?? [])].map(matchKey);
  const has = (name: string): boolean => keys.includes(matchKey(name));
  const known: KnownNames = { has, hasLike: has };

  const isName = has(withoutFullStop(typed));
  const text = isName ? typed : typed.replace(/(?<=\S) (won|wins?)[.!]?\s*$/i, "");
  const chosen = resultIn(text) ?? (isName ? undefined : fromPhrase(withoutFullStop(matchKey(typed)), seats, roster));
  if (chosen) return chosen;

  const items = readItems(text, known);
  const scored = items.find(hasFinish);
  if (scored) throw new Refusal(`${quote(scored.name)} has a score or a place. Here I need only names.`);
  return items.map(({ name }) => seatOfWinner(name, seats, roster));
}

function fromPhrase(phrase: string, seats: readonly NamedSeat[], roster: Roster): ChosenWinner | undefined {
  const isOneSide = hasOneSide({ seats });
  if (A_TIE.test(phrase)) return tieOfAll(seats);
  if (THE_GAME_WON.test(phrase) || (isOneSide && LOST.test(phrase))) return "nobody";
  if (isOneSide && WON.test(phrase)) return "everyone";
  const together: Result | undefined = WE_WON.test(phrase) ? "everyone" : WE_LOST.test(phrase) ? "nobody" : undefined;
  if (!together || isOneSide || seats.every(({ team }) => team === null)) return together;

  // Where teams played each other, `we` is the team of whoever typed it.
  const sides = sidesOf({ seats });
  const ours = sides.find((side) => side.some(({ player }) => player === roster.caller));
  const [winners, others] = sides.filter((side) => (side === ours) === (together === "everyone"));
  if (ours && winners && !others) return [seats.indexOf(winners[0] as NamedSeat) + 1];
  throw new Refusal(`From ${quote(phrase)} I can't tell which team won. Name one of its players.`);
}

function tieOfAll(seats: readonly NamedSeat[]): Result {
  const finishes = new Set(seats.map((seat) => formatFinish(seat)));
  if (finishes.size === 1 || sidesOf({ seats }).length <= 2) return "draw";
  throw new Refusal("Who tied? Name them, leave this empty to let the scores decide, or write `draw` if everyone did.");
}

function seatOfWinner(name: string, seats: readonly NamedSeat[], roster: Roster): number {
  const asListed = seats.findIndex((seat) => matchKey(seat.name) === matchKey(name));
  if (asListed >= 0) return asListed + 1;
  const inTeam = seats.findIndex(({ teamName }) => teamName && teamKey(teamName) === teamKey(name));
  if (inTeam >= 0) return inTeam + 1;

  const players = seats.map(({ player }) => player?.id);
  const winner = roster.findKnown(name, ({ id }) => players.includes(id));
  if (winner && players.includes(winner.id)) return players.indexOf(winner.id) + 1;
  throw new Refusal(
    `${quote(name)} is not among the players. Name one or more of them, or write \`draw\` or, for a co-operative game, \`everyone\` or \`nobody\`.`,
  );
}
