import type { Expedition } from "../../domain/lost-cities/expedition.ts";
import { Hand } from "../../domain/lost-cities/hand.ts";
import { Match, type RoundEntry } from "../../domain/lost-cities/match.ts";
import { parseRoundEntry } from "../../domain/lost-cities/round-entry.ts";
import type { Cells } from "../../domain/sheets/score-sheet.ts";

/**
 * By their spelling in an export. One has up to millions of expeditions, and parsing each would take most of its
 * time, but the deck allows only some 12,000 different ones.
 */
const expeditions = new Map<string, Expedition>();

/** Gives what `Match.fromCells` does. */
export function readMatch(colours: number, cells: Cells): Match {
  return new Match(
    colours,
    cells.map((round) => round.map((text) => readEntry(text, colours))),
  );
}

function readEntry(text: string, colours: number): RoundEntry {
  const known = text.split("\n").map((line) => expeditions.get(line));
  if (known.every((each) => each !== undefined)) return new Hand(known, colours);
  const entry = parseRoundEntry(text, colours);
  // Without a colour, `5` is a card in a hand but a total by itself.
  for (const each of entry instanceof Hand ? entry.expeditions : [])
    if (each.colour) expeditions.set(String(each), each);
  return entry;
}
