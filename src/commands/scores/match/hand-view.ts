import type { Hand } from "../../../domain/scores/hand.ts";

export const HAND_FIELD = {
  label: "Hand",
  placeholder: "red ww 2 5 8\nblue 9 10\ngreen w 2-6",
  maxLength: 1000,
  isMultiline: true,
} as const;

/** `` `red ww 2 5 8` (15 - 20) × 3 = -15 ``, with a line for each expedition. */
export function expeditionLines({ expeditions }: Hand): string[] {
  return expeditions.map((expedition) => `\`${expedition}\` ${expedition.tally.arithmetic}`);
}

/** `red -15, blue -1` */
export function expeditionScores({ expeditions }: Hand): string {
  return expeditions.map(({ colour, tally }) => `${colour ? `${colour} ` : ""}${tally.score}`).join(", ");
}
