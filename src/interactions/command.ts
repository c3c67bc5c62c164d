import type { Attachment, Person } from "./call.ts";
import type { Context } from "./handler.ts";
import type { Reply } from "./replies/reply.ts";

export type Option = { readonly description: string; readonly required?: true } & (
  | {
      readonly type: "text";
      readonly maxLength: number;
      /** Only suggestions: the handler may still be given any text. */
      readonly suggest?: (typed: string, context: Context) => string[] | Promise<string[]>;
    }
  | { readonly type: "choice"; readonly choices: { readonly [value: string]: string } }
  | { readonly type: "integer"; readonly min?: number; readonly max?: number }
  | { readonly type: "boolean" | "user" | "file" }
);

interface Values {
  text: string;
  choice: string;
  integer: number;
  boolean: boolean;
  user: Person;
  file: Attachment;
}
type Value<O extends Option> = O extends { choices: infer Choices } ? keyof Choices : Values[O["type"]];
type Arguments<Options extends Record<string, Option>> = {
  [Name in keyof Options]: Value<Options[Name]> | (Options[Name] extends { required: true } ? never : undefined);
};

export interface Command<Options extends Record<string, Option> = Record<string, Option>> {
  /** As typed, without the slash: `guess suit`. */
  readonly name: string;
  readonly description: string;
  /** It works in a place that is not served too. It answers privately, and makes no place served. */
  readonly isForAnyone?: true;
  /** Using it does not store the caller's name. */
  readonly leavesNoTrace?: true;
  /** Part of playing Guess a Card, which is answered ahead of all other work. */
  readonly isMove?: true;
  readonly options: Options;
  run(options: Arguments<Options>, context: Context): Reply | Promise<Reply>;
}

/** Declares a command once. Registration, argument types, `/help` and the console all derive from it. */
export function command<const Options extends Record<string, Option>>(declaration: Command<Options>): Command {
  return declaration as unknown as Command;
}
