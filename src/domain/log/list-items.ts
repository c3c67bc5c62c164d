// Cuts a typed list into its items: a name, perhaps a score or a place, and what stands before the next name.
import { range } from "../numbers.ts";
import { quote, Refusal, spelling } from "../refusal.ts";
import { normalizeInput } from "../text.ts";
import { MAX_SEATS } from "./game.ts";
import { type Finish, hasFinish } from "./outcome.ts";
import { ARITHMETIC, addUp } from "./score.ts";
import { formatFinish, formatPlace } from "./write-players.ts";

export interface KnownNames {
  /** Whether someone answers to this text. A known name may hold commas, digits and the like. */
  has(name: string): boolean;
  /** Whether someone answers to it, or resembles it. */
  hasLike(name: string): boolean;
}

/** What stands between a player and the next. A joiner is `&`, `+` or `/`. */
export type Gap = "vs" | "comma" | "semicolon" | "line" | "joiner" | "and" | "space";

export interface Item extends Finish {
  /** As typed, and not yet looked up. */
  readonly name: string;
  readonly hasColon: boolean;
  readonly gap: Gap;
}

const BREAK = String.raw`[,;\r\n]|(?: |(?<=\n))(?:vs\.?|versus)[ \r\n]|[.。!]* *$`;
const JOINER = String.raw`&| and | ?[+/](?= *[^\d ])`;
const PLACE = String.raw`(\d+)(?:st|nd|rd|th)\b(?: place\b)?`;
/** What may follow a name. A number before a colon is still part of it: `Table 2: 57`. */
const AFTER_NAME = new RegExp(`^ *(?:${BREAK}|${JOINER}|[:=]|<@| @| [-+]?[($€£]? *\\d(?!\\d* *:))`, "i");
/** A place may stand before the score or after it. */
const FINISH = new RegExp(
  `^ *([:=])? *(?:\\(?${PLACE}\\)?)? *(?:[$€£]?(${ARITHMETIC})(?!\\d*(?:st|nd|rd|th)\\b)(?: ?(?:(?:points?|pts|vps?)\\b|[$€£](?!\\d)))?)?(?: \\(?${PLACE}\\)?)?`,
  "i",
);
const GAP = new RegExp(`^((?: *(?:${BREAK}|\\. ))*)( *(?:${JOINER}))?\\s*`, "i");
/** Longer than any name with its tag. */
const LONGEST_NAME = 100;
/** Longer than any name, so it is part of none. */
const INVISIBLE_RUN = /[ \u200b\u200e\u200f\u2060]{33,}/g;
const HOW = "Give each player a name and, if you like, one score: `me 71, @Ben 64, Cara 50`.";
export const HOW_TO_NAME_TEAMS = "Write teams like `Red: me, Ben; Blue: Cara, Dev`, or `me & Ben vs Cara & Dev`.";

/** One space stands for many, which also keeps the patterns quick. */
export function withSingleSpaces(text: string): string {
  return text.replace(/[^\S\r\n]+/g, " ").replace(INVISIBLE_RUN, " ");
}

export function readItems(text: string, known: KnownNames): Item[] {
  const items: Item[] = [];
  let { rest } = readGap(withSingleSpaces(text), known);
  while (rest !== "") {
    const { length, ...player } = readPlayer(rest, known);
    const { gap, rest: next } = readGap(rest.slice(length), known);
    const isGlued = next.length + length === rest.length && !isHeading(player);
    const isStuck = isGlued || /^[-+=(\d]/.test(normalizeInput(next));
    if (gap === "space" && !/^(<?@|$)/.test(next) && isStuck) throw unreadable(rest);
    items.push({ ...player, gap });
    // Each player may have a team's name before them.
    if (items.length > 2 * MAX_SEATS) throw tooManyPlayers();
    rest = next;
  }
  checkRunOns(items, known);
  return items;
}

export function tooManyPlayers(): Refusal {
  return new Refusal(`A game has at most ${MAX_SEATS} players.`);
}

/** `Red:` may be the name of a team. */
export function isHeading(item: Omit<Item, "gap">): boolean {
  return item.hasColon && !hasFinish(item);
}

export function isJoin(gap: Gap): boolean {
  return gap === "joiner" || gap === "and";
}

export function isBreak(gap: Gap): boolean {
  return gap === "comma" || gap === "semicolon" || gap === "line";
}

export function isPlayer(name: string, known: KnownNames): boolean {
  return /^(me|you|<@!?\d+>)$/i.test(name) || known.has(name);
}

/** Without commas, a stray word must not become a guest, nor one name two. `me 71 Sam 64` is clear enough. */
function checkRunOns(items: readonly Item[], known: KnownNames): void {
  const hasSeparators = items.slice(0, -1).some(({ gap }) => gap !== "space");
  for (const [index, item] of items.slice(1).entries()) {
    const before = items[index] as Item;
    if (before.gap !== "space" || isHeading(before) || /^<?@/.test(item.name)) continue;
    const isClear = hasFinish(before) && (hasFinish(item) || isJoin(item.gap));
    if (!isClear && !isPlayer(item.name, known)) {
      throw new Refusal(`I can't tell whether ${quote(item.name)} is a player. If so, put a comma before it.`);
    }
    // Someone who parts the other players would have parted these two.
    const areTwo = /^(me|<@.*)$/i.test(before.name) || (isPlayer(before.name, known) && isPlayer(item.name, known));
    if (!hasSeparators || areTwo) continue;
    if (before.hasColon)
      throw new Refusal(`I can't tell whether ${quote(before.name)} is a team. ${HOW_TO_NAME_TEAMS}`);
    const first = `${before.name} ${formatFinish(before)}`;
    const finish = formatFinish(item);
    throw new Refusal(
      `${quote(`${first} ${item.name}`)} could be one player or two. Write ${spelling(`${first} ${item.name}: ${finish}`)} for one, or ${spelling(`${first}, ${item.name} ${finish}`)} for two.`,
    );
  }
}

/** Passes over what stands between two players. After a comma, `and` joins nothing: it only ends the list. */
function readGap(text: string, known: KnownNames): { gap: Gap; rest: string } {
  const [whole, breaks, joiner] = GAP.exec(normalizeInput(text)) as RegExpExecArray;
  // A known name may start with a separator, as `+Sam` does. A colon after it says so.
  const startsName = (start: number): boolean =>
    /\S/.test(text.charAt(start)) &&
    [...text.slice(start, start + LONGEST_NAME).matchAll(/:|\n.*/gs)].some(
      ({ 0: mark, index }) => mark === ":" && known.has(text.slice(start, start + index)),
    );
  const end = range(0, whole.length - 1).find(startsName) ?? whole.length;
  const rest = text.slice(end);
  if (breaks && /v/i.test(breaks.slice(0, end))) return { gap: "vs", rest };
  if (breaks?.includes(";")) return { gap: "semicolon", rest };
  if (breaks) return { gap: /^\s+$/.test(breaks) ? "line" : "comma", rest };
  if (joiner) return { gap: /and/i.test(joiner) ? "and" : "joiner", rest };
  return { gap: "space", rest };
}

/** Reads the player that the text starts with, and says how much of the text that took. */
function readPlayer(text: string, known: KnownNames): Omit<Item, "gap"> & { length: number } {
  const keys = normalizeInput(text);
  const nameEnd = endOfName(text, keys, known);
  const name = text.slice(0, nameEnd).trim();
  const [finish, colon, placeBefore, total, placeAfter] = FINISH.exec(keys.slice(nameEnd)) as RegExpExecArray;
  const length = nameEnd + finish.trimEnd().length;
  const typed = quote(text.slice(0, length));
  if (!isPlayer(name, known)) {
    if (/^\d:\d/.test(keys.slice(nameEnd - 1))) throw unreadable(text);
    if (!colon) checkNewName(name, known);
    if (!colon && total) checkNumberInName(name, total);
  }
  // A capital X could be a player's initial.
  if (total?.includes(" X ")) throw unreadable(text);
  if (!colon && /^- |^[\d.,]+(-[\d.,]+)+$/.test(total ?? "")) {
    throw new Refusal(
      `The dash in ${typed} could be a minus or only a dash. For a minus, write ${spelling(`${name}: ${total}`)}. Otherwise leave it out, and give each player their own score.`,
    );
  }
  const places = [placeBefore, placeAfter].filter((digits) => digits !== undefined).map(Number);
  const [place = null] = places;
  if (places.length > 1 || place === 0 || Number(place) > MAX_SEATS) {
    throw new Refusal(`I can't read the place in ${typed}. Give one, from \`1st\` to \`${formatPlace(MAX_SEATS)}\`.`);
  }
  return { name, hasColon: colon !== undefined, score: total === undefined ? null : addUp(total), place, length };
}

function endOfName(text: string, keys: string, known: KnownNames): number {
  const lineEnd = keys.search(/[\r\n]|$/);
  const ends: number[] = [];
  for (let end = 1; end <= Math.min(lineEnd, LONGEST_NAME); end++) {
    if (keys[end - 1] !== " " && AFTER_NAME.test(keys.slice(end))) ends.push(end);
  }
  const [longest, shorter] = ends.filter((end) => known.has(text.slice(0, end))).reverse();
  if (longest && shorter && !/^ *[:=]/.test(keys.slice(longest))) {
    const [one, other] = [text.slice(0, longest), text.slice(0, shorter)];
    throw new Refusal(
      `Both ${quote(one)} and ${quote(other)} play here. Put a colon after the one that you mean: ${spelling(`${one}:`)}`,
    );
  }
  return longest ?? /^(<@[!&]?\d+>|me(?= ))/i.exec(keys)?.[0].length ?? ends[0] ?? lineEnd;
}

/** Refuses what would become a guest, but is more likely a slip. A colon after the name says that it is meant. */
function checkNewName(name: string, known: KnownNames): void {
  const keys = normalizeInput(name);
  if (/^[-+=]?\d+(st|nd|rd|th|-\d+)?([ .)]|$)/i.test(keys)) {
    throw new Refusal(`${quote(name)} does not start with a name. The name comes first: \`Ana 57\`.`);
  }
  if (keys.split(/[([]/).length !== keys.split(/[)\]]/).length) {
    throw new Refusal(`I can't read the bracket in ${quote(name)}. ${HOW_TO_NAME_TEAMS}`);
  }
  const words = name.split(" ").filter((word) => !/^(v|-|against)$/i.test(word));
  const isSomeone = (word: string): boolean => isPlayer(word, known) || known.hasLike(word);
  const isPlayerWithMore =
    words.some((word) => /^me$/i.test(word)) || name.split(" - ").some((part) => isPlayer(part, known));
  const isSeveral = words.length > 1 && (words.every(isSomeone) || isPlayerWithMore);
  const glued = keys.search(/[-(]?\d+\)?$/);
  const hasScore = glued > 0 && isSomeone(name.slice(0, glued));
  if ((isSeveral || hasScore) && !known.hasLike(name)) {
    throw new Refusal(
      `Nobody here is called ${quote(name)}. Put a comma between players, and a space before a score. For a new guest, write ${spelling(`${name}:`)}`,
    );
  }
}

/** In `Agent 47 120`, the first number may end a new name. */
function checkNumberInName(name: string, total: string): void {
  const [, first, second] = /^(\d+) (\d{3})$/.exec(total) ?? [];
  if (!second || second.startsWith("0")) return;
  throw new Refusal(
    `${quote(`${name} ${total}`)} reads two ways. Write ${spelling(`${name}: ${first}${second}`)} or ${spelling(`${name} ${first}: ${second}`)}.`,
  );
}

function unreadable(text: string): Refusal {
  return new Refusal(
    `I can't read ${quote(text.slice(0, text.search(/,(?!\d)|[;\r\n]|$/)))}. ${HOW} A name that ends in a number needs a colon and a space: \`Table 2: 57\`.`,
  );
}
