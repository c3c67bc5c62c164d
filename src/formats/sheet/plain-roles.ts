// The roles that need no question: the heading plainly says so, or is the name of someone whom the place knows.
import { matchKey } from "../../domain/text.ts";
import { looksLikeDay } from "../../domain/time/parse-date.ts";
import { numbersGame } from "./cells.ts";
import { type Column, type Profile, repeatsName, resultRole } from "./columns.ts";
import type { Table } from "./header.ts";
import { type Meaning, meansAny, meansJust, meansOnly } from "./headings.ts";
import type { Role } from "./roles.ts";

/** Gives the columns that are settled. `known` has the match keys of the place's names. */
export function plainRoles(all: readonly Profile[], table: Table, known: ReadonlySet<string>): Column[] {
  const isKnown = ({ heading, holds }: Profile): boolean => holds !== "text" && known.has(matchKey(heading.name ?? ""));
  const players = settle(all.filter(isKnown), playersRole);
  const rest = all.filter((profile) => profile.holds === "text" || !known.has(matchKey(profile.heading.text)));
  const names = players.length > 0 ? [] : settle(rest, (profile) => seatRole(profile, all, table));
  const others = settle(rest, (profile) => gameRole(profile, all, table) ?? roleBeside(names, profile));
  const plain = [...players, ...others];
  // Of two columns that say the same of one player, or of the game, only a person knows which counts.
  const isClear = ({ role, heading }: Column): boolean => {
    const alike = plain.filter((other) => other.role === role && other.heading.owner === heading.owner);
    return alike.length === 1 || role === "none" || role === "note" || alike.every((each) => each.heading.isOneRound);
  };
  return [...names, ...plain.filter(isClear)];
}

function settle(profiles: readonly Profile[], roleOf: (profile: Profile) => Role | false | undefined): Column[] {
  return profiles.flatMap((profile) => {
    const role = roleOf(profile);
    return role ? { ...profile, role } : [];
  });
}

/** `Ida`, `Ida's score` or `Ida R1`. An `x` may only say that she played. */
function playersRole(profile: Profile): Role | false {
  const { heading, holds, sample } = profile;
  const hasResults = holds === "numbers" || (holds === "marks" && !sample.some((cell) => /^[x✓✔✅]$/iu.test(cell)));
  return hasResults && meansOnly(heading, "score", "round") && resultRole(profile);
}

function seatRole(profile: Profile, all: readonly Profile[], table: Table): Role | false {
  const { heading, holds } = profile;
  if (holds !== "text" || heading.name) return false;
  const says = (meaning: Meaning): boolean => heading.means.has(meaning) && meansOnly(heading, meaning, "player");
  if (says("player") || says("players") || says("opponent")) return "name";
  const hasRival = all.some((other) => other.holds === "text" && meansAny(other.heading, "loser", "opponent"));
  const role = says("winner") ? "winnerName" : says("loser") && "loserName";
  return role && hasRival && !repeatsName(profile, all, table) && role;
}

/** The roles that are about the whole game. */
function gameRole(profile: Profile, all: readonly Profile[], table: Table): Role | undefined {
  const { heading, holds, sample } = profile;
  const saysDate = meansJust(heading, "date", "game", "time");
  if (saysDate && (holds === "dates" || /^dat(e|um)$/i.test(heading.text))) return "date";
  // A `Time` of 0:45 is how long it took.
  const isClock = holds === "times" && !sample.every((cell) => /^0?[0-5]:[\d:]+$/.test(cell));
  if (isClock && meansJust(heading, "time", "date", "game")) return "time";
  if (heading.isFirstName) return undefined;
  if (saysDate && sample.some(looksLikeDay)) return "date";
  if (meansJust(heading, "note", "game")) return "note";
  if (meansJust(heading, "round", "id")) return "round";
  if (meansJust(heading, "id", "game") && heading.means.has("game")) return "number";
  if (holds !== "text") return undefined;
  if (meansJust(heading, "game", "player") && !sample.every(numbersGame)) return "title";
  if (saysDate || meansJust(heading, "aside", "game")) return "none";
  const saysWinner = heading.means.has("winner") && meansOnly(heading, "winner", "player") && !heading.name;
  return saysWinner && repeatsName(profile, all, table) ? "winner" : undefined;
}

/** The roles that are about the seats in these columns of names. */
function roleBeside(names: readonly Column[], profile: Profile): Role | false {
  const { heading, holds } = profile;
  if (names.length > 0 && holds !== "text" && meansJust(heading, "figure", "game")) return "none";
  const owner = names.length === 1 && heading.owner === "winner" ? names[0]?.heading.owner : heading.owner;
  if (names.filter((column) => column.heading.owner === owner).length !== 1) return false;
  const says = (...meanings: Meaning[]): boolean =>
    meansAny(heading, ...meanings) && meansOnly(heading, ...meanings, "player", "winner", "loser", "opponent");
  if (holds === "text") return names.length === 1 && says("team") && "team";
  if (resultRole(profile) === "mark") return says("mark", "winner") && "mark";
  if (says("rank")) return "place";
  const isScore = says("score", "total") || (heading.isOneRound && says("round", "score"));
  return isScore && owner === heading.owner && "score";
}
