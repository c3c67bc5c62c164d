// Reads the players of any game from one text: `me 71, @Ben 64, Cara 50`, or `me & Ben 12 vs Cara & Dev 9`.
import { range } from "../../numbers.ts";
import { quote, Refusal, spelling } from "../../refusal.ts";
import { normalizeInput } from "../../text.ts";
import { MAX_SEATS } from "../logged-game.ts";
import type { FinishedScore } from "../player-score.ts";
import { addUp, SUM } from "./sum.ts";

export interface ListedPlayer {
  /** As typed, and not yet looked up. */
  readonly name: string;
  readonly result: FinishedScore | null;
}

/** Whether someone answers to this text. A known name may hold commas, digits and the like. */
export type IsKnown = (name: string) => boolean;

const BREAK = String.raw`[,;\r\n]| (?:vs\.?|versus) |[.。!]* *$`;
const JOINER = String.raw`&| and | ?[+/](?= *[^\d ])`;
/** What may follow a name. A number before a colon is still part of it: `Table 2: 57`. */
const AFTER_NAME = new RegExp(`^ *(?:${BREAK}|${JOINER}|[:=]|<@| @| [-+(]? *\\d(?!\\d* *:))`, "i");
const SCORE = new RegExp(`^ *([:=])? *(?:\\(?(${SUM})\\)?(?: ?(?:points?|pts|vps?)\\b)?)?`, "i");
const GAP = new RegExp(`^((?: *(?:${BREAK}|\\. ))*)( *(?:${JOINER}))?\\s*`, "i");
/** Longer than any name with its tag. */
const LONGEST_NAME = 100;
/** Longer than any name, so it is part of none. */
const INVISIBLE_RUN = /[ \u200b\u200e\u200f\u2060]{33,}/g;
const HOW = "Give each player a name and, if you like, one score: `me 71, @Ben 64, Cara 50`.";

export function parsePlayerList(text: string, isKnown: IsKnown): ListedPlayer[] {
  const players: ListedPlayer[] = [];
  let team: string[] = [];
  // One space stands for many, which also keeps the patterns quick.
  let { rest } = readGap(text.replace(/[^\S\r\n]+/g, " ").replace(INVISIBLE_RUN, " "), isKnown);
  for (let isRunOn = false; rest !== ""; ) {
    const { name, result, length } = readPlayer(rest, isKnown);
    const gap = readGap(rest.slice(length), isKnown);
    // Without commas, a stray word must not become a guest. `me 71 Sam 64` is clear enough.
    if (isRunOn && !isPlayer(name, isKnown) && !(players.at(-1)?.result && (result || gap.joins))) {
      throw new Refusal(`I can't tell whether ${quote(name)} is a player. If so, put a comma before it.`);
    }
    isRunOn = gap.isOnlySpace && !/^(<?@|$)/.test(gap.rest);
    if (isRunOn && (gap.rest.length + length === rest.length || /^[-+=(\d]/.test(normalizeInput(gap.rest)))) {
      throw unreadable(rest);
    }

    // Names that are joined share the score that follows them.
    team.push(name);
    if (players.length + team.length > MAX_SEATS) throw new Refusal(`A game has at most ${MAX_SEATS} players.`);
    if (result || !gap.joins || gap.rest === "") {
      players.push(...team.map((each) => ({ name: each, result })));
      team = [];
    }
    rest = gap.rest;
  }
  return players;
}

/** Passes over what stands between two players. After a comma, `and` joins nothing: it only ends the list. */
function readGap(text: string, isKnown: IsKnown): { rest: string; joins: boolean; isOnlySpace: boolean } {
  const [gap, breaks, joiner] = GAP.exec(normalizeInput(text)) as RegExpExecArray;
  // A known name may start with a separator, as `+Sam` does. A colon after it says so.
  const startsName = (start: number): boolean =>
    /\S/.test(text.charAt(start)) &&
    [...text.slice(start, start + LONGEST_NAME).matchAll(/:|\n.*/gs)].some(
      ({ 0: mark, index }) => mark === ":" && isKnown(text.slice(start, start + index)),
    );
  const end = range(0, gap.length - 1).find(startsName) ?? gap.length;
  return { rest: text.slice(end), joins: !breaks && Boolean(joiner), isOnlySpace: !breaks && !joiner };
}

function isPlayer(name: string, isKnown: IsKnown): boolean {
  return /^me$/i.test(name) || isKnown(name);
}

/** Reads the player that the text starts with, and says how much of the text that took. */
function readPlayer(text: string, isKnown: IsKnown): ListedPlayer & { length: number } {
  const keys = normalizeInput(text);
  const nameEnd = endOfName(text, keys, isKnown);
  const name = text.slice(0, nameEnd).trim();
  const [scoreText, colon, total] = SCORE.exec(keys.slice(nameEnd)) as RegExpExecArray;
  const length = nameEnd + scoreText.trimEnd().length;
  if (!colon && !isKnown(name)) checkNewName(name, isKnown);
  if (total === undefined) return { name, result: null, length };

  const typed = quote(text.slice(0, length));
  if (total.includes(".")) {
    throw new Refusal(
      `${typed} is not a whole number. Round it or leave it out, and if that makes a tie, name the \`winner\`.`,
    );
  }
  if (!colon && /^- |^\d+(-\d+)+$/.test(total)) {
    throw new Refusal(
      `The dash in ${typed} could be a minus or only a dash. For a minus, write ${spelling(`${name}: ${total}`)}. Otherwise leave it out.`,
    );
  }
  return { name, result: addUp(total), length };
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
  if (/^[-+=]?\d+([ .)]|$)/.test(keys)) {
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

/** A player a line, in a spelling that reads only one way, given that the names are known. */
export function formatPlayerList(players: readonly { name: string; score?: number | string }[]): string {
  return players.map(({ name, score = "" }) => `${name}: ${score}`).join("\n");
}
