import { quote, Refusal } from "../../refusal.ts";
import { nameKey, withoutFullStop } from "../../text.ts";
import { COOPERATIVE_RESULTS, type CooperativeResult } from "../winners.ts";
import { type IsKnown, parsePlayerList } from "./player-list.ts";

const COOPERATIVE_WORDS: Readonly<Record<CooperativeResult, RegExp>> = {
  everyone: /^@?every(one|body)$/,
  nobody: /^no[- ]?(body|one)$/,
};

function cooperativeResult(text: string): CooperativeResult | undefined {
  const key = withoutFullStop(nameKey(text));
  return COOPERATIVE_RESULTS.find((result) => COOPERATIVE_WORDS[result].test(key));
}

/** Reads who won: some names, perhaps none, or `everyone` or `nobody`. */
export function parseWinnerList(text: string, isKnown: IsKnown): string[] | CooperativeResult {
  return (
    cooperativeResult(text) ??
    parsePlayerList(text, isKnown).map(({ name, result }) => {
      if (result) throw new Refusal(`${quote(`${name} ${result.score}`)} has a score. Here I need only names.`);
      return name;
    })
  );
}

/** A name that could be read in another way gets a colon. */
export function formatWinnerList(names: readonly string[]): string {
  const isPlain = (name: string): boolean => /^[\p{L}\p{M}]+$/u.test(name) && !cooperativeResult(name);
  return names.map((name) => (isPlain(name) ? name : `${name}:`)).join(", ");
}
