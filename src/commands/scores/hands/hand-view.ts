import type { Hand } from "../../../domain/scores/hand.ts";
import { COLOUR_COUNTS } from "../../../domain/scores/match.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../../interactions/replies/reply.ts";

export const HAND_FIELD = {
  label: "Hand",
  placeholder: "red ww 2 5 8\nblue 9 10\ngreen w 2-6",
  maxLength: 1000,
  isMultiline: true,
} as const;

export const COLOURS_OPTION = {
  type: "integer",
  description: "5, or 6 with purple (default: 5)",
  min: COLOUR_COUNTS[0],
  max: COLOUR_COUNTS[1],
} as const;

/** `` `red ww 2 5 8` (15 - 20) × 3 = -15 `` for each expedition, and the total. */
export function handMessage({ expeditions, score }: Hand): Message {
  const arithmetic = expeditions.map((expedition) => `\`${expedition}\` ${expedition.tally.arithmetic}`);
  return privately({
    content: lines(expeditions.length === 0 && "No cards were picked.", ...arithmetic, `**Total: ${score}**`),
  });
}
