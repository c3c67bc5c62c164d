// The words that people use for colours and wagers, in English, German, French and Spanish, and as emoji.
import { COLOURS, type Colour } from "./expedition.ts";

const COLOUR_WORDS: Readonly<Record<Colour, string>> = {
  yellow: "yellow gold desert gelb jaune amarillo amarilla 🟡 🟨 💛",
  blue: "blue ocean sea blau bleu bleue azul 🔵 🟦 💙",
  white: "white grey gray silver mountain himalaya weiß weiss grau blanc blanche gris blanco blanca ⚪ ⬜ 🤍",
  green: "green jungle rainforest grün gruen vert verte verde 🟢 🟩 💚",
  red: "red volcano rot rouge rojo roja 🔴 🟥 ❤",
  purple: "purple violet lila violett violette mauve pourpre morado morada violeta púrpura 🟣 🟪 💜",
};
const WAGER = "wager handshake investment bet wette wettkarte handschlag pari mise poignée apuesta inversión 🤝";
const WAGERS = "wagers handshakes investments bets wetten wettkarten paris mises poignées apuestas inversiones";
const COUNTS = ["one eine un une una", "two zwei deux dos", "three drei trois tres"];
/** `de main` is the rest of the French for a handshake. */
const FILLERS = "and und et y de main";

export type HandWord =
  | { readonly kind: "colour"; readonly colour: Colour }
  /** `ww` is two. A plural, such as `wagers`, does not say how many. */
  | { readonly kind: "wager"; readonly count: number | undefined }
  | { readonly kind: "count"; readonly count: number }
  | { readonly kind: "filler" };

function wordKey(word: string): string {
  return word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
}

function meaning(words: string, word: HandWord): [string, HandWord][] {
  return words.split(" ").map((each) => [wordKey(each), word]);
}

const WORDS = new Map([
  // An initial needs its colon, because a bare `w` is a wager.
  ...COLOURS.flatMap((colour) => meaning(`${COLOUR_WORDS[colour]} ${colour[0]}:`, { kind: "colour", colour })),
  ...meaning(WAGER, { kind: "wager", count: 1 }),
  ...meaning(WAGERS, { kind: "wager", count: undefined }),
  ...COUNTS.flatMap((words, index) => meaning(words, { kind: "count", count: index + 1 })),
  ...meaning(FILLERS, { kind: "filler" }),
]);

/** The word may have a colon after it. */
export function handWord(word: string): HandWord | undefined {
  const key = wordKey(word).replaceAll(" ", "");
  if (/^[wx×]+$/.test(key)) return { kind: "wager", count: key.length };
  return WORDS.get(key) ?? WORDS.get(key.replace(":", ""));
}
