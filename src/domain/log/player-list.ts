// Reads the players of any game from one text: `me 71, @Ben 64`, `me 1st, Ben 2nd` or `me & Ben 12 vs Cara & Dev 9`.
import { range } from "../numbers.ts";
import { quote, Refusal, spelling } from "../refusal.ts";
import { nameKey, normalizeInput, withoutFullStop } from "../text.ts";
import { MAX_SEATS, type Seat } from "./game.ts";
import { RESULTS, type Result, sidesOf } from "./outcome.ts";
import { addUp, SUM } from "./score.ts";

export interface ListedPlayer extends Pick<Seat, "score" | "team" | "place"> {
  /** As typed, and not yet looked up. */
  readonly name: string;
}

/** Whether someone answers to this text. A known name may hold commas, digits and the like. */
export type IsKnown = (name: string) => boolean;

/** What stands between a player and the next. A joiner is `&`, `+` or `/`. */
type Gap = "vs" | "break" | "joiner" | "and" | "space";

interface Item extends Omit<ListedPlayer, "team"> {
  readonly gap: Gap;
}

const BREAK = String.raw`[,;\r\n]|(?: |(?<=\n))(?:vs\.?|versus)[ \r\n]|[.。!]* *$`;
const JOINER = String.raw`&| and | ?[+/](?= *[^\d ])`;
const PLACE = String.raw`(\d+)(?:st|nd|rd|th)\b(?: place\b)?`;
/** What may follow a name. A number before a colon is still part of it: `Table 2: 57`. */
const AFTER_NAME = new RegExp(`^ *(?:${BREAK}|${JOINER}|[:=]|<@| @| [-+(]? *\\d(?!\\d* *:))`, "i");
/** A place may stand before the score or after it. */
const FINISH = new RegExp(
  `^ *([:=])? *(?:\\(?${PLACE}\\)?)? *(?:\\(?(${SUM})(?!\\d*(?:st|nd|rd|th)\\b)\\)?(?: ?(?:points?|pts|vps?)\\b)?)?(?: \\(?${PLACE}\\)?)?`,
  "i",
);
const GAP = new RegExp(`^((?: *(?:${BREAK}|\\. ))*)( *(?:${JOINER}))?\\s*`, "i");
/** Longer than any name with its tag. */
const LONGEST_NAME = 100;
/** Longer than any name, so it is part of none. */
const INVISIBLE_RUN = /[ \u200b\u200e\u200f\u2060]{33,}/g;
const HOW = "Give each player a name and, if you like, one score: `me 71, @Ben 64, Cara 50`.";

const RESULT_WORDS: Readonly<Record<Result, RegExp>> = {
  everyone: /^@?every(one|body)$/,
  nobody: /^no[- ]?(body|one)$/,
  draw: /^(a )?draw$/,
};

/** A game that `wasOneTeam` has no `vs` to show that `Ana: 5 & Ben: 7` are team-mates, so there `&` always joins. */
export function parsePlayerList(text: string, isKnown: IsKnown, { wasOneTeam = false } = {}): ListedPlayer[] {
  let teams = 0;
  return groupSides(readItems(text, isKnown), wasOneTeam).flatMap((side) => {
    const team = side.length > 1 ? String(++teams) : null;
    return side.map(({ name }, index) => {
      // Names that are joined share the score and the place that follow them.
      const { score = null, place = null } = side.slice(index).find(hasFinish) ?? {};
      return { name, score, team, place };
    });
  });
}

/** Reads who won: some names, perhaps none, or a word such as `draw`. */
export function parseWinnerList(text: string, isKnown: IsKnown): string[] | Result {
  const result = resultIn(text);
  if (result) return result;
  const items = readItems(text, isKnown);
  const scored = items.find(hasFinish);
  if (scored) throw new Refusal(`${quote(scored.name)} has a score or a place. Here I need only names.`);
  return items.map(({ name }) => name);
}

function resultIn(text: string): Result | undefined {
  const key = withoutFullStop(nameKey(text));
  return RESULTS.find((result) => RESULT_WORDS[result].test(key));
}

function hasFinish({ score, place }: Pick<Seat, "score" | "place">): boolean {
  return score !== null || place !== null;
}

function groupSides(items: readonly Item[], wasOneTeam: boolean): Item[][] {
  const gaps = items.slice(0, -1).map(({ gap }) => gap);
  const hasVersus = gaps.includes("vs");
  if (hasVersus && gaps.includes("break")) {
    throw new Refusal(
      "With both commas and `vs`, I can't tell who is in a team. Write `me & Ben vs Cara & Dev`, or use only commas.",
    );
  }
  // `me, Ben and Cara` is how anyone lists three players.
  const endsList = !hasVersus && !items.some(hasFinish) && gaps.findIndex(isJoin) === gaps.length - 1;
  const sides: Item[][] = [];
  let side: Item[] = [];
  for (const item of items) {
    if (side.length === 0) sides.push(side);
    side.push(item);
    // `me 71 and Ben 64` are opponents, unless a `vs` shows where the sides part.
    const mayJoin = hasVersus || !hasFinish(item) || (wasOneTeam && item.gap === "joiner");
    const joins = isJoin(item.gap) && mayJoin && !(endsList && item.gap === "and");
    if (!joins) side = [];
  }
  return sides;
}

function isJoin(gap: Gap): boolean {
  return gap === "joiner" || gap === "and";
}

function readItems(text: string, isKnown: IsKnown): Item[] {
  const items: Item[] = [];
  // One space stands for many, which also keeps the patterns quick.
  let { rest } = readGap(text.replace(/[^\S\r\n]+/g, " ").replace(INVISIBLE_RUN, " "), isKnown);
  let isRunOn = false;
  while (rest !== "") {
    const { length, ...player } = readPlayer(rest, isKnown);
    const { gap, rest: next } = readGap(rest.slice(length), isKnown);
    // Without commas, a stray word must not become a guest. `me 71 Sam 64` is clear enough.
    const isClear = isRunOn && hasFinish(items.at(-1) as Item) && (hasFinish(player) || isJoin(gap));
    if (isRunOn && !isClear && !isPlayer(player.name, isKnown)) {
      throw new Refusal(`I can't tell whether ${quote(player.name)} is a player. If so, put a comma before it.`);
    }
    isRunOn = gap === "space" && !/^(<?@|$)/.test(next);
    if (isRunOn && (next.length + length === rest.length || /^[-+=(\d]/.test(normalizeInput(next)))) {
      throw unreadable(rest);
    }
    items.push({ ...player, gap });
    if (items.length > MAX_SEATS) throw new Refusal(`A game has at most ${MAX_SEATS} players.`);
    rest = next;
  }
  return items;
}

/** Passes over what stands between two players. After a comma, `and` joins nothing: it only ends the list. */
function readGap(text: string, isKnown: IsKnown): { gap: Gap; rest: string } {
  const [whole, breaks, joiner] = GAP.exec(normalizeInput(text)) as RegExpExecArray;
  // A known name may start with a separator, as `+Sam` does. A colon after it says so.
  const startsName = (start: number): boolean =>
    /\S/.test(text.charAt(start)) &&
    [...text.slice(start, start + LONGEST_NAME).matchAll(/:|\n.*/gs)].some(
      ({ 0: mark, index }) => mark === ":" && isKnown(text.slice(start, start + index)),
    );
  const end = range(0, whole.length - 1).find(startsName) ?? whole.length;
  const rest = text.slice(end);
  if (breaks) return { gap: /v/i.test(breaks.slice(0, end)) ? "vs" : "break", rest };
  if (joiner) return { gap: /and/i.test(joiner) ? "and" : "joiner", rest };
  return { gap: "space", rest };
}

function isPlayer(name: string, isKnown: IsKnown): boolean {
  return /^me$/i.test(name) || isKnown(name);
}

/** Reads the player that the text starts with, and says how much of the text that took. */
function readPlayer(text: string, isKnown: IsKnown): Omit<Item, "gap"> & { length: number } {
  const keys = normalizeInput(text);
  const nameEnd = endOfName(text, keys, isKnown);
  const name = text.slice(0, nameEnd).trim();
  const [finish, colon, placeBefore, total, placeAfter] = FINISH.exec(keys.slice(nameEnd)) as RegExpExecArray;
  const length = nameEnd + finish.trimEnd().length;
  if (!colon && !isKnown(name)) checkNewName(name, isKnown);

  const typed = quote(text.slice(0, length));
  if (!colon && /^- |^[\d.]+(-[\d.]+)+$/.test(total ?? "")) {
    throw new Refusal(
      `The dash in ${typed} could be a minus or only a dash. For a minus, write ${spelling(`${name}: ${total}`)}. Otherwise leave it out.`,
    );
  }
  const places = [placeBefore, placeAfter].filter((digits) => digits !== undefined).map(Number);
  const [place = null] = places;
  if (places.length > 1 || place === 0 || Number(place) > MAX_SEATS) {
    throw new Refusal(`I can't read the place in ${typed}. Give one, from \`1st\` to \`${formatPlace(MAX_SEATS)}\`.`);
  }
  return { name, score: total === undefined ? null : addUp(total), place, length };
}

function endOfName(text: string, keys: string, isKnown: IsKnown): number {
  const lineEnd = keys.search(/[\r\n]|$/);
  const ends: number[] = [];
  for (let end = 1; end <= Math.min(lineEnd, LONGEST_NAME); end++) {
    if (keys[end - 1] !== " " && AFTER_NAME.test(keys.slice(end))) ends.push(end);
  }
  const [longest, shorter] = ends.filter((end) => isKnown(text.slice(0, end))).reverse();
  if (longest && shorter && !/^ *[:=]/.test(keys.slice(longest))) {
    const [one, other] = [text.slice(0, longest), text.slice(0, shorter)];
    throw new Refusal(
      `Both ${quote(one)} and ${quote(other)} play here. Put a colon after the one that you mean: ${spelling(`${one}:`)}`,
    );
  }
  return longest ?? /^(<@[!&]?\d+>|me(?= ))/i.exec(keys)?.[0].length ?? ends[0] ?? lineEnd;
}

/** Refuses what would become a guest, but is more likely a slip. A colon after the name says that it is meant. */
function checkNewName(name: string, isKnown: IsKnown): void {
  const keys = normalizeInput(name);
  if (/^[-+=]?\d+(st|nd|rd|th)?([ .)]|$)/i.test(keys)) {
    throw new Refusal(
      `${quote(name)} does not start with a name. The name comes first, and a score has no commas: \`Ana 1200\`.`,
    );
  }
  const words = name.split(" ");
  const glued = keys.search(/[-(]?\d+\)?$/);
  if (
    (words.length > 1 && words.every((word) => isPlayer(word, isKnown))) ||
    (glued > 0 && isPlayer(name.slice(0, glued), isKnown))
  ) {
    throw new Refusal(
      `Nobody here is called ${quote(name)}. Put a comma between players, and a space before a score. For a new guest, write ${spelling(`${name}:`)}`,
    );
  }
}

function unreadable(text: string): Refusal {
  return new Refusal(
    `I can't read ${quote(text.slice(0, text.search(/[,;\r\n]|$/)))}. ${HOW} A name that ends in a number needs a colon: \`Table 2: 57\`.`,
  );
}

/** `1st`, `12th` */
function formatPlace(place: number): string {
  return `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
}

/** `1st 57`, or nothing. */
export function formatFinish({ score, place }: Pick<Seat, "score" | "place">): string {
  return [place === null ? "" : formatPlace(place), score ?? ""].join(" ").trim();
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
export function formatPlayerList(players: readonly (ListedPlayer & Pick<Seat, "isNamedWinner">)[]): string {
  const sides = sidesOf({ seats: players });
  const isShared = (side: readonly ListedPlayer[]): boolean => new Set(side.map(formatFinish)).size === 1;
  const formatOne = (player: ListedPlayer): string => formatSide([player.name], formatFinish(player));
  // A name without a score or a place would share the next one's, so it goes last.
  const formatEach = (side: readonly ListedPlayer[]): string =>
    [...side.filter(hasFinish), ...side.filter((player) => !hasFinish(player))].map(formatOne).join(" & ");
  if (!sides.every(isShared)) return sides.map(formatEach).join(" vs ");
  const formatShared = (side: readonly ListedPlayer[]): string =>
    formatSide(
      side.map(({ name }) => name),
      formatFinish(side[0] as ListedPlayer),
    );
  return sides.map(formatShared).join("\n");
}

export function formatWinnerList(names: readonly string[]): string {
  return names.map(spellName).join(", ");
}
