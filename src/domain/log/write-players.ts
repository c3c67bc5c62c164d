// Players and winners as a form shows them, for `player-list.ts` to read back.
import { type Finish, type Finisher, hasFinish, resultIn, sidesOf } from "./outcome.ts";

type NamedFinisher = Finisher & { readonly name: string };

/** `1st`, `12th` */
export function formatPlace(place: number): string {
  return `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
}

/** `1st 57`, or nothing. A form has plain digits, which read back only one way. */
export function formatFinish({ score, place }: Finish, formatScore: (score: number) => string = String): string {
  return [place === null ? "" : formatPlace(place), score === null ? "" : formatScore(score)].join(" ").trim();
}

/** A name that could be read in another way gets a colon. */
function spellName(name: string): string {
  return /^[\p{L}\p{M}]+$/u.test(name) && !resultIn(name) ? name : `${name}:`;
}

/** `Ana & Ben: 12` */
export function formatSide(names: readonly string[], finish: string): string {
  return [...names.slice(0, -1).map(spellName), `${names.at(-1)}: ${finish}`].join(" & ");
}

/** A side a line, in a spelling that reads only one way, given that the names are known. */
export function formatPlayerList(players: readonly NamedFinisher[]): string {
  const sides = sidesOf({ seats: players });
  const isShared = (side: readonly NamedFinisher[]): boolean =>
    new Set(side.map((each) => formatFinish(each))).size === 1;
  const formatOne = (player: NamedFinisher): string => formatSide([player.name], formatFinish(player));
  // A name without a score or a place would share the next one's, so it goes last.
  const formatEach = (side: readonly NamedFinisher[]): string =>
    [...side.filter(hasFinish), ...side.filter((player) => !hasFinish(player))].map(formatOne).join(" & ");
  if (!sides.every(isShared)) return sides.map(formatEach).join(" vs ");
  const formatShared = (side: readonly NamedFinisher[]): string =>
    formatSide(
      side.map(({ name }) => name),
      formatFinish(side[0] as NamedFinisher),
    );
  return sides.map(formatShared).join("\n");
}

export function formatWinnerList(names: readonly string[]): string {
  return names.map(spellName).join(", ");
}
