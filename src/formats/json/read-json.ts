import { Refusal } from "../../domain/refusal.ts";
import { formatCount } from "../../domain/text.ts";
import type { Incoming, ReadOptions } from "../incoming.ts";
import { readBgStats } from "./bg-stats.ts";
import { readOwnJson } from "./own-json.ts";

/** That is a hundred for each game of the largest import. */
const MAX_VALUES = 5_000_000;

export function readJson(json: unknown, options: ReadOptions, incoming: Incoming): void {
  if (readOwnJson(json, options, incoming) || readBgStats(json, options, incoming)) return;
  throw new Refusal("This JSON is neither a Cardtable export nor a BG Stats export with plays in it.");
}

export function parseJson(text: string): unknown {
  refuseTooManyValues(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = Number(/at position (\d+)/.exec(String(error))?.[1]);
    const isCutOff = position >= text.trimEnd().length || /end of JSON/.test(String(error));
    if (isCutOff) throw new Refusal("This JSON is broken: it stops in the middle. Export it again.");
    const where = position ? ` on line ${text.slice(0, position).split("\n").length}` : "";
    throw new Refusal(`This JSON is broken${where}. Export it again.`);
  }
}

/** The parser's own stack lies outside the limit on the heap, so a file of nothing but brackets would take gigabytes. */
function refuseTooManyValues(text: string): void {
  const startOfValue = /[[{,]/g;
  for (let count = 1; startOfValue.test(text); count++) {
    if (count > MAX_VALUES) {
      throw new Refusal(`This JSON has more than ${formatCount(MAX_VALUES)} values, the limit. Split it in parts.`);
    }
  }
}
