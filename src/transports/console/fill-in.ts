import {
  type APIComponentInLabel,
  type APIModalInteractionResponseCallbackData,
  type APISelectMenuOption,
  ComponentType,
} from "discord.js";
import { mapAll, orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import { type Person, PICK_SEPARATOR } from "../../interactions/call.ts";
import { personCalled } from "./people.ts";
import { withoutMarkdown } from "./screen.ts";

export type Form = APIModalInteractionResponseCallbackData;

/** Asks for a form's fields one by one. Undefined if it is closed, or the input ends. */
export async function fillIn(
  { title, components }: Form,
  ask: (prompt: string) => Promise<string | undefined>,
  print: (text: string) => void,
): Promise<{ fields: Record<string, string>; mentioned: Person[] } | undefined> {
  print(`${title} (Enter keeps a field, - empties it, :cancel closes the form)`);
  const fields: Record<string, string> = {};
  const mentioned: Person[] = [];
  for (const holder of components) {
    if (holder.type === ComponentType.TextDisplay) print(`  ${withoutMarkdown(holder.content)}`);
    if (holder.type !== ComponentType.Label) continue;
    const { hint, read } = questionFor(holder.component, mentioned);
    while (!(holder.component.custom_id in fields)) {
      const answer = await ask(`  ${holder.label} ${hint.replaceAll("\n", "; ")}: `);
      if (answer === undefined || answer === ":cancel") return void print("Form closed. Nothing was sent.");
      const value = answer === "-" ? "" : orRefusal(() => read(answer));
      if (value instanceof Refusal) print(value.message);
      else fields[holder.component.custom_id] = value;
    }
  }
  return { fields, mentioned };
}

/** `read` is given "" for a field that is kept. */
function questionFor(input: APIComponentInLabel, mentioned: Person[]): { hint: string; read(answer: string): string } {
  switch (input.type) {
    case ComponentType.TextInput: {
      const { value = "", placeholder, max_length: maxLength } = input;
      return {
        hint: value ? `[${value}]` : `(like ${placeholder})`,
        read: (answer) => answer.slice(0, maxLength) || value,
      };
    }
    case ComponentType.StringSelect: {
      const ticked = input.options.filter((option) => option.default);
      const labels = (options: readonly APISelectMenuOption[]): string => options.map(({ label }) => label).join(", ");
      return {
        hint: `(${Number(input.max_values) > 1 ? "any" : "one"} of ${labels(input.options)})${ticked.length > 0 ? ` [${labels(ticked)}]` : ""}`,
        read: (answer) =>
          (answer ? pick(input.options, answer) : ticked).map(({ value }) => value).join(PICK_SEPARATOR),
      };
    }
    case ComponentType.UserSelect:
      return {
        hint: input.max_values ? "(like @Ben, @Cara)" : "(like @Ben)",
        read(answer) {
          const names = (input.max_values ? answer.split(/,|\s(?=@)/) : [answer]).map((name) => name.trim());
          const people = names.filter(Boolean).map((name) => personCalled(name.replace(/^@/, "")));
          mentioned.push(...people);
          return people.map(({ id }) => id).join(PICK_SEPARATOR);
        },
      };
    default:
      throw new TypeError(`The console cannot fill in a component of type ${input.type}`);
  }
}

/** Each word picks a free option that it names, or else starts. Commas keep a label of two words together. */
function pick(options: readonly APISelectMenuOption[], answer: string): APISelectMenuOption[] {
  const free = new Set(options);
  const hasSpaces = options.some(({ label }) => label.includes(" "));
  const words = answer.toLowerCase().replace(/\bw{2,}\b/g, (wagers) => [...wagers].join(","));
  return mapAll(
    words
      .split(hasSpaces ? "," : /[\s,]+/)
      .map((word) => word.trim())
      .filter(Boolean),
    (word) => {
      const find = (fits: (label: string) => boolean): APISelectMenuOption | undefined =>
        [...free].find(({ label }) => fits(label.toLowerCase()));
      // These must match whole, or `1` would pick the 10, and `me` would pick Melanie.
      const mayBeStart = /\D$/.test(word) && word !== "me";
      const option =
        find((label) => label === word) ?? find((label) => mayBeStart && /\D$/.test(label) && label.startsWith(word));
      if (!option)
        throw new Refusal(`  ${quote(word)} is not on offer here${hasSpaces ? ", or a comma is missing" : ""}.`);
      free.delete(option);
      return option;
    },
  );
}
