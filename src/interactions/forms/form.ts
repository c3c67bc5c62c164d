import { ComponentType, InteractionResponseType, TextInputStyle } from "discord.js";
import type { Reply } from "../replies/reply.ts";

export interface Field {
  readonly label: string;
  readonly description?: string;
  readonly placeholder: string;
  readonly maxLength: number;
  readonly isMultiline?: boolean;
}

/** The text in each of a form's fields. An empty field holds "". */
export type FormValues<Name extends string> = Readonly<Record<Name, string>>;

/**
 * Declares a form's fields once, by name. The names are the inputs' custom ids and the keys of stored drafts, and
 * `Revision` relies on their order, so a new field goes at the end.
 */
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

  /** `labels` replace the declared ones, for fields that are named after players. */
  open(customId: string, title: string, values: FormValues<Name>, labels?: FormValues<Name>): Reply {
    const components = this.names.map((name) => {
      const { label, description, placeholder, maxLength, isMultiline } = this.fields[name];
      return {
        type: ComponentType.Label as const,
        label: labels?.[name] ?? label,
        description,
        component: {
          type: ComponentType.TextInput as const,
          custom_id: name,
          style: isMultiline ? TextInputStyle.Paragraph : TextInputStyle.Short,
          required: false,
          max_length: maxLength,
          placeholder,
          value: values[name].slice(0, maxLength) || undefined,
        },
      };
    });
    return { type: InteractionResponseType.Modal, data: { custom_id: customId, title, components } };
  }
}
