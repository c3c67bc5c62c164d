// Reads the players of any game from one text: `me 71, @Ben 64`, `me 21-15 Ben` or `Red: me, Ben; Blue: Cara, Dev`.
import { orRefusal, quote, Refusal } from "../refusal.ts";
import { matchKey, normalizeInput, withoutFullStop } from "../text.ts";
import { MAX_SEATS, type Seat } from "./game.ts";
import {
  HOW_TO_NAME_TEAMS,
  type Item,
  isBreak,
  isHeading,
  isJoin,
  isPlayer,
  type KnownNames,
  readItems,
  tooManyPlayers,
  withSingleSpaces,
} from "./list-items.ts";
import { hasFinish } from "./outcome.ts";
import { addUp, NUMBER } from "./score.ts";

export interface ListedPlayer extends Pick<Seat, "score" | "team" | "place"> {
  /** As typed, and not yet looked up. */
  readonly name: string;
  /** It lets `winner` name the team, and is not stored. */
  readonly teamName?: string;
}

interface Side {
  readonly name?: string;
  readonly items: readonly Item[];
}

const TO = /[:/]| : | ?- ?| (?:vs\.?|to) /i;
const SCORELINE = new RegExp(`([:=])? \\(?(${NUMBER}(?:(?:${TO.source})${NUMBER})+)\\)?(?: |$)`, "i");
/** What follows a sum, where a name would follow a scoreline. */
const AFTER_A_SUM = /^([^\p{L}<@]|(vs|versus|and|points?|pts|vps?)\b)/iu;
const NUMBERED = /^(.+) (\d+)$/;

/** A game that `wasOneTeam` has no `vs` to show that `Ana: 5 & Ben: 7` are team-mates, so there `&` always joins. */
export function parsePlayerList(text: string, known: KnownNames, { wasOneTeam = false } = {}): ListedPlayer[] {
  let teams = 0;
  const players = readSides(text, known, wasOneTeam).flatMap(({ name: teamName, items }) => {
    const team = items.length > 1 ? String(++teams) : null;
    return items.map(({ name }, index) => {
      // Names that are joined share the score and the place that follow them.
      const { score = null, place = null } = items.slice(index).find(hasFinish) ?? {};
      return { name, score, team, place, ...(teamName && { teamName }) };
    });
  });
  if (players.length > MAX_SEATS) throw tooManyPlayers();
  return players;
}

function readSides(text: string, known: KnownNames, wasOneTeam: boolean): Side[] {
  const scored = readScoreline(withoutFullStop(withSingleSpaces(text)).trim(), known);
  if (scored) return scored;
  const items = readItems(text, known);
  return namedTeams(items, known) ?? groupSides(items, wasOneTeam);
}

/** `me 21-15 Ben` and `me vs Ben 21:15`. Undefined unless those are the only scores, and there is one for each side. */
function readScoreline(text: string, known: KnownNames): Side[] | undefined {
  const match = SCORELINE.exec(normalizeInput(text));
  if (!match) return undefined;
  const colon = match[1];
  const scoreline = String(match[2]);
  const scores = scoreline.split(TO);
  const after = text.slice(match.index + match[0].length);
  const left = bareNames(text.slice(0, match.index).replace(/ v\.? /, " vs "), known);
  const right = bareNames(after, known);
  if (!left || !right || AFTER_A_SUM.test(after) || known.has(text)) return undefined;
  if (known.has(`${left.at(-1)?.name} ${scores[0]}`)) return undefined;
  // In `me, Ben 30 - 12` and `me, Ben: 30-12`, only Ben has a score.
  const couldBeSum = colon !== undefined || (!after && scoreline.includes(" - "));
  if (couldBeSum && !left.some(({ gap }) => gap === "vs")) return undefined;

  const sides = after ? [{ items: left }, { items: right }] : groupSides(left, false);
  if (sides.length !== scores.length || left.length === 0) return undefined;
  return sides.map((side, index) => withScore(side, addUp(String(scores[index]))));
}

function bareNames(text: string, known: KnownNames): Item[] | undefined {
  const items = orRefusal(() => readItems(text, known));
  return items instanceof Refusal || items.some((item) => hasFinish(item) || item.hasColon) ? undefined : items;
}

function withScore(side: Side, score: number): Side {
  return { ...side, items: side.items.map((item) => (hasFinish(item) ? item : { ...item, score })) };
}

/** `Red: me, Ben; Blue: Cara, Dev`, also with a team's name on a line of its own. Undefined if no team is named. */
function namedTeams(items: readonly Item[], known: KnownNames): Side[] | undefined {
  const headings = items.slice(0, -1).filter(isHeading);
  const inline = headings.filter(({ gap }) => gap === "space");
  const isAboveNames = (item: Item): boolean =>
    item.gap === "line" && !isPlayer(item.name, known) && !items[items.indexOf(item) + 1]?.hasColon;
  const names = inline.length > 0 ? inline : headings.filter(isAboveNames);
  const areAllNamed = names.length > 1 && names[0] === items[0];
  if (!areAllNamed && inline.length === 0) return undefined;

  const starts = names.map((name) => items.indexOf(name));
  const teams = names.map(({ name }, index) => ({
    name,
    items: items.slice(Number(starts[index]) + 1, starts[index + 1]),
  }));
  const unclear = teams.find(({ name, items: mates }, index) => {
    const isParted = mates.slice(0, -1).some(({ gap }) => gap === "vs");
    // In `Red: me, Kim Blue: Cara`, a semicolon is missing.
    const mayHoldPlayer = teams[index - 1]?.items.at(-1)?.gap === "comma" && /\S \D/.test(teamKey(name));
    return !areAllNamed || mates.length === 0 || isParted || mayHoldPlayer || isPlayer(name, known);
  });
  if (unclear) throw new Refusal(`I can't tell whether ${quote(unclear.name)} is a team. ${HOW_TO_NAME_TEAMS}`);
  return withScoresOfNames(teams);
}

/** `Red`, `Team Red` and `the red team` are one. */
export function teamKey(name: string): string {
  return matchKey(name).replace(/^(the )?(team )?| team$/g, "");
}

/** The numbers in `Red 12:` and `Blue 9:` are scores. Those in `Team 1:` and `Team 2:` are not. */
function withScoresOfNames(teams: readonly Required<Side>[]): Side[] {
  const numbered = teams.flatMap((team) => {
    const [, name, score] = NUMBERED.exec(normalizeInput(team.name)) ?? [];
    return name ? { ...withScore(team, addUp(String(score))), name } : [];
  });
  const names = new Set(numbered.map(({ name }) => matchKey(name)));
  return names.size === teams.length ? numbered : [...teams];
}

function groupSides(items: readonly Item[], wasOneTeam: boolean): Side[] {
  const gaps = items.slice(0, -1).map(({ gap }) => gap);
  const hasVersus = gaps.includes("vs");
  if (hasVersus && gaps.some(isBreak)) {
    throw new Refusal(
      "With both commas and `vs`, I can't tell who is in a team. Write `me & Ben vs Cara & Dev`, or use only commas.",
    );
  }
  // `me, Ben and Cara` is how anyone lists three players.
  const endsList = !hasVersus && !items.some(hasFinish) && gaps.findIndex(isJoin) === gaps.length - 1;
  const sides: Side[] = [];
  let side: Item[] = [];
  for (const item of items) {
    if (side.length === 0) sides.push({ items: side });
    side.push(item);
    // `me 71 and Ben 64` are opponents, unless a `vs` shows where the sides part.
    const mayJoin = hasVersus || !hasFinish(item) || (wasOneTeam && item.gap === "joiner");
    const joins = isJoin(item.gap) && mayJoin && !(endsList && item.gap === "and");
    if (!joins) side = [];
  }
  return sides;
}
