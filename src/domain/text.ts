import { quote, Refusal } from "./refusal.ts";

const MAX_NAME_LENGTH = 32;

/** Drops what Postgres cannot store: NUL and halves of surrogate pairs. */
export function stripUnstorable(text: string): string {
  return text.replace(/\p{Cs}/gu, "").replaceAll("\0", "");
}

/** One line, with nothing that could reverse the text around it. */
function toSingleLine(text: string): string {
  return stripUnstorable(text)
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize("NFC");
}

/** Equal for names that differ only in case, Unicode form or invisible characters. Imported rows' ids are made from it. */
export function nameKey(name: string): string {
  if (/^([!-~]+( [!-~]+)*)?$/.test(name)) return name.toLowerCase(); // A large import asks for millions of plain words.
  const visible = name.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return toSingleLine(visible.toLowerCase().toUpperCase().toLowerCase());
}

/** Equal for names that mean the same player or title: the kind of apostrophe and an `@` make no difference either. */
export function matchKey(name: string): string {
  return nameKey(withPlainApostrophes(name)).replace(/^[@ ]+(?=[^@ ])/, "");
}

function withPlainApostrophes(text: string): string {
  return text.replace(/[`´‘’‛′ʻʼ｀]/g, "'");
}

/** A text's words, numbers and signs, in the form that names are compared in. */
export function wordsOf(text: string): string[] {
  return nameKey(withPlainApostrophes(text)).match(/[\p{L}\p{M}]+|\p{N}+|\S/gu) ?? [];
}

/** Whether the name stands in the text as whole words: `Ed` is in `@ed 4 15`, but not in `Fred` or `red`. */
export function containsName(text: string, name: string): boolean {
  return ` ${wordsOf(text).join(" ")} `.includes(` ${wordsOf(name).join(" ")} `);
}

export function parseName(text: string): string {
  return parseLine(text, "name", MAX_NAME_LENGTH, "The name is blank.");
}

/** One line that has something visible in it, and at most so many characters. */
export function parseLine(text: string, noun: string, maxLength: number, ifBlank: string): string {
  const line = toSingleLine(text);
  if (nameKey(line) === "") throw new Refusal(ifBlank);
  if ([...line].length > maxLength) {
    throw new Refusal(`The ${noun} ${quote(line)} is too long. Use up to ${maxLength} characters.`);
  }
  return line;
}

/** Phones add one by themselves. */
export function withoutFullStop(text: string): string {
  return text.replace(/[.。!]\s*$/, "");
}

/** A name from Discord cannot be refused, so it is made to fit. */
export function fitName(text: string): string {
  const name = [...toSingleLine(text)].slice(0, MAX_NAME_LENGTH).join("").trim();
  return nameKey(name) === "" ? "Player" : name;
}

const FULL_WIDTH_OFFSET = 0xfee0;
const ARABIC_ZEROS = [0x660, 0x6f0] as const;

/** Turns phone keyboards' digits, dashes and spaces into ASCII, one for one, so that positions stay the same. */
export function normalizeInput(text: string): string {
  if (/^[\n -~]*$/.test(text)) return text; // Most text is ASCII, and large files are quicker for skipping the rest.
  return text
    .replace(/[\uff01-\uff5e]/g, (key) => String.fromCharCode(key.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => {
      const code = digit.charCodeAt(0);
      return String(code - ARABIC_ZEROS[code < ARABIC_ZEROS[1] ? 0 : 1]);
    })
    .replace(/[\u2010-\u2015\u2212\ufe63]/g, "-")
    .replace(/[、،]/g, ",")
    .replace(/[^\S\r\n]|[\u200b\u200e\u200f\u2060]/g, " ");
}

/** `1,250,000`, also for a score with decimals. */
export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** `1 game`, `2,000 games`. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** `Ana & Ben`, `Ana, Ben & Cara`, `Ana, Ben & 2 more`. */
export function joinNames(names: readonly string[]): string {
  const shown = names.length > 3 ? [...names.slice(0, 2), `${formatCount(names.length - 2)} more`] : names;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" & ");
}
