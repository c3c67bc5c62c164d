// Whether a typed name could be short for another, or a slip of it. That is a reason to ask, and never an answer.
import { matchKey } from "../text.ts";
import type { Player } from "./player.ts";

/** In a shorter name, one other letter more often makes another name: Tim and Tom. */
const SLIP_FROM_LETTERS = 5;
/** It also knows the letters whose accent Unicode cannot take off, such as ø and ł. */
const IGNORING_ACCENTS = new Intl.Collator("en", { sensitivity: "base" });

/** Gives a test of another name's `plainWords`. */
export function resemblance(typed: string): (words: readonly string[]) => boolean {
  // `Ben (red)` may be Ben with a remark.
  const spellings = [...new Set([typed, typed.replace(/\(.*\)$/, "")].map((name) => plainWords(name).join("")))];
  const tests = spellings.map((plain) => {
    const maySlip = [...plain.replace(/\P{L}/gu, "")].length >= SLIP_FROM_LETTERS;
    const fits = (run: string): boolean =>
      IGNORING_ACCENTS.compare(plain, run) === 0 || (maySlip && isOneSlip(plain, run));
    return (words: readonly string[]): boolean => runsOf(words, plain.length).some(fits);
  });
  return (words) => tests.some((test) => test(words));
}

export function resembles(typed: string, name: string): boolean {
  return resemblance(typed)(plainWords(name));
}

/** The guests who could be this member. Those who fitted an earlier name of theirs were asked about then. */
export function guestsLike(member: Player, formerNames: readonly string[], players: readonly Player[]): Player[] {
  const fits = (guest: Player, name: string): boolean =>
    matchKey(guest.name) === matchKey(name) || resembles(guest.name, name) || resembles(name, guest.name);
  return players.filter(
    (guest) =>
      guest.userId === null &&
      [member.name, member.username ?? member.name].some((name) => fits(guest, name)) &&
      !formerNames.some((name) => fits(guest, name)),
  );
}

/** A name's words, without accents or emoji. */
export function plainWords(name: string): string[] {
  const parted = name.replace(/\p{Extended_Pictographic}|(?<=\p{Ll})(?=\p{Lu})|(?=\p{Lu}\p{Ll})/gu, " ");
  const bare = matchKey(parted)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]|'/g, "")
    .normalize("NFC");
  return bare.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}

/** The runs of words that have about so many letters, without their spaces: `big`, `bigben` or `ben`. */
function runsOf(words: readonly string[], length: number): string[] {
  const runs: string[] = [];
  for (const start of words.keys()) {
    let run = "";
    for (let end = start; end < words.length && run.length <= length; end++) {
      run += words[end];
      if (Math.abs(run.length - length) <= 1) runs.push(run);
    }
  }
  return runs;
}

/** One letter is added, missing or wrong, or two are swapped. Another digit is no slip: `Season 2`. */
function isOneSlip(one: string, other: string): boolean {
  const [left, right] = withoutSharedEnds(one, other);
  if (/\d/.test(left + right)) return false;
  const isSwap = left.length === 2 && right === left.charAt(1) + left.charAt(0);
  return isSwap || Math.max(left.length, right.length) <= 1;
}

function withoutSharedEnds(one: string, other: string): [string, string] {
  if (one === "" || other === "") return [one, other];
  if (one.at(0) === other.at(0)) return withoutSharedEnds(one.slice(1), other.slice(1));
  if (one.at(-1) === other.at(-1)) return withoutSharedEnds(one.slice(0, -1), other.slice(0, -1));
  return [one, other];
}
