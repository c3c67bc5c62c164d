import { isolate } from "../../domain/isolate.ts";
import { LinkedRefusal, type Refusal } from "../../domain/refusal.ts";
import { formatCount } from "../../domain/text.ts";

// discord.js's `escapeMarkdown` leaves quotes, subtext, angle-bracket markup and bare links alone.
// Escaping the colon and inner dots is what stops `https://x` and `discord.gg/x` from becoming links.
const MARKUP = /[\\*_~`|<>[\]#@]|[:.](?=\S)|^[-+]|(?<=^\d+)\./g;

/** Makes Discord show someone's text letter for letter. It at most doubles the length, plus two. */
export function escapeMarkdown(text: string): string {
  return isolate(text.replace(MARKUP, "\\$&"));
}

/** Someone's text, in bold. */
export function bold(text: string): string {
  return `**${escapeMarkdown(text)}**`;
}

/** Escapes all but the `backticks` that mark something to type, as in a refusal. */
export function escapeOutsideCode(text: Refusal["message"]): string {
  return text.replace(/`[^`]*`|[^`]+|`/g, (part) =>
    part.length > 1 && part.startsWith("`") ? part : part.replace(MARKUP, "\\$&"),
  );
}

export function refusalText(refusal: Refusal): string {
  const text = escapeOutsideCode(refusal.message);
  return refusal instanceof LinkedRefusal ? `${text} ${link(refusal.link.label, refusal.link.url)}` : text;
}

/** The angle brackets keep Discord from showing a preview. */
export function link(label: string, url: string): string {
  return `[${label}](<${url}>)`;
}

/** `3\. `: without the backslash Discord would renumber the list. */
export function listNumber(number: number): string {
  return `${number}\\. `;
}

/** Joins the lines that are there, so that callers can write `condition && line`. */
export function lines(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter((part) => typeof part === "string").join("\n");
}

export function formatPercent(part: number, whole: number): string {
  return `${Math.round((100 * part) / whole)}%`;
}

/** To one decimal, without a needless `.0` or a `-0`. */
export function formatDecimal(number: number): string {
  return formatCount(Number(number.toFixed(1)) + 0);
}

/** `Ana, Ben and 3 more` */
export function formatNames(names: readonly string[], most: number): string {
  const shown = names.slice(0, most).map(escapeMarkdown).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}
