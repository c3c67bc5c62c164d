// Whether what was typed for a game's players names someone. It was refused, so it cannot simply be parsed.
import { handWord } from "../lost-cities/hand-words.ts";
import { wordsOf } from "../text.ts";

/** Words that stand beside a name without being part of it. */
const BESIDE_A_NAME = /^(me|vs|versus|beat|won|wins|lost|st|nd|rd|th|place|points?|pts|vps?|minus)$/;

/** `Will` is named in `Will 41, Ana 7` and in `Will red 2 5`, but not in `Last Will 41`. */
export function namesPlayer(text: string, name: string): boolean {
  const wanted = wordsOf(name);
  return text.split(/[\r\n]/).some((line) => {
    const words = wordsOf(line);
    return words.some((_, start) => {
      const isThere = wanted.every((word, offset) => words[start + offset] === word);
      return isThere && endsName(words[start - 1]) && endsName(words[start + wanted.length]);
    });
  });
}

function endsName(word = ""): boolean {
  return !/\p{L}/u.test(word) || BESIDE_A_NAME.test(word) || handWord(word) !== undefined;
}
