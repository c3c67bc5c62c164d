import {
  type APIComponentInLabel,
  type APIModalInteractionResponseCallbackComponent,
  type APISelectMenuOption,
  ComponentType,
  InteractionResponseType,
  TextInputStyle,
} from "discord.js";
import { PICK_SEPARATOR } from "../call.ts";
import type { Reply } from "../replies/reply.ts";

/** The limit for a form's title, and for a field's label. */
export const LABEL_LENGTH = 45;
export const FORM_FIELDS = 5;

export type Field = { readonly label: string; readonly description?: string; readonly placeholder: string } & (
  | { readonly maxLength: number; readonly isMultiline?: boolean }
  /** A select, whose value is the picked options' values. */
  | { readonly options: readonly APISelectMenuOption[]; readonly mostPicks?: number; readonly isRequired?: boolean }
  /** Discord's own list of people. The value is the ids of those who were picked. */
  | { readonly picksMember: true; readonly mostPicks?: number }
);

/** Phones cannot clear a select unless it has both of these. */
export const OPTIONAL_SELECT = { required: false, min_values: 0 } as const;

export function modal(
  customId: string,
  title: string,
  components: APIModalInteractionResponseCallbackComponent[],
): Reply {
  return { type: InteractionResponseType.Modal, data: { custom_id: customId, title, components } };
}

/** What was picked in a select. */
export function picksIn(value = ""): string[] {
  return value.split(PICK_SEPARATOR).filter(Boolean);
}

/** The text in each of a form's fields. An empty field holds "". */
export type FormValues<Name extends string> = Readonly<Record<Name, string>>;

/** Declares a form's fields once, by name. The names are the inputs' custom ids and the keys of stored drafts. */
export class Form<Name extends string> {
  readonly names: readonly Name[];

  constructor(readonly fields: Readonly<Record<Name, Field>>) {
    this.names = Object.keys(fields) as Name[];
  }

  mapFields(textOf: (name: Name) => string): FormValues<Name> {
    return Object.fromEntries(this.names.map((name) => [name, textOf(name)])) as FormValues<Name>;
  }

  /** Takes this form's fields from a submission, a command's options or a draft. */
  read(given: Partial<FormValues<Name>>): FormValues<Name> {
    return this.mapFields((name) => given[name] ?? "");
  }

  open(customId: string, title: string, values: FormValues<Name>): Reply {
    const components = this.names.map((name) => {
      const field = this.fields[name];
      return {
        type: ComponentType.Label as const,
        label: field.label,
        description: field.description,
        component: inputFor(name, field, values[name]),
      };
    });
    return modal(customId, title, components);
  }
}

function inputFor(name: string, field: Field, value: string): APIComponentInLabel {
  const common = { custom_id: name, placeholder: field.placeholder };
  if ("picksMember" in field) {
    return { type: ComponentType.UserSelect, ...common, ...OPTIONAL_SELECT, max_values: field.mostPicks };
  }
  if ("options" in field) {
    const picked = value.split(PICK_SEPARATOR).slice(0, field.mostPicks ?? 1);
    return {
      type: ComponentType.StringSelect,
      ...common,
      ...(field.isRequired ? {} : OPTIONAL_SELECT),
      max_values: field.mostPicks,
      options: field.options.map((option) => ({ ...option, default: picked.includes(option.value) })),
    };
  }
  return {
    type: ComponentType.TextInput,
    ...common,
    style: field.isMultiline ? TextInputStyle.Paragraph : TextInputStyle.Short,
    required: false,
    max_length: field.maxLength,
    value: value.slice(0, field.maxLength) || undefined,
  };
}
